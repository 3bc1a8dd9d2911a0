"""Numbers in any locale. Cells are rewritten to a plain form, which pyarrow rounds correctly."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..records import CellReason, Floats
from .compound import match_compound, parse_clock_durations, parse_compounds
from .markers import CURRENCY, STORED_PERCENT, STORED_POINT, UNIT, is_missing
from .shapes import ShapeGroups, create_string_array

_MINUS = "-−–‒—－"
_SIGN = f"[{_MINUS}+]"
_GAP = "[ \t\xa0\u202f\u2009]*+"
_GROUP_MARKS = " \xa0\u202f\u2009'’"
_EXPONENTS = {"k": 3, "K": 3, "thousand": 3, "M": 6, "m": 6, "mn": 6, "million": 6, "B": 9, "bn": 9, "billion": 9}
_NUMBER = re.compile(
    rf"""{_GAP} '? (?P<before>{CURRENCY}|%)? {_GAP} (?P<open>\()? (?P<sign>{_SIGN})? {_GAP}
    (?P<inside>{CURRENCY})? {_GAP} (?P<late_sign>{_SIGN})?
    (?P<digits>[.,．]?\d(?:[\d.,．{STORED_POINT}]|[{_GROUP_MARKS}](?=\d))*)
    (?:(?P<e>[eEdD](?={_SIGN})|[eE]|\ ?[x×*·]\ ?(?:\^\^\^|10\^))(?P<power>{_SIGN}?\d+))?
    (?P<end_sign>[{_MINUS}])? {_GAP} (?:(?P<scale>{"|".join(_EXPONENTS)})(?![\w/]))? {_GAP}
    (?P<after>{CURRENCY}|[%‰{STORED_PERCENT}"”″]|(?<=\d)p|{UNIT}(?:/{UNIT})?)? (?:(?<=[a-z])\.)? (?P<close>\))? {_GAP}
    (?P<outside>{CURRENCY}|%)? (?P<flag>[*#†‡]+|(?:\[[\w ]{{1,8}}\])+|(?<=\ )[bepu]{{1,2}})? \s*""",
    re.VERBOSE,
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|(?!0)\d{{1,3}}(?P<by>[{other}{_GROUP_MARKS}])(?:\d{{2,3}}(?P=by))*\d{{3}})"
        rf"(?:(?P<mark>[{mark}．{STORED_POINT}])(?:\d*|(?:\d{{3}}[{_GROUP_MARKS}])+\d{{1,3}}))?"
    )
    for mark, other in (".,", ",.")
}
_MASKED_DIGITS = re.compile(r"[2-9]|(?<=[0-9.,])0")  # all but a leading zero
_DROP, _COPY = b"\0", b"\1"


@dataclass(frozen=True)
class NumberFormat:
    """How to read one shape of cell as a number."""

    # For each valid decimal mark, one instruction per byte: _DROP, _COPY or a replacement. Empty for a compound.
    templates: dict[str, bytes] = field(default_factory=dict)
    unit: str = ""
    sign: str = ""  # for a negative number: "leading", "trailing" or "parentheses"
    scale: str = ""  # a suffix such as "k"
    exponent: int = 0
    flag: str = ""
    compound: CellReason | None = None

    @property
    def required_mark(self) -> str | None:
        """The decimal mark, if only one is possible."""
        if len(self.templates) == 1:
            return next(iter(self.templates))
        # Dollars and pounds are not written with three digits after a decimal comma.
        return "." if self.ambiguous_mark == "," and self.unit in ("$", "£") else None

    @property
    def ambiguous_mark(self) -> str | None:
        """The mark in a shape such as `1,111`, whose value depends on the decimal mark."""
        if len(self.templates) < 2 or self.templates["."] == self.templates[","]:
            return None
        return "." if b"." in self.templates["."] else ","


@lru_cache(maxsize=4096)
def parse_number_format(shape: str) -> NumberFormat | None:
    match = _NUMBER.fullmatch(shape) if len(shape) < 400 else None
    if match and (number_format := _create_format(shape, match)):
        return number_format
    compound = match_compound(shape)
    return NumberFormat(unit=compound[1], compound=compound[0]) if compound else None


def _create_format(shape: str, match: re.Match[str]) -> NumberFormat | None:
    signs = [name for name in ("open", "sign", "late_sign", "end_sign") if match[name]]
    units = [unit for unit in match.group("before", "inside", "after", "outside") if unit]
    scale = match["scale"] or ""
    if scale == "m" and not units:  # metres, unless it follows a currency
        scale, units = "", ["m"]
    templates = {
        mark: _create_template(shape, match, digits.start("mark"))
        for mark, pattern in _DIGITS.items()
        if (digits := pattern.fullmatch(match["digits"]))
    }
    is_balanced = bool(match["open"]) == bool(match["close"])
    if not templates or not is_balanced or len(signs) > 1 or len(units) > 1 or (scale and match["e"]):
        return None
    sign = ""
    if signs and match[signs[0]] != "+":
        sign = {"open": "parentheses", "end_sign": "trailing"}.get(signs[0], "leading")
    return NumberFormat(templates, "".join(units), sign, scale, _EXPONENTS.get(scale, 0), match["flag"] or "")


def _create_template(shape: str, match: re.Match[str], mark_index: int) -> bytes:
    steps = [_DROP] * len(shape)
    for i in (*range(*match.span("digits")), *range(*match.span("power"))):
        if shape[i].isdecimal():
            steps[i] = _COPY if shape[i].isascii() else b"%d" % int(shape[i])
        elif shape[i] in _MINUS:
            steps[i] = b"-"
    if mark_index >= 0:
        steps[match.start("digits") + mark_index] = b"."
    if match["e"]:
        steps[match.start("e")] = b"e"
    return b"".join(step.ljust(len(char.encode()), _DROP) for step, char in zip(steps, shape, strict=True))


def find_required_mark(cell: str) -> str | None:
    """Return the decimal mark of `cell`, if only one is possible."""
    number_format = parse_number_format(_MASKED_DIGITS.sub("1", cell))
    return number_format.required_mark if number_format else None


def estimate_number(cell: str) -> float:
    """Return the value of one `cell` without its column's context, or NaN. An ambiguous mark counts as a point."""
    number_format = parse_number_format(cell)
    if not (number_format and number_format.templates):
        return math.nan
    template = next(iter(number_format.templates.values()))
    text = bytes(byte if step == 1 else step for step, byte in zip(template, cell.encode(), strict=True) if step)
    return float(text) * 10.0**number_format.exponent * (-1 if number_format.sign else 1)


class NumberCells:
    """A column parsed as numbers, before its decimal mark is chosen."""

    def __init__(self, cells: pa.ChunkedArray, groups: ShapeGroups) -> None:
        self.cells, self.groups = cells, groups
        self.formats = _resolve_suffixes([parse_number_format(shape) for shape in groups.shapes])
        self.mark_votes: Counter[str] = Counter()
        self.ambiguous_marks: set[str] = set()
        self.number_count = self.text_count = 0
        self.has_scores = False  # set by `to_floats`
        self._values: dict[str, Floats] = {}
        for shape, number_format, count in zip(groups.shapes, self.formats, groups.counts, strict=True):
            if number_format is None:
                self.text_count += 0 if is_missing(shape) else count
                continue
            self.number_count += count
            if number_format.required_mark:
                self.mark_votes[number_format.required_mark] += count
            elif number_format.ambiguous_mark:
                self.ambiguous_marks.add(number_format.ambiguous_mark)

    @property
    def required_mark(self) -> str | None:
        """The decimal mark that over 90% of the unambiguous cells use."""
        return next((mark for mark, other in (".,", ",.") if self.mark_votes[mark] > 9 * self.mark_votes[other]), None)

    @property
    def has_marks(self) -> bool:
        return bool(self.ambiguous_marks or self.mark_votes)

    def find_ambiguous_cell(self) -> int:
        """Return the index of the first cell that is ambiguous or uses the rarer decimal mark."""
        rarer = min(".,", key=self.mark_votes.__getitem__)
        suspects = (f and (f.ambiguous_mark or f.required_mark == rarer) for f in self.formats)
        return int(self.groups.create_mask(suspects).argmax())

    def to_floats(self, mark: str) -> Floats:
        """Return the values under the decimal `mark`, whatever their units, with NaN for other cells. Cached."""
        if mark not in self._values:
            self._values[mark] = self._convert_plain(mark)
            self._fill_compounds(self._values[mark])
        return self._values[mark]

    def _convert_plain(self, mark: str) -> Floats:
        groups, templates, factors = self.groups, [], []
        for shape, number_format in zip(groups.shapes, self.formats, strict=True):
            if number_format and mark in number_format.templates:
                templates.append(number_format.templates[mark])
                factors.append(-1.0 if number_format.sign else 1.0)
            else:
                templates.append(_DROP * len(shape.encode()))
                factors.append(np.nan)
        lengths = np.array([len(template) - template.count(_DROP) for template in templates], np.int32)[groups.codes]
        values, is_number = np.array(factors)[groups.codes], lengths > 0
        if not is_number.any():
            return values
        expanded = pa.array(templates, pa.binary()).take(groups.codes).buffers()[2]
        steps = np.frombuffer(expanded, np.uint8, len(groups.data))
        rewritten = (steps + (steps == 1) * (groups.data - 1)).tobytes().translate(None, _DROP)
        offsets = np.concatenate([np.zeros(1, np.int32), np.cumsum(lengths, dtype=np.int32)[is_number]])
        texts = create_string_array(np.frombuffer(rewritten, np.uint8), offsets)
        suffixes = [f"e{f.exponent}" if f and f.exponent else "" for f in self.formats]
        if any(suffixes):  # appending an exponent rounds once, where a multiplication would round twice
            texts = pc.binary_join_element_wise(texts, pa.array(suffixes).take(groups.codes[is_number]), "")
        values[is_number] *= texts.cast(pa.float64()).to_numpy()
        return values

    def _fill_compounds(self, values: Floats) -> None:
        is_compound = self.groups.create_mask(f and f.compound for f in self.formats)
        if is_compound.any():
            is_clock, seconds = parse_clock_durations(self.groups)
            values[is_clock] = seconds
            is_compound &= ~is_clock
        if is_compound.any():
            encoded = self.cells.filter(is_compound).combine_chunks().dictionary_encode()
            has_other_numbers = self.number_count > len(encoded)
            distinct, self.has_scores = parse_compounds(encoded.dictionary.to_pylist(), has_other_numbers)
            values[is_compound] = np.array(distinct)[encoded.indices.to_numpy()]


def _resolve_suffixes(formats: list[NumberFormat | None]) -> list[NumberFormat | None]:
    """Interpret the suffixes whose meaning depends on the other cells of the column."""
    suffixes = {(f.scale, f.unit) for f in formats if f}
    units = {unit for _, unit in suffixes}

    def resolve(f: NumberFormat) -> NumberFormat:
        if f.scale in ("K", "M", "B") and suffixes == {(f.scale, "")}:  # on every cell, it may be kelvin or molar
            return replace(f, unit=f.scale, scale="", exponent=0)
        is_subunit = ("£" in units and (f.unit, f.flag) in (("p", ""), ("", "p"))) or ("$" in units and f.unit == "¢")
        if is_subunit and not f.scale and not any(b"e" in template for template in f.templates.values()):
            return replace(f, unit="$" if f.unit == "¢" else "£", flag="", scale=f.unit or f.flag, exponent=-2)
        if "£" in units and f.unit.lower() in ("pound", "pounds"):  # the currency, not the mass
            return replace(f, unit="£")
        if f.unit == STORED_PERCENT:  # among plain numbers, only the stored fraction is on the same scale
            is_mixed = "" in units and not any(b"e" in template for template in f.templates.values())
            return replace(f, unit="", scale="%", exponent=-2) if is_mixed else replace(f, unit="%")
        return f

    return [f and resolve(f) for f in formats]
