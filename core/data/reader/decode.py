"""Stage 1: a text file's bytes to UTF-8."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from bs4 import UnicodeDammit

from ...errors import InputError
from .limits import NotATableError

_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")
_MARKUP = re.compile(rb'(?i)\s*(?:<(?:!d|\?x|html|table)|<[^,;\t\n\r]*>\s*[\n\r]\s*<|\{\s*"|\[\s*[{\[]|\{\\rtf)')
# The first UTF-8 bytes of combining accents, Hangul jamo and kana voicing marks. Normalization is slow, and text
# without these seldom needs it.
_COMBINING_PREFIXES = (b"\xcc", b"\xcd", b"\xe1", b"\xe3")


class DecodedText(NamedTuple):
    data: bytes  # UTF-8, with accents composed
    encoding: str  # the codec that decoded the file


def decode_text(data: bytes, encoding: str | None) -> DecodedText:
    """Decode `data` as `encoding`, or else by its byte-order mark, as UTF-8 or as Windows-1252."""
    codec = "utf-8"
    if encoding or not data.isascii():
        expected = [codecs.lookup(encoding).name] if encoding else []
        result = UnicodeDammit(data, known_definite_encodings=expected, user_encodings=["utf-8", "cp1252"])
        codec = codecs.lookup(result.original_encoding or codec).name
        if encoding and (result.contains_replacement_characters or not _is_same_codec(codec, expected[0])):
            raise InputError(f"This file is not valid text in the encoding {encoding!r}. Choose another encoding.")
        data = result.markup if codec == "utf-8" else (result.unicode_markup or "").encode(errors="replace")
        if result.contains_replacement_characters or any(prefix in data for prefix in _COMBINING_PREFIXES):
            data = unicodedata.normalize("NFC", result.unicode_markup or "").encode(errors="replace")
    if b"\0" in data or _CONTROL_CHARACTER.search(data, 0, 256):
        error = InputError if encoding else NotATableError
        raise error("This is not a text file or a workbook. Save your table as CSV or XLSX.")
    if not data or data.isspace():
        raise NotATableError("This file is empty. Check that it was saved with your table in it.")
    if _MARKUP.match(data):
        raise NotATableError(
            "This is a web page, XML, JSON or rich text, not a table. "
            "Save the table as CSV, or copy its cells and paste them."
        )
    return DecodedText(data, codec)


def _is_same_codec(actual: str, expected: str) -> bool:
    """A byte-order mark refines "utf-16" to "utf-16-le", for example."""
    return actual.startswith(expected.removesuffix("-sig"))
