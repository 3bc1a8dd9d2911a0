"""The `encoding` and `transpose` options."""

import pytest

from core import InputError, read_table
from core.data.file import File
from core.data.reader import ENCODINGS, Exclusion, Options, preview_file, read


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Výška žáků"), ("cp1253", "Ύψος"), ("cp932", "身長"), ("cp949", "몸무게"), ("mac-roman", "Größe")],
)
def test_a_legacy_file_names_the_assumed_encoding_until_one_is_chosen(encoding, name):
    data = f"{name},y\n1,2\n3,5\n".encode(encoding)
    assumed, chosen = read(data), read(data, Options(encoding=encoding))
    assert "encoding was assumed" in assumed.notes[0] and not assumed.encoding.startswith("utf")
    assert (chosen.columns[0].name, chosen.notes, chosen.encoding) == (name, (), encoding)
    assert preview_file(data, encoding) == ((), (f"{name},y", "1,2", "3,5"))


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16", "utf-16-le", "utf-8-sig", "latin-1"])
def test_every_offered_encoding_reads_its_own_files(encoding):
    assert read_table("x,y\n1,2\n".encode(encoding), encoding=encoding).to_dict("list") == {"x": [1], "y": [2]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_gets_no_note_and_its_accents_are_composed(encoding):
    reading = read("Gro\u0308ße,y\n1,2\n".encode(encoding))
    assert (reading.columns[0].name, reading.notes) == ("Größe", ())


def test_a_wrong_encoding_is_an_error_that_keeps_the_file():
    file = File("a.csv", "Größe,y\n1,2\n".encode("cp1252"), Options(encoding="utf-8")).read()
    assert "'utf-8'" in file.problem
    assert file.with_options(Options()).read().reading


def test_transposing_keeps_titles_and_notes_in_the_records():
    data = b"Table 1\n\nname,Ana,Ben,Cy\na,1,2,4\nb,3,5,4\nc,2,2,7\nd,1,0,3\ne,9,8,6\n\nSource: us\n"
    assert list(read_table(data)) == ["name", "Ana", "Ben", "Cy"]
    reading = read(data, Options(transpose=True))
    assert (list(reading.table), reading.table["c"].tolist()) == (["name", *"abcde"], [2, 2, 7])
    assert (reading.is_transposed, reading.notes, reading.row_numbers.tolist()) == (True, (), [4, 5, 6])
    assert reading.find_rows(Exclusion.TITLE, Exclusion.FOOTER).tolist() == [1, 8]


def test_an_inferred_transposition_has_a_note_and_can_be_turned_off():
    data = b"x,1,2,3,4\ny,2,4,7,8\n"
    assert "transpose" in read(data).notes[0]
    assert read_table(data, transpose=False).shape[1] == 5


def test_a_table_that_may_run_sideways_stays_with_a_note():
    reading = read(
        b"pupil,A,B,C,D,E\nhours,1,2,3,4,5\nscore,50,60,66,72,88\nheight,150,160,155,170,165\nage,12,13,12,14,13\n"
    )
    assert (reading.is_transposed, len(reading.table)) == (False, 4)
    assert "transpose" in reading.notes[0]


def test_a_summary_column_of_a_sideways_table_is_excluded():
    assert read_table(b"pupil,A,B,C,D,Total\nhours,1,2,3,5,11\nscore,50,60,66,72,248\n")["hours"].tolist() == [
        1,
        2,
        3,
        5,
    ]


def test_the_column_limit_applies_after_transposing():
    wide = b"".join(b"v%d," % i + b"1,2," * 1000 + b"3\n" for i in range(70))
    assert read_table(wide, transpose=True).shape == (2001, 70)
    for data, transpose in (wide, False), (b"x,y\n" + b"1,2\n" * 1001, True):
        with pytest.raises(InputError, match="1,000 columns"):
            read_table(data, transpose=transpose)
