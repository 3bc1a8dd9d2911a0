"""An uploaded or typed file, up to its `Dataset`."""

import numpy as np
import pytest

from core import InputError
from core.data.conversion import create_dataset_from_file
from core.data.dataset import ColumnSelection
from core.data.file import File, create_typed_file, get_typed_rows
from core.data.reader import Options


def test_a_dataset_has_the_units_and_the_file_counts_its_bytes():
    data = b"len,mass\ncm,kg\n1.5,2\n2.5,5\n4,7\n" + b"\n" * 5000
    file = File("file.csv", data).read()
    dataset = create_dataset_from_file(file)
    assert {name: column.unit for name, column in dataset.columns.items()} == {"len": "cm", "mass": "kg"}
    assert 2 * 3 * 8 < dataset.size_bytes < len(data) < file.size


def test_a_failed_read_keeps_the_bytes_only_if_other_options_could_succeed():
    image, colon_separated = File("a.csv", b"\x89PNG\r\n").read(), File("b.csv", b"a:b\nx1:2\nx2:5\n").read()
    assert ("picture" in image.problem, image.data) == (True, b"")
    assert colon_separated.problem
    assert colon_separated.preview_lines == ("a:b", "x1:2", "x2:5")
    assert colon_separated.with_options(Options(separator=":")).read().reading.table["b"].tolist() == [2, 5]
    with pytest.raises(InputError, match="picture"):
        create_dataset_from_file(image)


def test_column_types_can_be_set_for_an_all_text_table():
    file = File("a.csv", b"a,b\n1,2\n3,8\np,q\nr,s\nt,u\n").read()
    assert "holds numbers" in file.problem
    assert [column.kind for column in file.reading.columns] == ["text", "text"]
    retyped = file.with_options(Options(types={"a": "number", "b": "number"})).read()
    assert create_dataset_from_file(retyped).numeric_names == ("a", "b")


def test_typed_cells_are_parsed_literally():
    rows = [["1", 'a "b"', "group"], ["1", "1.250", "7"], ["2", "2.500", "9"], ["", "1.000", "9"], ["3", "4.750", "7"]]
    file = create_typed_file(rows).read()
    dataset = create_dataset_from_file(file)
    np.testing.assert_equal(dataset.get_numbers("1"), [1, 2, np.nan, 3])
    np.testing.assert_equal(dataset.get_numbers('a "b"'), [1.25, 2.5, 1, 4.75])
    assert dataset.default_columns == ColumnSelection("1", 'a "b"', group="group")
    assert get_typed_rows(file) == rows
