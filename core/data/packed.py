"""A small dataset as text that fits in a link.

Link format 1: a JSON list of [name, kind, unit, cells] for each column, compressed with zlib, in URL-safe base64
without padding. A missing cell is null, and a date is ISO 8601 text.
"""

import base64
import hashlib
import math
import re
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec
import numpy as np

from ..errors import InputError
from ..stats.categorical import Categorical
from .column import EPOCH, ColumnKind, DataColumn, encode_text, format_timestamp
from .dataset import Dataset

MAX_PACKED_LENGTH = 2000  # characters; with the rest of a link, about the capacity of a QR code
MAX_PACKED_ROWS = 5000
MAX_INFLATED_BYTES = 1_000_000

type _Cells = list[float | str | None]
type _PackedColumn = tuple[str, ColumnKind, str, _Cells]

_DECODER = msgspec.json.Decoder(list[_PackedColumn])
_SUBMICROSECOND_DIGITS = re.compile(r"\.\d{6}(\d{1,3})")
_NANOSECONDS_PER_DAY = 86_400 * 10**9
_TOO_LARGE_MESSAGE = "These data are too large for a link. Share the file instead."
_DAMAGED_MESSAGE = "The data in “table” are cut short or damaged. Ask for the link again."


def pack_dataset(dataset: Dataset, column_names: Iterable[str]) -> str:
    """Return the columns `column_names` of `dataset` as at most `MAX_PACKED_LENGTH` URL-safe characters.

    Text columns with too many levels to be held are omitted. Raises `InputError` if the data do not fit.
    """
    if dataset.row_count > MAX_PACKED_ROWS:
        raise InputError(_TOO_LARGE_MESSAGE)
    columns = [dataset.columns[name] for name in dict.fromkeys(column_names)]
    payload = msgspec.json.encode([_pack_column(column) for column in columns if column.values is not None])
    if len(payload) > MAX_INFLATED_BYTES:
        raise InputError(_TOO_LARGE_MESSAGE)
    text = base64.urlsafe_b64encode(zlib.compress(payload, 9)).decode().rstrip("=")
    if len(text) > MAX_PACKED_LENGTH:
        raise InputError(_TOO_LARGE_MESSAGE)
    return text


def unpack_dataset(text: str) -> Dataset:
    """Return the dataset that `pack_dataset` wrote as `text`.

    Raises `InputError` if `text` is malformed or exceeds a size limit. As for any dataset, the range of a column's
    values is validated by `get_points` and `get_numbers`.
    """
    try:
        packed_columns = _DECODER.decode(_inflate_text(text))
        row_count = _validate_shape(packed_columns)
        columns = [_unpack_column(*packed_column) for packed_column in packed_columns]
    except InputError:
        raise
    except (ValueError, OverflowError, zlib.error, msgspec.DecodeError) as error:
        raise InputError(_DAMAGED_MESSAGE) from error
    return Dataset("Data from the link", columns, row_count, hashlib.sha256(text.encode()).hexdigest()[:6])


def _pack_column(column: DataColumn) -> _PackedColumn:
    cells: _Cells
    if isinstance(column.values, Categorical):
        cells = [None if code < 0 else str(column.values.levels[code]) for code in column.values.codes.tolist()]
    else:
        convert = format_timestamp if column.kind == "date" else float
        cells = [None if math.isnan(value) else convert(value) for value in column.numbers.tolist()]
    return column.name, column.kind, column.unit, cells


def _inflate_text(text: str) -> bytes:
    if len(text) > MAX_PACKED_LENGTH:
        raise InputError(f"“table” has {len(text):,} characters, and the limit is {MAX_PACKED_LENGTH:,}.")
    decompressor = zlib.decompressobj()
    payload = decompressor.decompress(base64.urlsafe_b64decode(text + "=="), MAX_INFLATED_BYTES + 1)
    if len(payload) > MAX_INFLATED_BYTES:
        raise InputError(f"“table” expands to more than {MAX_INFLATED_BYTES:,} bytes. Share the file instead.")
    if not decompressor.eof:
        raise InputError(_DAMAGED_MESSAGE)
    return payload


def _validate_shape(packed_columns: list[_PackedColumn]) -> int:
    """Return the row count. Raises `InputError` unless the columns have distinct names and one permitted length."""
    lengths = {name: len(cells) for name, _, _, cells in packed_columns}
    if not lengths or len(lengths) < len(packed_columns):
        raise InputError(_DAMAGED_MESSAGE)
    min_length, row_count = min(lengths.values()), max(lengths.values())
    if row_count > MAX_PACKED_ROWS:
        raise InputError(
            f"“table” has {row_count:,} rows, and the limit is {MAX_PACKED_ROWS:,}. Share the file instead."
        )
    if min_length != row_count:
        raise InputError(f"The columns in “table” have unequal lengths, from {min_length:,} to {row_count:,} rows.")
    return row_count


def _unpack_column(name: str, kind: ColumnKind, unit: str, cells: _Cells) -> DataColumn:
    if kind == "number":
        return DataColumn(name, kind, np.array(msgspec.convert(cells, list[float | None]), np.float64), unit)
    texts = msgspec.convert(cells, list[str | None])
    if kind == "text":
        return DataColumn(name, kind, encode_text(texts), unit)
    days = [math.nan if text is None else _parse_timestamp(text) for text in texts]
    return DataColumn(name, kind, np.array(days, np.float64), unit)


def _parse_timestamp(text: str) -> float:
    """Return ISO 8601 `text` as days since 1970, in UTC if it has an offset."""
    timestamp = datetime.fromisoformat(text)
    if timestamp.tzinfo:
        timestamp = timestamp.astimezone(UTC).replace(tzinfo=None)
    elapsed = timestamp - EPOCH
    nanoseconds = elapsed.seconds * 10**9 + elapsed.microseconds * 1000
    if match := _SUBMICROSECOND_DIGITS.search(text):  # `fromisoformat` truncates these digits.
        nanoseconds += int(match[1].ljust(3, "0"))
    return elapsed.days + nanoseconds / _NANOSECONDS_PER_DAY
