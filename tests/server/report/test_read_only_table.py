"""The list of built-in datasets and their read-only table."""

import pytest

from core.data.builtin import BUILTIN_METADATA, get_builtin_dataset
from core.export.datasets import create_dataset_page, list_builtin_datasets
from core.export.table_page import PageRequest


def test_every_builtin_dataset_has_its_credit():
    for entry, metadata in zip(list_builtin_datasets(), BUILTIN_METADATA.values(), strict=True):
        assert metadata.source in entry.credit
        assert metadata.licence in entry.credit


@pytest.mark.parametrize("key", BUILTIN_METADATA)
def test_the_last_row_is_reachable(key):
    dataset = get_builtin_dataset(key)
    page = create_dataset_page(dataset, PageRequest(row_number=str(dataset.row_count)))
    assert page.target_row == page.rows[-1].source_row == dataset.row_count
    assert not page.column_types


def test_dates_text_and_missing_values_are_formatted():
    assert create_dataset_page(get_builtin_dataset("co2"), PageRequest()).rows[0].cells[0].text == "1958-03-29"
    first, _, _, fourth, *_ = create_dataset_page(get_builtin_dataset("penguins"), PageRequest()).rows
    assert {"Adelie", "39.1"} <= {cell.text for cell in first.cells}
    assert "" in {cell.text for cell in fourth.cells}
