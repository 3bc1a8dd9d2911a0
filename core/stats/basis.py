"""The centred, scaled columns that are fitted, and the conversion of their weights to the user's coefficients."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from .arrays import Floats, get_max_exponent, scale_array, scale_float
from .design import Design, Term
from .moments import CentredColumn, centre_column


class Basis(NamedTuple):
    """Each variable as u = x / 2^exponent - origin, and each term as the column z = u^power - mean.

    The lists have one entry per term. y is centred and scaled likewise. Without an intercept nothing is
    centred. A coefficient of z is called a weight.
    """

    design: Design
    y: CentredColumn
    columns: list[Floats]
    ss: list[float]
    exponents: list[int]
    origins: list[float]
    means: list[float]
    rounding_errors: list[float]

    def transform_variables(self, variables: list[Floats]) -> list[Floats]:
        """Return each term's z for new rows, given one array of shape (m,) per variable."""
        return [
            (scale_array(variables[term.variable], -exponent) - origin) ** term.power - mean
            for term, exponent, origin, mean in zip(
                self.design.terms, self.exponents, self.origins, self.means, strict=True
            )
        ]

    def expand_coefficients[Number: (float, Decimal, Floats)](
        self, constant: Number, weights: Sequence[Number], origins: Sequence[Any]
    ) -> list[Number]:
        """Expand `constant` + Σ weight × u^power into the coefficients of the powers of x / 2^exponent."""
        if not self.design.intercept:
            return list(weights)
        result = list(weights)
        result.insert(0, constant)
        for j, (term, origin) in enumerate(zip(self.design.terms, origins, strict=True), 1):
            part = weights[j - 1]
            for power in range(term.power - 1, -1, -1):
                part = part * -origin
                i = j - term.power + power if power else 0
                result[i] = result[i] + (math.comb(term.power, power) * part if power else part)
        return result

    def get_unit_exponents(self) -> list[int]:
        """Return, for each coefficient, the binary exponent that converts it from scaled units to the user's."""
        y_exponent = self.y.exponent
        terms = [y_exponent - term.power * e for term, e in zip(self.design.terms, self.exponents, strict=True)]
        return [y_exponent, *terms] if self.design.intercept else terms

    def convert_to_user_units(self, scaled: Sequence[float]) -> Floats:
        """Convert `scaled` coefficients, or their standard errors, to the user's units."""
        if self.y.exponent or any(self.exponents):
            scaled = list(map(scale_float, scaled, self.get_unit_exponents(), strict=True))
        return np.array(scaled)


def create_basis(design: Design) -> Basis:
    """Centre and scale every term of `design`.

    Raises:
        InputError: A variable is constant, or its powers would overflow.
    """
    if len(design.terms) == 1:
        x = _centre_variable(design, design.terms[0])
        y = centre_column(design.y, design.intercept)
        return Basis(design, y, [x.deviations], [x.ss], [x.exponent], [x.origin], [x.shift], [x.rounding_error])

    basis = Basis(design, centre_column(design.y, design.intercept), [], [], [], [], [], [])
    degrees = {term.variable: term.power for term in design.terms}
    for term in design.terms:
        if term.power == 1:
            x = _centre_variable(design, term)
            column, exponent, origin = x, x.exponent, x.origin
            if degrees[term.variable] > 1:
                # With |u| below 1, no power overflows.
                exponent += get_max_exponent(x.deviations)
                origin = scale_float(origin, x.exponent - exponent)
                if abs(origin) > 1e120 ** (1 / degrees[term.variable]):
                    raise InputError(
                        f"“{term.name}” lies too far from 0 for a polynomial of degree {degrees[term.variable]}. "
                        "Lower the degree, or subtract the smallest value from all."
                    )
                powered = u = scale_array(design.variables[term.variable], -exponent) - origin
        else:
            powered = powered * u
        mean = x.shift
        if degrees[term.variable] > 1:
            column = centre_column(powered, design.intercept)
            mean = column.origin + column.shift
        basis.columns.append(column.deviations)
        basis.ss.append(column.ss)
        basis.exponents.append(exponent)
        basis.origins.append(origin)
        basis.means.append(mean)
        basis.rounding_errors.append(term.power * x.rounding_error)
    return basis


def _centre_variable(design: Design, term: Term) -> CentredColumn:
    x = centre_column(design.variables[term.variable], design.intercept)
    if x.ss:
        return x
    name = "x" if term.name == "x" else f"“{term.name}”"
    state = "equal" if design.intercept else "0"
    if len(design.variables) == 1:
        raise InputError(f"There is no line, since all x are {state}." + (f" Here x is {name}." * (name != "x")))
    raise InputError(f"All values of {name} are {state}, so its effect cannot be measured. Leave it out.")
