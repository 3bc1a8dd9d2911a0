"""The one list of lessons, for the navigation, the server, the tests and the benchmarks."""

from collections.abc import Mapping
from typing import Any

from ..components.lesson import Lesson
from . import correlation, data, explore, guess, inference, least_squares, multiple_regression, overfitting, r_squared

_IN_NAVIGATION_ORDER: list[Lesson[Any]] = [
    explore.LESSON,
    data.LESSON,
    correlation.LESSON,
    least_squares.LESSON,
    r_squared.LESSON,
    multiple_regression.LESSON,
    inference.LESSON,
    overfitting.LESSON,
    guess.LESSON,
]

LESSONS: Mapping[str, Lesson[Any]] = {lesson.name: lesson for lesson in _IN_NAVIGATION_ORDER}
"""Lessons by name. The first is the default page."""
