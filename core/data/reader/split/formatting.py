"""What calamine does not report about a sheet: percent formats, hidden rows and columns, and unevaluated formulas."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cached_property
from string import digits
from xml.parsers import expat

import numpy as np

from .archive import ZIP_SIGNATURE, iterate_ods_elements, parse_column_letters, split_ods_sheets

_BUILT_IN_PERCENT_FORMATS = ("9", "10", "67", "68")
_FORMAT_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]*]')  # a % sign in these does not scale the value
_HIDDEN = re.compile(rb"""hidden=["'][1t]""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_MAX_XML_DEPTH = 100


class SheetFormatting:
    """Masks over a sheet of `shape`, from cell A1."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.is_percent = np.zeros(shape, bool)
        # Whether or not it has a stored result. The extra row and column stand for all cells beyond `shape`.
        self.is_formula = np.zeros((shape[0] + 1, shape[1] + 1), bool)
        self.is_hidden_row = np.zeros(shape[0], bool)
        self.is_hidden_column = np.zeros(shape[1], bool)

    def mark_formulas(self, rows: range, columns: range) -> None:
        height, width = self.is_percent.shape
        self.is_formula[min(rows.start, height) : rows.stop, min(columns.start, width) : columns.stop] = True


class FormattingReader:
    def __init__(self, data: bytes) -> None:
        self.data = data

    def read_sheet(self, name: str, index: int, shape: tuple[int, int]) -> SheetFormatting | None:
        """Return the formatting of the sheet with this `name` and `index`, or None if it is unreadable."""
        formatting = SheetFormatting(shape)
        try:
            self._book.fill(formatting, name, index)
        except Exception:
            return None  # xlrd raises arbitrary exceptions on damage, and calamine has already read the values
        return formatting

    @cached_property
    def _book(self) -> _Xls | _Ods | _Xlsx:
        if not self.data.startswith(ZIP_SIGNATURE):
            return _Xls(self.data)
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        return _Ods(archive.read("content.xml")) if "content.xml" in archive.namelist() else _Xlsx(archive)


def _is_percent_format(code: str) -> bool:
    return "%" in _FORMAT_LITERALS.sub("", code)


class _Ods:
    def __init__(self, xml: bytes) -> None:
        self.sheets = split_ods_sheets(xml)

    def fill(self, formatting: SheetFormatting, name: str, index: int) -> None:
        if not re.search(rb"percentage|:visibility=|:formula=", self.sheets[index]):
            return
        for tag, row_range, column_range, attributes in iterate_ods_elements(self.sheets[index]):
            rows, columns = slice(row_range.start, row_range.stop), slice(column_range.start, column_range.stop)
            if re.search(rb"""visibility=["'](?:collapse|filter)""", attributes):
                (formatting.is_hidden_row[rows] if tag == b"row" else formatting.is_hidden_column[columns]).fill(True)
            elif re.search(rb"""value-type=["']percentage""", attributes):
                formatting.is_percent[rows, columns] = True
            elif b":formula=" in attributes and b"value-type" not in attributes:
                formatting.mark_formulas(row_range, column_range)


class _Xls:
    def __init__(self, data: bytes) -> None:
        import xlrd  # deferred, because few files need it

        self.book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
        formats = {key for key, value in self.book.format_map.items() if _is_percent_format(value.format_str or "")}
        self.styles = {i for i, xf in enumerate(self.book.xf_list) if xf.format_key in formats and not xf.is_style}

    def fill(self, formatting: SheetFormatting, name: str, index: int) -> None:
        sheet = self.book.sheet_by_name(name)
        for i, row_info in sheet.rowinfo_map.items():
            formatting.is_hidden_row[i : i + 1] = row_info.hidden
        for i, column_info in sheet.colinfo_map.items():
            formatting.is_hidden_column[i : i + 1] = column_info.hidden
        for i, row in enumerate(formatting.is_percent[: sheet.nrows] if self.styles else ()):
            width = min(sheet.row_len(i), len(row))
            row[:width] = [sheet.cell_xf_index(i, j) in self.styles for j in range(width)]


class _Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.members = {f"/{name.lower()}": name for name in archive.namelist()}
        self.styles = self._find_percent_styles() if "/xl/styles.xml" in self.members else set()
        relationships = self._iterate_elements(self._read("_rels/workbook.xml.rels"))
        targets = {attributes["Id"]: attributes["Target"] for _, attributes in relationships if "Id" in attributes}
        self.sheets = {
            attributes["name"]: targets.get(value, "")
            for tag, attributes in self._iterate_elements(self._read("workbook.xml"))
            for key, value in attributes.items()
            if tag == "sheet" and key.endswith(":id")
        }

    def fill(self, formatting: SheetFormatting, name: str, index: int) -> None:
        xml = self._read(self.sheets[name])
        if not (self.styles or _HIDDEN.search(xml) or _FORMULA.search(xml)):
            return
        row = column = 0
        cell_type = ""
        # A row or a cell without a reference follows the previous one.
        for tag, attributes in self._iterate_elements(xml):
            if tag == "c":
                reference, cell_type = attributes.get("r"), attributes.get("t", "")
                column = parse_column_letters(reference.rstrip(digits).encode()) if reference else column + 1
                if attributes.get("s", "0") in self.styles:
                    formatting.is_percent[row - 1 : row, column - 1 : column] = True
            elif tag == "f" and cell_type not in ("str", "e"):  # an empty string or an error is a stored result
                formatting.mark_formulas(range(row - 1, row), range(column - 1, column))
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0
                formatting.is_hidden_row[row - 1 : row] = attributes.get("hidden") in ("1", "true")
            elif tag == "col" and attributes.get("hidden") in ("1", "true"):
                formatting.is_hidden_column[int(attributes["min"]) - 1 : int(attributes["max"])] = True

    def _find_percent_styles(self) -> set[str]:
        percent_formats, styles, section = dict.fromkeys(_BUILT_IN_PERCENT_FORMATS, True), list[bool](), ""
        for tag, attributes in self._iterate_elements(self._read("styles.xml")):
            if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = tag
            elif (section, tag) == ("numFmts", "numFmt"):
                percent_formats[attributes["numFmtId"]] = _is_percent_format(attributes["formatCode"])
            elif (section, tag) == ("cellXfs", "xf"):
                styles.append(percent_formats.get(attributes.get("numFmtId", "0"), False))
        return {str(i) for i, is_percent in enumerate(styles) if is_percent}

    def _read(self, path: str) -> bytes:
        return self.archive.read(self.members[posixpath.join("/xl", path.lower())])

    @staticmethod
    def _iterate_elements(xml: bytes) -> Iterator[tuple[str, dict[str, str]]]:
        """Yield the local name and the attributes of each element, parsing 64 KB at a time."""
        opened, closed, depth = list[tuple[str, dict[str, str]]](), list[str](), 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda tag, attributes: opened.append((tag.rpartition(":")[2], attributes))
        parser.EndElementHandler = closed.append
        parser.StartDoctypeDeclHandler = _reject_xml
        for start in range(0, len(xml), 2**16):
            parser.Parse(xml[start : start + 2**16])
            if (depth := depth + len(opened) - len(closed)) > _MAX_XML_DEPTH:
                _reject_xml()
            yield from opened
            opened.clear()
            closed.clear()


def _reject_xml(*_: object) -> None:
    raise ValueError("Entity definitions and deep nesting could exhaust memory, and no workbook needs them.")
