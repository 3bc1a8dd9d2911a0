"""Encodes slides as JSON, with arrays in Plotly's base64 form, {dtype, bdata}."""

import base64
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from .slides import Slide

_MIN_BINARY_LENGTH = 8
_MIN_FLOAT32_LENGTH = 1000
_MAX_FLOAT32_OFFSET = 100  # in units of the values' range: float32 then resolves 1e-5 of that range


def _convert_array(values: NDArray[Any]) -> object:
    if len(values) < _MIN_BINARY_LENGTH or values.dtype.kind == "U":
        return values.tolist()
    dtype = "f8"
    if len(values) >= _MIN_FLOAT32_LENGTH:
        low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        if 1e-30 < high - low < 1e30 and max(-low, high) <= _MAX_FLOAT32_OFFSET * (high - low):
            dtype = "f4"
    return {"dtype": dtype, "bdata": base64.b64encode(values.astype(f"<{dtype}").tobytes()).decode()}


def _convert_numpy(value: NDArray[Any] | np.generic) -> object:
    return value.item() if isinstance(value, np.generic) else _convert_array(value)


def encode_slide(slide: Slide) -> bytes:
    return msgspec.json.encode(slide, enc_hook=_convert_numpy)


def encode_slide_sequence(slides: Sequence[Slide]) -> bytes:
    """Return {"arrays": [...], "slides": [...]}. Each distinct array occurs once, and {"$": index} refers to it."""
    indices: dict[bytes, int] = {}

    def create_reference(value: NDArray[Any] | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        encoded = msgspec.json.encode(_convert_array(value))
        return {"$": indices.setdefault(encoded, len(indices))}

    encoded_slides = msgspec.Raw(msgspec.json.encode(slides, enc_hook=create_reference))
    return msgspec.json.encode({"arrays": [*map(msgspec.Raw, indices)], "slides": encoded_slides})
