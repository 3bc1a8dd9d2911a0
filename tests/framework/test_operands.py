import math

import pytest

from core.framework.numbers import Readout, format_number, format_ratio, format_sum, format_undefined, get_decimals
from core.framework.operands import format_operand, format_ratio_operand


@pytest.mark.parametrize(("text", "expected"), [("−0.250", 3), ("12,345", 0), ("1.61×10¹⁰", -8), ("2.0×10⁻⁷", 8)])
def test_decimals_are_those_of_the_last_digit(text, expected):
    assert get_decimals(Readout(text, 1.0)) == expected


@pytest.mark.parametrize(("sensitivity", "expected"), [(0, "3.142"), (1, "3.142"), (2000, "3.141593")])
def test_an_operand_gains_digits_with_its_sensitivity(sensitivity, expected):
    assert format_operand(math.pi, 1, format_number(2.0), sensitivity).text == expected


def test_an_undefined_result_needs_no_extra_digits():
    assert format_operand(math.pi, 1, format_undefined("no line"), math.nan).text == "3.142"


@pytest.mark.parametrize(("r", "expected"), [(0.7, "0.700"), (0.9999, "0.99990")])
def test_r_has_the_decimals_of_its_square(r, expected):
    assert format_ratio_operand(r, format_ratio(r * r), 2 * r).text == expected


def test_only_floating_point_error_is_snapped_to_a_tie():
    assert format_ratio(0.5624999999999999) == format_ratio(0.5625)
    assert format_sum(1.0, 0.5624999999999999, 0.4375, digits=4).terms[0].text == "0.563"
    assert format_ratio(0.562499999).text == "0.562"
