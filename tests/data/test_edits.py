"""Edits change the points and carry their groups and table rows."""

import numpy as np
import pytest

from core import InputError
from core.data.edits import Edit, apply_edits
from core.data.generator import generate_points
from core.data.point_model import create_point_model

MODEL = create_point_model(
    np.array([1.0, 2, 3]), np.array([2.0, 1, 5]), np.array([0, 1, 0]), ("a", "b"), np.array([0, 4, 7])
)


def test_edits_carry_groups_and_row_indices():
    edits = (Edit("a", 1, 8, 9, None, None), Edit("d", 0, 0, 0, None, None), Edit("m", 1, 4, 6, None, None))
    edited = apply_edits(MODEL, edits)
    assert (edited.x.tolist(), edited.observed_y.tolist()) == ([2, 4, 8], [1, 6, 9])
    assert (edited.group_codes.tolist(), edited.row_indices.tolist()) == ([1, 0, 1], [4, 7, -1])
    assert (MODEL.x.tolist(), MODEL.row_indices.tolist()) == ([1, 2, 3], [0, 4, 7])
    assert apply_edits(MODEL, edits) is edited


def test_an_edit_uses_its_slider_values():
    model = generate_points(10, 1, "line", True, 0.0, 0.0)
    edited = apply_edits(model, (Edit("a", 0, 1, 1, 2.0, 0.0),))
    assert edited.observed_y[:10] == pytest.approx(2 * model.x)
    assert edited.row_indices is None


@pytest.mark.parametrize(("indices", "message"), [([3], "no point 4"), ([-1], "no point 0"), ([0, 0], "two points")])
def test_invalid_deletions_raise(indices, message):
    with pytest.raises(InputError, match=message):
        apply_edits(MODEL, tuple(Edit("d", index, 0, 0, None, None) for index in indices))
