"""Words and signs with a known meaning: missing values, units and comments."""

import re
from collections.abc import Sequence

# A workbook's stored numbers are written with these, because their meaning does not depend on a locale.
STORED_POINT = "\x1e"
STORED_PERCENT = "\ue000"

# Missing in any column. "None" and "-" are excluded, because in a text column they may be answers.
MISSING_MARKERS = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "?")
ZERO_WORDS = ("none", "nil")
NO_UNIT = " -–—"  # the characters of a units cell for a column that has no unit
CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₦฿¢]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Rs\.?)"

# Missing among numbers and dates.
_MISSING = re.compile(
    r"""[-–—−_.…*?:/]* | :\ [a-z] | x | n\.?\ ?/?[ad]\.?n? | n\.?[rv]\.? | k\.\ ?a\. | -?nan | nat | <na> | \\n
    | null | nil | none | missing | unknown | blank | \(blank\) | no\ data | not\ available
    | \#(?:n/a|nv|div/0!|[a-z]+[!?]|\#+)""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_RESULT = re.compile(r"(?i)abs(ent)?|sick|ill|away|excused|exempt|late|pending|injured|dn[fs]|dq|tb[acd]")
# Each symbol with its case-insensitive synonyms.
_UNIT_SYNONYMS = {
    "h": "hr hrs hour hours",
    "min": "min mins minute minutes",
    "s": "sec secs second seconds",
    "day": "day days",
    "week": "wk wks week weeks",
    "month": "month months",
    "year": "yr yrs year years",
    "in": "inch inches ins",
    "ft": "ft foot feet",
    "mi": "mile miles",
    "mm": "millimeter millimeters millimetre millimetres",
    "cm": "cm cms centimeter centimeters centimetre centimetres",
    "m": "meter meters metre metres",
    "km": "km kms kilometer kilometers kilometre kilometres",
    "g": "gram grams",
    "kg": "kg kgs kilo kilos kilogram kilograms",
    "lb": "lb lbs pound pounds",
    "oz": "oz ounce ounces",
    "l": "liter liters litre litres",
    "ml": "ml",
    "°": "degree degrees",
    "point": "pt pts point points",
    "unit": "unit units",
    "$": "dollar dollars",
    "€": "euro euros",
    "%": "percent",
}
_SYMBOLS = {word: symbol for symbol, words in _UNIT_SYNONYMS.items() for word in words.split()}
UNIT = (
    rf"(?:(?i:{'|'.join(sorted(_SYMBOLS, key=len, reverse=True))})|[kcmµμn]?(?:m|g|s|l|L|mol|V|A|W|J|N|Pa|Hz)[²³]?"
    r"|[°º]\ ?[CF]?|deg\ ?[CF]?|K|h|in|mi|mph|mpg|kph|kWh|hPa|bar|psi|ppm|ppb|bpm|k?cal|ha|dB)"
)
_UNIT_CELL = re.compile(
    rf"[(\[].*[)\]]|{UNIT}(?:/\w+)*|{CURRENCY}(?:/\w+)?|%|‰|count|text|(?i:y{{4}}.mm.dd|(?:dd.mm|mm.dd).y+)"
)
_COMMENT_PREFIXES = ("# ", "##", "#\t", "//", "% ")


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell.strip()) is not None


def is_no_result(cell: str) -> bool:
    """Return whether `cell` is a word, such as "absent", that replaces an observation's value."""
    return _NO_RESULT.fullmatch(cell.strip()) is not None


def is_unit(cell: str) -> bool:
    return _UNIT_CELL.fullmatch(cell.strip()) is not None


def normalize_unit(unit: str) -> str:
    """Return one symbol for all spellings of `unit`."""
    return _SYMBOLS.get(unit.lower()) or {'"': "in", "”": "in", "″": "in", "L": "l"}.get(unit, unit.replace(" ", ""))


def find_units(column_name: str) -> set[str]:
    """Return the normalized units that `column_name` spells out, as "phone_hours" does."""
    return {_SYMBOLS[word] for word in re.findall(r"[a-z]+", column_name.lower()) if word in _SYMBOLS}


def has_comment_prefix(row: Sequence[str]) -> bool:
    return bool(row) and (row[0] == "#" or row[0].startswith(_COMMENT_PREFIXES))


def to_display_text(cell: str) -> str:
    return cell.replace(STORED_POINT, ".").replace(STORED_PERCENT, "%")
