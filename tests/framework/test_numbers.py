import math

import numpy as np
import pytest

from core.framework.numbers import (
    format_comparison,
    format_date,
    format_number,
    format_observations,
    format_p_value,
    format_percent,
    format_ratio,
    format_sum,
    format_total,
    split_sign,
)
from tests.rounding import is_correctly_rounded, parse_number


def get_texts(readouts):
    return [readout.text for readout in readouts]


@pytest.mark.parametrize(
    ("readout", "expected"),
    [
        (format_number(0.00105), "0.00105"),
        (format_number(0.00004, 1), "0.00004"),
        (format_number(0.00004, 1, min_digits=2), "0.000040"),
        (format_number(6e-18, 1), "0.00"),
        (format_number(-0.0, 1), "0.00"),
        (format_number(-0.001, 1), "−0.001"),
        (format_number(3.9324, 4.9), "3.93"),
        (format_number(2.675, 1), "2.68"),
        (format_number(-0.125, 1), "−0.13"),
        (format_number(123456.7, 2000), "123,457"),
        (format_number(1.6134e10), "1.61×10¹⁰"),
        (format_number(-2.5e-9), "−2.50×10⁻⁹"),
        (format_number(1e9 + 0.25, 1), "1,000,000,000.25"),
        (format_number(math.nan, reason="all x are equal"), "undefined"),
        (format_ratio(0.99996), "0.999960"),
        (format_ratio(0.9988), "0.9988"),
        (format_ratio(-1.0), "−1.000"),
        (format_percent(0.9998), "99.98%"),
        (format_percent(0.0002), "0.02%"),
        (format_percent(1 - 1e-16), "100%"),
        (format_p_value(1.49e-12), "1.5×10⁻¹²"),
        (format_p_value(0.0004), "0.00040"),
        (format_p_value(0.291), "0.291"),
        (format_p_value(0.04996), "0.04996"),
        (format_p_value(0.0), "< 10⁻³⁰⁰"),
        (format_date(19724), "2024-01-02"),
        (format_date(19724.5, span=1), "2024-01-02 12:00"),
        (format_date(19724.5 + 50 / 86_400, span=1), "2024-01-02 12:01"),
    ],
)
def test_formats(readout, expected):
    assert readout.text == expected


def test_a_negative_term_gives_its_sign_to_the_operator():
    sign, magnitude = split_sign(format_number(-0.03, 1))
    assert (sign, magnitude.text, magnitude.value) == ("−", "0.03", -0.03)


def test_observations_read_as_entered():
    values = [199.4, 52, -0.000125, 1e9 + 0.25, 0, 1.5e-9, 2020]
    expected = ["199.4", "52", "−0.000125", "1,000,000,000.25", "0", "1.5×10⁻⁹", "2020"]
    assert get_texts(format_observations(values, scale=1000)) == expected
    assert get_texts(format_observations([0.1 + 0.2, 1], scale=1)) == ["0.30", "1.00"]


def test_values_that_differ_read_differently():
    assert get_texts(format_comparison(0.929, 0.837, scale=8366)) == ["0.929", "0.837"]
    assert get_texts(format_comparison(30.093, 30.09, scale=59)) == ["30.093", "30.090"]
    assert get_texts(format_comparison(30.09, 30.09 + 1e-14, scale=59)) == ["30.1", "30.1"]


def test_a_sum_is_marked_only_where_rounding_makes_its_terms_miss():
    marked = format_sum(10.08, 4.04, 6.04)
    assert (marked.total.text, get_texts(marked.terms), marked.mark) == ("10.1", ["4.0", "6.0"], "rounded")
    assert format_sum(10.0, 4.0, 6.0).mark == ""
    assert format_sum(10.0, 4.0, 5.9).mark == ""  # a false identity is not put down to rounding


def test_a_small_term_keeps_two_digits():
    assert get_texts(format_sum(8366.0, 8365.163, 0.837, scale=8366).terms) == ["8365.16", "0.84"]
    assert get_texts(format_sum(8366.0, 8366 - 8.37e-6, 8.37e-6, scale=8366).terms) == ["8366", "8.4×10⁻⁶"]


def test_every_format_rounds_correctly_at_any_magnitude():
    rng = np.random.default_rng(0)
    for _ in range(3000):
        scale = 10 ** rng.uniform(-25, 25)
        terms = scale * rng.uniform(-0.2, 1, 3) * 10.0 ** -rng.choice([0, 0, 0, 2, 5, 9, 14], 3)
        result = format_sum(terms.sum(), *terms, scale=scale * rng.uniform(0.3, 3))
        fraction = rng.choice([rng.uniform(), 10 ** -rng.uniform(0, 20), 1 - 10 ** -rng.uniform(0, 16)])
        readouts = [result.total, *result.terms, *format_comparison(*terms, scale=scale)]
        readouts += [format_number(term, scale, min_digits=int(rng.integers(1, 4))) for term in terms]
        readouts += [format_ratio(fraction), format_percent(fraction), format_p_value(fraction)]
        assert [readout for readout in readouts if not is_correctly_rounded(readout)] == []
        is_exact = parse_number(result.total.text)[0] == sum(parse_number(term.text)[0] for term in result.terms)
        assert result.is_rounded != is_exact


@pytest.mark.parametrize(
    ("values", "expected"), [([199.4, 1000, 0.25], "1199.65"), ([0, 1.5e-9, 2e-9], "3.5×10⁻⁹"), ([0, 0], "0")]
)
def test_the_total_of_observations_is_exact(values, expected):
    result = format_total(sum(values), format_observations(values, 1))
    assert (result.total.text, result.is_rounded) == (expected, False)


def test_the_total_of_rounded_terms_is_marked():
    result = format_total(1.0, [format_number(1 / 3, 1)] * 3)
    assert (result.total.text, result.mark) == ("1.00", "rounded")


def test_compared_values_differ_by_more_than_a_trailing_zero():
    low, high = format_comparison(0.00009996, 0.0001, scale=0.1, min_digits=2)
    assert float(low.text) < float(high.text)
