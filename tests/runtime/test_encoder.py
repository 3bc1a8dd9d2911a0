import math

import numpy as np
import pytest

from core.framework.axes import create_hidden_axis
from core.framework.figures import create_figure
from core.framework.marks import attach_handle, create_markers
from core.framework.numbers import Readout
from core.framework.text import create_text
from core.lessons.registry import LESSONS
from core.runtime.connection import Connection
from core.runtime.encoder import FrameEncoder
from core.runtime.protocol import DragRequest, ResponseHeader
from core.runtime.session import Session
from tests.runtime.frames import read_arrays, read_header

HEADER = ResponseHeader(1)
AXIS = create_hidden_axis((0, 1))


def create_scatter(x, y, handle_axes=None, description=""):
    trace = create_markers(x, y)
    if handle_axes is not None:
        attach_handle(trace, "move", "Point", handle_axes)
    return create_figure("", description, AXIS, AXIS, [trace])


def encode_scatter(*arguments):
    return FrameEncoder().encode_frame(HEADER, {"a": create_scatter(*arguments)})


@pytest.mark.parametrize(("offset", "spread"), [(0, 1), (1e12, 1), (-1e9, 5), (0, 1e-140), (0, 1e140), (3, 0)])
@pytest.mark.parametrize("n", [4, 7, 60, 1001])
def test_marks_keep_their_positions_at_any_offset_and_scale(offset, spread, n):
    x, y = offset + spread * np.random.default_rng(0).normal(size=(2, n))
    y[3] = np.nan
    np.testing.assert_allclose(read_arrays(encode_scatter(x, y)), [x, y], rtol=0, atol=1e-6 * spread)


@pytest.mark.parametrize("outliers", [[1e12], [-1e12], [-1e9, 1e9], [math.inf], 1e9 + np.arange(30) / 7])
@pytest.mark.parametrize("start", [0, 1, 30])
def test_a_zoom_past_outliers_or_into_one_cluster_shows_exact_positions(outliers, start):
    x = np.random.default_rng(1).normal(size=60)
    x[start : start + len(outliers)] = outliers
    np.testing.assert_allclose(read_arrays(encode_scatter(x, x))[0], x, rtol=0, atol=1e-6)


@pytest.mark.parametrize("values", [[], [math.nan] * 9, [math.inf] * 9, [0.0] * 40 + [1e-3], [-1e308, 1e308, 0, 1, 2]])
def test_degenerate_arrays_arrive_unchanged(values):
    x = np.array(values, float)
    np.testing.assert_array_equal(read_arrays(encode_scatter(x, x))[0], x)


def test_row_indices_arrive_exactly():
    indices = np.sort(np.random.default_rng(0).choice(1_000_000, 5000, replace=False))
    np.testing.assert_array_equal(read_arrays(encode_scatter(indices, indices))[0], indices)


@pytest.mark.parametrize(
    ("handle_axes", "expected"), [("x", [False, True]), ("y", [True, False]), ("", [True, True]), ("xy", [False] * 2)]
)
def test_a_coordinate_that_a_handle_sends_back_is_exact(handle_axes, expected):
    points = np.random.default_rng(0).normal(size=(2, 60))
    decoded = read_arrays(encode_scatter(*points, handle_axes))
    assert (points == decoded).all(axis=1).tolist() == expected


def test_only_changed_arrays_are_sent_and_only_once():
    x, y, moved = np.random.default_rng(0).normal(size=(3, 500))
    encoder = FrameEncoder()
    encoder.encode_frame(HEADER, {"a": create_scatter(x, y), "b": create_scatter(x, y), "c": create_scatter(y, x)})
    items = {"a": create_scatter(x, moved), "b": create_scatter(x, moved.copy()), "c": create_scatter(y, x)}
    frame = encoder.encode_frame(HEADER, items)
    assert read_header(frame)["paths"] == [["a", "data", 0, "y"], ["b", "data", 0, "y"]]
    np.testing.assert_allclose(read_arrays(frame), [moved], rtol=0, atol=1e-6)
    assert len(frame) < 0.6 * moved.nbytes
    assert read_header(encoder.encode_frame(HEADER, items)) == {"id": 1}


def test_only_the_changed_slot_is_sent_with_its_unrounded_value():
    encoder, undefined = FrameEncoder(), Readout("undefined", float("nan"), "no data")
    for value in (0.1, 0.1 + 1e-15):
        frame = encoder.encode_frame(HEADER, {"t": create_text("@a @b", a=Readout("0.1", value), b=undefined)})
    assert read_header(frame)["paths"] == [["t", "slots", "a", "value"]]
    assert np.frombuffer(frame[-8:], "<f8")[0] == value


def test_a_description_is_plain_text():
    r = Readout("0.50", 0.5)
    assert read_header(encode_scatter([0], [0], None, t"r is {r}."))["changes"][1]["description"] == "r is 0.50."


def test_a_long_drag_reuses_array_indices():
    encoder, rng = FrameEncoder(), np.random.default_rng(0)
    frames = [encoder.encode_frame(HEADER, {"a": create_scatter(*rng.normal(size=(2, 9)))}) for _ in range(50)]
    assert {index for frame in frames for index, _, _ in read_header(frame)["arrays"]} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("action", "compute_value"),
    [
        ("correlation", lambda phase: round(0.95 * math.sin(phase), 2)),
        ("noise", lambda phase: round(0.8 + 0.7 * math.sin(phase), 2)),
        ("slope", lambda phase: round(1.4 * math.sin(phase), 2)),
        ("move", lambda phase: [3, 1 + math.sin(phase), 2 + math.cos(phase)]),
    ],
)
def test_a_60_point_drag_frame_averages_at_most_2_kb(action, compute_value):
    """The mean is over a two-second drag, and includes the connection's first frame, which is complete."""
    connection = Connection(LESSONS, Session())
    fields = {"lesson": "explore", "query": "n=60", "action": action, "sections": ("stage",)}
    requests = [DragRequest(id=index, value=compute_value(index / 9), **fields) for index in range(120)]
    frames = [connection.process_request(request) for request in requests]
    assert all(read_header(frame).keys() & {"notice", "arrays"} == {"arrays"} for frame in frames[:10])
    assert np.mean([len(frame) for frame in frames]) <= 2000
