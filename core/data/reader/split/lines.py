"""Tokenizes single lines in Python. Only the first lines and ragged rows take this path."""

import csv
import re
from collections.abc import Sequence

SPACES = " "
WIDE_GAPS = "  "  # cells may contain single spaces, so two spaces or a tab separate them

_TOKENS = {
    SPACES: re.compile(r'"(?:[^"]|"")*"(?!\S)|[^ \t\n]+'),
    WIDE_GAPS: re.compile(r'"(?:[^"]|"")*"(?!\S)|[^ \t\n]+(?: [^ \t\n]+)*'),
}


def is_aligned(separator: str) -> bool:
    return separator in _TOKENS


def split_lines(lines: Sequence[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """Return the rows, and the index of the line at which each starts. A quoted cell may span lines."""
    if is_aligned(separator):
        find_tokens = _TOKENS[separator].findall
        return [[_unquote(cell) for cell in find_tokens(line)] for line in lines], list(range(len(lines)))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [0]
    for row in reader:
        rows.append(row)
        starts.append(reader.line_num)
    return rows, starts[:-1]


def split_line(line: str, separator: str) -> list[str]:
    if '"' not in line and not is_aligned(separator):
        return line.split(separator)
    return split_lines([line], separator)[0][0]


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def align_cells(line: str, reference: str, separator: str) -> list[str] | None:
    """Assign each cell of an aligned `line` to the one cell of `reference` that it overlaps, or return None."""
    spans = [match.span() for match in _TOKENS[separator].finditer(reference.expandtabs())]
    cells = [""] * len(spans)
    for match in _TOKENS[separator].finditer(line.expandtabs()):
        start, end = match.span()
        overlaps = [i for i, (left, right) in enumerate(spans) if start < right and left < end]
        if len(overlaps) != 1 or cells[overlaps[0]]:
            return None
        cells[overlaps[0]] = _unquote(match[0])
    # Between single spaces, cells overlap by chance. An empty cell leaves a wider gap.
    return cells if any(re.search(r"\s\s|\t|^ ", text) for text in (reference, line)) else None
