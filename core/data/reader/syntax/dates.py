"""Dates in common notations, with or without a time of day."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..records import Floats
from .shapes import Integers, ShapeGroups

type Times = NDArray[np.datetime64]

_MONTH_NAMES = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_NAME = r"(?P<name>[^\W\d]{3,10})\.?"
_DAY = r"(?P<d>[0-9][0-9]?)(?:st|nd|rd|th|\.)?"
_TIME = (
    r"(?:(?:T|,?\ +)(?P<H>\d\d?):(?P<M>\d\d)(?::(?P<S>\d\d)(?:[.,](?P<f>\d{1,6})\d*)?)?\s?(?P<half>[AP]M)?"
    r"(?:\ ?(?:Z|UTC|GMT)?(?:(?P<zone>[+-])(?P<zH>\d\d?):?(?P<zM>\d\d)?)?))?"
)
# In a date such as 01/02/03, the column's date order gives the fields a, b and c their meaning.
_PATTERNS = [
    re.compile(rf"\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\ )?{pattern}{_TIME}\s*", re.I | re.A * is_ascii)
    for pattern, is_ascii in (
        (r"(?P<y>\d{4})(?P<by>[-/.])(?P<m>\d\d?)(?P=by)(?P<d>\d\d?)", True),
        (r"(?P<y>\d{4})年(?P<m>\d\d?)月(?P<d>\d\d?)日", True),
        (r"(?P<a>\d\d?)(?P<by>[-/.])\ ?(?P<b>\d\d?)(?P=by)\ ?(?P<c>\d{4}|\d\d)", True),
        (rf"{_DAY}[-/\ ]?{_NAME},?[-/\ ]?(?P<y>\d{{4}}|\d\d)", False),
        (rf"{_NAME}[-/\ ]{_DAY}(?:,\ ?|[-/\ ])(?P<y>\d{{4}}|\d\d)", False),
        (rf"(?P<y>\d{{4}})[-/\ ]{_NAME}(?:[-/\ ]{_DAY})?", False),
        (rf"{_NAME},?[-/\ ](?P<y>\d{{4}})", False),
        (rf"{_NAME}(?:-|\ ?['’])(?P<y>\d\d)", False),
        (r"(?P<y>\d{4})(?:[-/]|-?M)(?P<m>\d\d)", True),
        (r"(?P<m>\d\d?)/(?P<y>\d{4})", True),
        (r"(?P<y>\d{4})[-\ ]?Q(?P<q>\d)", True),
        (r"Q(?P<q>\d)[-\ ](?P<y>\d{4})", True),
    )
]
YEAR_RANGE = r"\s*(?P<first>[12]\d{3}) ?[-–/] ?(?P<last>\d\d|\d{4})\s*"
_NOT_A_TIME = np.datetime64("NaT", "us")
# The first day of every month from year 0 to year 9999, in days since 1970.
_MONTH_STARTS = (np.arange(120_001) - 1970 * 12).astype("M8[M]").astype("M8[D]").view(np.int64)


@dataclass(frozen=True)
class DateFormat:
    """How to read one shape of cell as a date."""

    spans: dict[str, tuple[int, int]] = field(default_factory=dict)  # each field's byte offset and length
    month: int = 0  # if the cell names it
    meridiem: str = ""  # "am", "pm" or ""
    zone_sign: int = 1
    has_dashes: bool = False

    @property
    def has_short_year(self) -> bool:
        return any(self.spans.get(key, (0, 0))[1] == 2 for key in "yc")


@lru_cache(maxsize=4096)
def parse_date_format(shape: str) -> DateFormat | None:
    for pattern in _PATTERNS if 5 < len(shape) < 80 else ():
        if match := pattern.fullmatch(shape):
            fields = {key: text for key, text in match.groupdict().items() if text}
            month = _MONTHS.get(fields.get("name", "").lower(), 0)
            if "name" in fields and not month:
                continue
            spans = {
                key: (len(shape[: match.start(key)].encode()), len(text))
                for key, text in fields.items()
                if text.isdigit()
            }
            zone_sign = -1 if fields.get("zone") == "-" else 1
            return DateFormat(spans, month, fields.get("half", "").lower(), zone_sign, fields.get("by") == "-")
    return None


class DateCells:
    """A column parsed as dates, before the order of day and month is chosen."""

    def __init__(self, groups: ShapeGroups) -> None:
        self.groups = groups
        self.formats = [parse_date_format(shape) or DateFormat() for shape in groups.shapes]
        keys = {key for f in self.formats for key in f.spans}
        self.fields = {key: groups.parse_integers([f.spans.get(key, (0, 0)) for f in self.formats]) for key in keys}
        self.has_short_years = any(f.has_short_year for f in self.formats)

    def _get_lengths(self, key: str) -> Integers:
        return self.groups.expand([f.spans.get(key, (0, 0))[1] for f in self.formats])

    def _get_field(self, key: str) -> Integers:
        return self.fields.get(key, np.zeros(1, np.int64))

    def compute_candidates(self) -> dict[str, Times]:
        """Return the dates under each plausible order. The key is "" if no cell depends on the order."""
        if "a" not in self.fields:
            return {"": self.to_times("dmy")}
        candidates = {order: self.to_times(order) for order in ("dmy", "mdy")}
        if self.has_short_years:
            times = self.to_times("ymd")
            reads_most = all(count_dates(times) > count_dates(other) for other in candidates.values())
            if reads_most or any(f.has_dashes for f in self.formats):
                candidates["ymd"] = times
        return candidates

    def to_times(self, order: str) -> Times:
        get_field = self._get_field
        y, m, d = ("abc"[order.index(part)] for part in "ymd")
        year, year_length = get_field("y") + get_field(y), self._get_lengths("y") + self._get_lengths(y)
        if self.has_short_years:
            year = year + (year_length == 2) * np.where(year < 69, 2000, 1900)
        month = get_field("m") + get_field(m) + self.groups.expand([f.month for f in self.formats])
        if "q" in self.fields:
            month = month + np.maximum(3 * get_field("q") - 2, 0)
        day = get_field("d") + get_field(d) + (self._get_lengths("d") + self._get_lengths(d) == 0)
        times = _create_dates(*np.broadcast_arrays(year * (year_length > 1), month, day, self.groups.codes)[:3])
        if "H" in self.fields:
            meridiem = self.groups.expand([("", "am", "pm").index(f.meridiem) for f in self.formats])
            hour = np.where(meridiem > 0, get_field("H") % 12 + 12 * (meridiem - 1), get_field("H"))
            offset = self.groups.expand([f.zone_sign for f in self.formats]) * (60 * get_field("zH") + get_field("zM"))
            seconds = (hour * 60 + get_field("M") - offset) * 60 + get_field("S")
            times += (seconds * 10**6 + get_field("f") * 10 ** (6 - self._get_lengths("f"))).view("m8[us]")
            times[(get_field("H") > 24) | (get_field("M") > 59) | (get_field("S") > 60)] = _NOT_A_TIME
        return times


def count_dates(times: Times) -> int:
    return len(times) - int(np.count_nonzero(np.isnat(times)))


def _create_dates(year: Integers, month: Integers, day: Integers) -> Times:
    """Return the dates, with NaT where the calendar has no such day."""
    month_index = year * 12 + month - 1
    days = _MONTH_STARTS.take(month_index, mode="clip") + day - 1
    is_valid = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1)
    is_valid &= days < _MONTH_STARTS.take(month_index + 1, mode="clip")
    return np.where(is_valid, (days * 86_400_000_000).view("M8[us]"), _NOT_A_TIME)


def convert_numbers_to_dates(numbers: Floats) -> Times:
    """Read `numbers` as YYYYMMDD, as years or as spreadsheet serial days, depending on their maximum."""
    is_valid = (numbers > 0) & (numbers < 1e8)
    numbers = np.where(is_valid, numbers, 0)
    integers = numbers.astype(np.int64)
    if integers.max() >= 1e7:
        return _create_dates(integers // 10_000 * (integers == numbers), integers // 100 % 100, integers % 100)
    if integers.max() < 3000:
        return _create_dates(integers * (integers == numbers), np.ones_like(integers), np.ones_like(integers))
    seconds = np.round(numbers * 86_400).astype(np.int64).view("m8[s]")
    return np.where(is_valid & (integers < 2_958_466), np.datetime64("1899-12-30", "us") + seconds, _NOT_A_TIME)
