"""The marks that Correlation's sections share."""

import numpy as np

from ...components.sample import Sample
from ...components.sample_marks import create_point_markers
from ...framework.marks import Trace, create_path, create_rectangles
from ...framework.palette import MUTED, NEGATIVE, POSITIVE, YOURS
from ...stats.arrays import Floats, Indices
from ...stats.products import DeviationProducts


def create_mean_lines(sample: Sample, products: DeviationProducts, name: str = "") -> Trace:
    (left, right), (bottom, top) = sample.view
    x, y = products.x.mean, products.y.mean
    return create_path([x, x, np.nan, left, right], [bottom, top, np.nan, y, y], MUTED, name, width=1.5, dash="dash")


def create_product_rectangles(
    products: DeviationProducts, indices: Indices, opacity: float, outline_width: float
) -> list[Trace]:
    """Return the rectangles from the means to the points at `indices`: one trace of positive area, one of negative."""
    x, y, areas = products.x, products.y, products.values[indices]
    return [
        create_rectangles(
            x.mean, y.mean, x.values[subset], y.values[subset], colour, opacity=opacity, outline_width=outline_width
        )
        for subset, colour in ((indices[areas > 0], POSITIVE), (indices[areas < 0], NEGATIVE))
    ]


def create_selection_outline(products: DeviationProducts, index: int) -> Trace:
    x, y = products.x, products.y
    return create_rectangles(x.mean, y.mean, x.values[index], y.values[index], YOURS, opacity=0, outline_width=3)


def create_transformed_markers(sample: Sample, x: Floats, y: Floats) -> list[Trace]:
    """Return the drawn points at `x` and `y`, without tooltips, which would show the untransformed values."""
    return [trace | {"meta": {}} for trace in create_point_markers(sample, x, y)]
