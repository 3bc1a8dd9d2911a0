"""The sentence for each record that may change a result. Other records have no note."""

from ...strings import format_quantity, quote_text
from .records import CellReason, Exclusion, Reason, Record, RowWarning

# {count}: the number of rows or cells. {first}: the first of them, with its text. {row} and {text}: its two parts.
_TEMPLATES: dict[Reason, str] = {
    Exclusion.SUMMARY: "Left out {count} of totals, averages or other summaries {first}.",
    Exclusion.METADATA: "Left out {count} under the names that cannot be observations {first}.",
    Exclusion.REPEATED_HEADER: "Left out {count} repeating the names {first}.",
    Exclusion.COMMENT: "Left out {count} of comments {first}.",
    Exclusion.HIDDEN: "Left out {count} hidden or filtered out in the workbook {first}.",
    Exclusion.OTHER_TABLE: (
        "Another table seems to start at row {row} and was left out. To read it, make its names the header row."
    ),
    RowWarning.POSSIBLE_SUMMARY: (
        "{count} may be totals or averages (first: row {row}) but stayed in, since the numbers do not prove it: "
        "{text}. Leave out any row that is not an observation."
    ),
    RowWarning.EQUALS_SUM: (
        "Row {row} is the sum of the other rows, and stayed in: {text}. Leave it out if it is not an observation."
    ),
    RowWarning.EQUALS_MEAN: (
        "Row {row} is the mean of the other rows, and stayed in: {text}. Leave it out if it is not an observation."
    ),
    RowWarning.AFTER_SUMMARY: (
        "Row {row} comes after a summary, and stayed in: {text}. Leave out any row that is not an observation."
    ),
    RowWarning.POSSIBLE_PARAMETER: (
        "{count} may hold maximum points, weights or pass marks, and stayed in {first}. "
        "Leave out any row that is not an observation."
    ),
    RowWarning.SET_APART: (
        "{count} at the end, after an empty row, stayed in {first}. Leave out any row that is not an observation."
    ),
    RowWarning.REORDERED_COLUMNS: (
        "The names are repeated in another order above row {row}, so the values of {count} are in the wrong columns "
        "{first}. Put the columns in one order in the file, or correct those cells."
    ),
    RowWarning.POSSIBLE_HEADER: (
        "Row {row} counts up from 0 or 1, and was read as data. If it holds names, set the header row to {row}."
    ),
    RowWarning.POSSIBLE_TABLE: "Row {row} may start another table, and stayed in with the rows below it: {text}.",
    RowWarning.POSSIBLE_DATA: (
        "Row {row} holds numbers but stands above the table that was read. If it is data, choose another header row."
    ),
    RowWarning.NUMERIC_HEADER: (
        "Row {row} holds only numbers over the numeric columns, and was read as the names. "
        "If it is data, set the header row to 0."
    ),
    RowWarning.SHORT: "{count} ended early (first: row {row}). The cells at the end count as missing.",
    RowWarning.EXTRA_CELLS: "{count} had text after the last column (first: row {row}). That text was ignored.",
    CellReason.UNREADABLE: "In {column}, {count} could not be read as a {kind} and became missing {first}.",
    CellReason.OTHER_UNIT: (
        "Only some cells of {column} are in {unit}: {count} may be in another unit than the rest, and became "
        "missing {first}."
    ),
    CellReason.UNIT_ASSUMED: (
        "Only some cells of {column} are marked as {unit}. The others were taken to be in the same unit, so check "
        "that they are {first}."
    ),
    CellReason.POSSIBLE_ZERO: "In {column}, {count} became missing, not 0 {first}. Correct any that mean 0.",
    CellReason.POSSIBLE_MISSING_CODE: (
        "{column} holds {text}, which often stands for a missing value (first: row {row}). "
        "It counts as a number unless you add it to the markers for missing."
    ),
    CellReason.POSSIBLE_THOUSANDS: (
        "In {column}, read {count} with a decimal mark, although the other values are in the thousands {first}. "
        "Correct any whose mark separates thousands."
    ),
    CellReason.DECLARED_MISSING: "In {column}, {count} had a code that the file declares as missing {first}.",
    CellReason.NO_STORED_VALUE: (
        "In {column}, {count} had a formula with no stored value (first: row {row}). "
        "Open the workbook in your spreadsheet program and save it again."
    ),
    CellReason.NEGATED: "In {column}, read {count} as negative {first}. Correct any that are not.",
    CellReason.FLAG_IGNORED: "In {column}, a mark after the number was ignored in {count} {first}.",
    CellReason.SCALED: "In {column}, multiplied out the suffix of {count} {first}.",
    CellReason.STORED_PERCENTAGE: (
        "Only some numbers under {column} are formatted as percentages, so 9.7% counts as 0.097 there."
    ),
    CellReason.FRACTION: "In {column}, read {count} as a fraction {first}.",
    CellReason.SCORE: "In {column}, read {count} as the points scored, without the maximum {first}.",
    CellReason.FEET_AND_INCHES: "In {column}, converted {count} from feet and inches to inches {first}.",
    CellReason.MINUTES_AND_SECONDS: (
        "In {column}, converted {count} from minutes and seconds to seconds {first}. "
        "If they are hours and minutes, the values are minutes."
    ),
    CellReason.YEAR_RANGE: "In {column}, read each range of years as its first year {first}.",
    CellReason.SHORT_YEAR: "Two-digit years in {column} were read as 1969 to 2068 {first}.",
    CellReason.POSSIBLE_SWAP: (
        "{column} mixes dates typed as text with {count} stored as a date, all on days 1 to 12 {first}. "
        "The spreadsheet may have swapped their day and month."
    ),
}


def has_note(reason: Reason) -> bool:
    return reason in _TEMPLATES


def format_note(record: Record, text: str, column: str = "", kind: str = "", unit: str = "") -> str:
    """Return the note for `record`, whose first row or cell is `text`. The other arguments describe its column."""
    row, quoted = f"{record.rows[0]:,}", quote_text(text)
    return _TEMPLATES[record.reason].format(
        count=format_quantity(len(record.rows), "cell" if record.column else "row"),
        first=f"(first: row {row}, {quoted})",
        row=row,
        text=quoted,
        column=quote_text(column),
        kind=kind,
        unit=quote_text(unit) if unit else "a unit",
    )
