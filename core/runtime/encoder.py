"""The frame format. frontend/transport/frame_decoder.js reads it.

A frame is a uint32 length, a JSON object of that length, and then binary data on 8-byte boundaries. The object has
the fields of `ResponseHeader`, and a delta against the items sent earlier on the connection:

- `is_keyframe`: the decoder first discards its items, paths and arrays.
- `paths`: entries to append to the path table. A path is a list of keys, starting with an item name.
- `changes`: a path's index in that table, then its new value, for each change. {"$": i} stands for array i.
- `numbers`: the path index of each change to a float. The binary data start with those values, as float64.
- `arrays`: the index, length and value size of each array that follows them; see `PackedArray`.
"""

import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from ..framework.figures import Figure
from ..framework.phrases import get_plain_text
from ..framework.scene import Item
from .arrays import ArrayTable
from .delta import Delta, PathNode
from .protocol import ResponseHeader

MAX_PATH_COUNT = 20_000


class _SentItem(NamedTuple):
    json: bytes
    tree: Any  # `json`, decoded
    array_indices: list[int]


_UNSENT_ITEM = _SentItem(b"", msgspec.UNSET, [])


class FrameEncoder:
    """Encodes the frames of one connection. The decoder must receive all of them, in order."""

    def __init__(self) -> None:
        self._items: dict[str, _SentItem] = {}
        self._root = PathNode()
        self._path_count = 0
        self._arrays = ArrayTable()
        self._is_keyframe = True

    @property
    def is_full(self) -> bool:
        """Whether the path table exceeds `MAX_PATH_COUNT`, so that the encoder should be replaced."""
        return self._path_count > MAX_PATH_COUNT

    def encode_frame(self, header: ResponseHeader, items: Mapping[str, Item | None]) -> bytes:
        """Return a frame with `header` and what has changed in `items`. Items that are absent keep their value.

        Raises TypeError if an item holds a value that has no JSON form. The encoder is then unusable.
        """
        delta = Delta(self._path_count)
        for name, item in items.items():
            json, array_indices = self._encode_item(item)
            previous = self._items.get(name, _UNSENT_ITEM)
            if json != previous.json:
                self._items[name] = _SentItem(json, tree := msgspec.json.decode(json), array_indices)
                delta.add_changes({name: previous.tree}, {name: tree}, self._root)
        arrays = self._arrays.finish_frame([index for item in self._items.values() for index in item.array_indices])
        delta_fields = {
            "is_keyframe": self._is_keyframe,
            "paths": delta.new_paths,
            "changes": delta.other_changes,
            "numbers": list(delta.numbers),
            "arrays": [(index, array.length, array.value_size) for index, array in arrays.items()],
        }
        self._path_count, self._is_keyframe = delta.path_count, False
        fields = msgspec.to_builtins(header, enc_hook=_convert_scalar)
        json = msgspec.json.encode(fields | {key: value for key, value in delta_fields.items() if value})
        packed_numbers = struct.pack(f"<{len(delta.numbers)}d", *delta.numbers.values())
        return join_frame(json, packed_numbers, *(array.data for array in arrays.values()))

    def _encode_item(self, item: Item | None) -> tuple[bytes, list[int]]:
        """Return `item` as JSON, and the indices of its arrays."""
        if not isinstance(item, Figure):
            return _SCALAR_ENCODER.encode(item), []
        exact_ids = _find_exact_array_ids(item)
        item = replace(item, description=get_plain_text(item.description))
        indices: dict[int, int] = {}  # by id() of the array

        def encode_numpy(value: object) -> object:
            if not isinstance(value, np.ndarray):
                return _convert_scalar(value)
            if id(value) not in indices:
                indices[id(value)] = self._arrays.get_index(value, id(value) in exact_ids)
            return {"$": indices[id(value)]}

        return msgspec.json.encode(item, enc_hook=encode_numpy), list(indices.values())


def join_frame(json: bytes, *blocks: bytes) -> bytes:
    """Return the frame with the header `json` and the binary `blocks`."""
    padding = b" " * (-(len(json) + 4) % 8)
    return b"".join([struct.pack("<I", len(json) + len(padding)), json, padding, *blocks])


def _convert_scalar(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"Cannot encode a value of type {type(value).__name__} in a frame")


_SCALAR_ENCODER = msgspec.json.Encoder(enc_hook=_convert_scalar)


def _find_exact_array_ids(figure: Figure) -> set[int]:
    """Return the id() of each array that the browser sends back: a handle's coordinates along an axis it keeps."""
    return {
        id(trace[axis])
        for trace in figure.data
        if "meta" in trace
        for axis in "xy"
        if axis not in trace["meta"].get("axes", "xy")
    }
