"""Stage 4: gives each column one type, one decimal mark and one date order, or a question."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....strings import quote_text
from ..grid import replace_cells
from ..locate import LocatedColumn, LocatedTable
from ..options import DECIMALS, Options, Question
from ..records import CellReason, Indices
from ..syntax.column import PLAIN_NUMBER, CellColumn
from ..syntax.dates import count_dates
from ..syntax.markers import STORED_POINT, to_display_text
from ..syntax.numbers import find_required_mark
from ..syntax.signature import TEXT, VALUE
from .dates import convert_dates, convert_year_ranges, has_yearless_dates, is_date_name, reinterpret_as_dates
from .numbers import convert_numbers, record_missing_codes
from .result import TypedColumn
from .text import convert_text

_DECIMAL_CHOICES = (".", f"{DECIMALS['.']}: 1,234.5"), (",", f"{DECIMALS[',']}: 1.234,5")


def convert_columns(table: LocatedTable, options: Options) -> list[TypedColumn]:
    """Return one typed column for each of `table.columns`."""
    if table.grid.variables:
        options = _apply_value_labels(table, options)
    converters = [_Converter(table, column, options) for column in table.columns]
    results = [converter.convert() for converter in converters]
    # A column whose own cells leave the decimal mark open follows the other columns.
    marks = {typed.decimal for typed in results if typed and typed.decimal}
    return [c.finish(typed or c.convert_ambiguous(marks)) for c, typed in zip(converters, results, strict=True)]


def _apply_value_labels(table: LocatedTable, options: Options) -> Options:
    """In an SPSS or Stata file, fully labelled codes become text, provided that two numeric columns remain."""
    variables = {column.name: table.grid.variables[column.index] for column in table.columns}
    uses_labels = sum(not (variable.is_text or variable.is_categorical) for variable in variables.values()) > 1
    labelled = [(name, "text") for name, variable in variables.items() if variable.is_categorical and uses_labels]
    return replace(options, types=(*labelled, *options.types))


class _Converter:
    def __init__(self, table: LocatedTable, column: LocatedColumn, options: Options) -> None:
        self.table, self.name, self.options = table, column.name, options
        self.variable = table.grid.variables[column.index] if table.grid.variables else None
        self.is_workbook = table.grid.separator is None and not self.variable
        self.kind = dict(options.types).get(self.name)
        self.mark = dict(options.decimals).get(self.name) or options.decimal
        if self.variable and not self.variable.is_text:
            self.mark = "."
        self.order = dict(options.date_orders).get(self.name) or options.date_order
        self.cell_reasons: dict[CellReason, Indices] = {}
        self.column = self._apply_overrides(column)

    def _apply_overrides(self, located: LocatedColumn) -> CellColumn:
        """Apply the corrections, the file's declared missing codes and `Options.missing`."""
        rows, cells = self.table.data_rows, located.cells.cells
        replacements: dict[int, str] = {}
        for record in self.table.grid.records:
            if record.column == located.index + 1 and isinstance(record.reason, CellReason):
                indices = self.cell_reasons[record.reason] = _find_positions(rows, record.rows - 1)
                if record.reason is CellReason.DECLARED_MISSING:
                    replacements = dict.fromkeys(indices.tolist(), "")
        corrections = {row - 1: text for row, column, text in self.options.corrections if column == located.index + 1}
        if corrections:
            corrected = _find_positions(rows, np.array([row for row in corrections if row <= rows[-1]], np.intp))
            self.cell_reasons = {key: np.setdiff1d(value, corrected) for key, value in self.cell_reasons.items()}
            self.cell_reasons[CellReason.CORRECTED] = corrected
            replacements |= {i: _pin_decimal_mark(corrections[int(rows[i])]) for i in corrected.tolist()}
        if replacements:
            cells = replace_cells(cells, replacements)
        if self.options.missing:
            text = pc.utf8_trim_whitespace(pc.replace_substring(cells, STORED_POINT, "."))
            is_marker = pc.is_in(text, pa.array(self.options.missing))
            self.cell_reasons[CellReason.USER_MISSING] = np.flatnonzero(is_marker.to_numpy())
            cells = pc.if_else(is_marker, None, cells)
        return located.cells if cells is located.cells.cells else CellColumn(cells)

    def convert(self) -> TypedColumn | None:
        """Return the typed column, or None if its decimal mark depends on the other columns."""
        column, signature, restored_count = self.column, self.column.sample_signature, self.table.restored_count
        is_mostly_text = VALUE not in signature or 4 * signature.count(VALUE) < signature.count(TEXT) - restored_count
        if self.kind == "text" or (not self.kind and is_mostly_text):
            return self._convert_text()
        if column.plain_numbers is not None and self.mark != ",":
            is_certain = self.mark or any(find_required_mark(cell) for cell in column.sample if "." in cell)
            return convert_numbers(column, self.name, ".") if is_certain else None
        if self.kind != "date" and (years := convert_year_ranges(column)):
            return years
        if self.kind != "number" and column.has_dates:
            return self._convert_dates()
        if (self.kind == "date" or (not self.kind and is_date_name(self.name))) and has_yearless_dates(column):
            return self._convert_text()
        numbers = column.numbers
        if not self.kind and numbers.number_count < max(numbers.text_count - restored_count, 1):
            typed = self._convert_text()
            if numbers.number_count:
                typed.notes.append(f"{quote_text(self.name)} has more words than numbers, so it was read as text.")
            return typed
        mark = self.mark or numbers.required_mark
        return convert_numbers(column, self.name, mark) if mark or not numbers.has_marks else None

    def convert_ambiguous(self, marks: set[str]) -> TypedColumn:
        """Choose the decimal mark from the `marks` of the other columns and from the separator, or ask."""
        column, separator = self.column, self.table.grid.separator
        if (values := column.plain_numbers) is not None:
            has_point = any("." in cell for cell in column.sample)
            if marks == {"."} or (separator == "," and not marks):
                has_point = has_point or bool((np.floor(values) < values).any())
                return convert_numbers(column, self.name, "." if has_point else None)
            if not (has_point or pc.any(pc.match_substring(column.cells, ".")).as_py()):
                return convert_numbers(column, self.name, None)
        numbers = column.numbers
        if numbers.required_mark or not numbers.has_marks:
            return convert_numbers(column, self.name, numbers.required_mark)
        if not numbers.mark_votes and len(marks) == 1:
            mark = next(iter(marks))
            # By convention, commas separate numbers with decimal points, and semicolons those with decimal commas.
            if numbers.ambiguous_marks == {mark} or (separator, mark) not in ((",", ","), (";", ".")):
                return convert_numbers(column, self.name, mark)
        if not (numbers.mark_votes or marks) and separator == "," and numbers.ambiguous_marks == {"."}:
            return convert_numbers(column, self.name, ".")
        index = numbers.find_ambiguous_cell()
        text, name = to_display_text(column.cells[index].as_py()), quote_text(self.name)
        cell = f"{quote_text(text)} in row {self.table.data_rows[index] + 1:,}"
        if numbers.mark_votes:
            question = f"{name} mixes points and commas, as in {cell}. Which marks the decimals?"
        else:
            question = (
                f"In {name}, does the {'point' if '.' in text else 'comma'} in {cell} mark decimals or thousands?"
            )
        return replace(self._convert_text(), question=Question(question, "decimals", _DECIMAL_CHOICES))

    def _convert_text(self) -> TypedColumn:
        has_stored_marks = self.is_workbook or CellReason.CORRECTED in self.cell_reasons
        typed = convert_text(self.column, has_stored_marks, is_literal=self.variable is not None)
        if self.variable and (labels := self.variable.value_labels):
            indices = pc.index_in(typed.values, pa.array(list(labels), pa.string()))
            typed.values = pc.coalesce(pa.array(list(labels.values())).take(indices), typed.values)
            typed.record(CellReason.VALUE_LABEL, indices.is_valid().to_numpy())
        return typed

    def _convert_dates(self) -> TypedColumn:
        result = convert_dates(self.column, self.name, self.order, self.table.data_rows, self.is_workbook)
        if isinstance(result, Question):
            return replace(self._convert_text(), question=result)
        unreadable_count = len(result.cell_reasons.get(CellReason.UNREADABLE, ())) - self.table.restored_count
        is_text = (
            not (self.kind or self.order) and unreadable_count > 0 and count_dates(result.values) < unreadable_count
        )
        return self._convert_text() if is_text else result

    def finish(self, typed: TypedColumn) -> TypedColumn:
        """Apply the checks that need the numbers, and add the records of the overrides."""
        if typed.kind == "number":
            codes = [float(code) for code in self.options.missing if re.fullmatch(PLAIN_NUMBER, code, re.ASCII)]
            if codes:
                typed.record(CellReason.USER_MISSING, is_code := np.isin(typed.values, codes))
                typed.values = np.where(is_code, np.nan, typed.values)
            low, high = float(np.fmin.reduce(typed.values)), float(np.fmax.reduce(typed.values))
            if np.isnan(low) and not self.kind:  # only the shapes were numeric, as in 120/80
                typed = self._convert_text()
            else:
                record_missing_codes(typed, low, high)
                typed = reinterpret_as_dates(typed, self.name, low, high, self.kind)
        if typed.kind == "text" and self.kind != "text" and has_yearless_dates(self.column):
            typed.notes.append(
                f"{quote_text(self.name)} may hold days and months with no year, so it was read as text. "
                "Dates need a year, as in 28/9/2026."
            )
        for reason, indices in self.cell_reasons.items():
            typed.add_indices(reason, indices)
        return typed


def _find_positions(rows: Indices, targets: Indices) -> Indices:
    """Return the positions in ascending `rows` of those `targets` that occur in it."""
    positions = np.searchsorted(rows, targets).clip(max=len(rows) - 1)
    return positions[rows[positions] == targets]


def _pin_decimal_mark(text: str) -> str:
    """Make a corrected `2.5` mean 2.5 in a column of decimal commas too, without affecting the other cells."""
    is_decimal = re.fullmatch(r"-?\d*\.\d+", text.strip(), re.ASCII) and find_required_mark(text)
    return text.replace(".", STORED_POINT) if is_decimal else text
