"""Helpers that read frames."""

import json

import numpy as np


def read_header(frame):
    return json.loads(frame[4 : 4 + int.from_bytes(frame[:4], "little")])


def read_arrays(frame):
    """Return the arrays in `frame`, in order, as float64."""
    header = read_header(frame)
    offset = 4 + int.from_bytes(frame[:4], "little") + 8 * len(header.get("numbers", []))
    arrays = []
    for _, length, value_size in header.get("arrays", []):
        if value_size == 8:
            arrays.append(np.frombuffer(frame, "<f8", length, offset))
            offset += 8 * length
        else:
            origin = np.frombuffer(frame, "<f8", 1, offset)[0]
            arrays.append(origin + np.frombuffer(frame, "<f4", length, offset + 8).astype(float))
            offset += 8 + 4 * (length + length % 2)
    assert offset == len(frame)
    return arrays
