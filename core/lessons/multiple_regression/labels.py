"""Labels for columns, levels and terms. Truncated labels stay distinct and carry their full text."""

import re

from ...framework.axes import Axis, Range, create_axis
from ...framework.numbers import format_count
from ...framework.phrases import Abbreviation, Cell, Part, Phrase, abbreviate_names, create_cell, get_plain_text
from ...strings import truncate_text
from .study import Study, Term

type Label = str | Abbreviation

_QUOTATION_OR_COUNT = re.compile(r"(“[^”]*”)|(\d+(?:,\d{3})*)")


def get_column_label(study: Study, name: str, max_length: int = 20) -> Label:
    return abbreviate_names(tuple(study.variables), max_length)[name]


def get_level_label(study: Study, name: str, level: str, max_length: int = 16) -> Label:
    return abbreviate_names(study.levels[name], max_length)[level]


def get_term_label(study: Study, term: Term, max_length: int = 24) -> Label:
    """Return a label such as "species: Gentoo". Its parts are truncated separately, so a level can add 6 characters."""
    name, level = term
    if level is None:
        return get_column_label(study, name, max_length)
    longest_level = max(map(len, study.levels[name]))
    name_text = get_plain_text(get_column_label(study, name, max(max_length + 4 - longest_level, max_length // 2)))
    level_text = get_plain_text(get_level_label(study, name, level, max_length + 4 - len(name_text)))
    text, full_text = f"{name_text}: {level_text}", f"{name}: {level}"
    return text if text == full_text else Abbreviation(text, full_text)


def get_axis_title(study: Study, name: str, max_length: int = 24) -> Cell:
    label, unit = get_column_label(study, name, max_length), study.variables[name].unit
    return create_cell(t"{label} ({truncate_text(unit, 20)})") if unit else label


def create_column_axis(study: Study, name: str, span: Range) -> Axis:
    """Return the titled axis of the column `name`. A category has a tick for each level, or for up to eight."""
    title = get_plain_text(get_axis_title(study, name, 32))
    if not (levels := study.levels.get(name)):
        return create_axis(title, span, is_date=study.variables[name].is_date)
    ticks = [(float(code), get_plain_text(get_level_label(study, name, level))) for code, level in enumerate(levels)]
    return create_axis(title, span, tuple(ticks[:: (len(levels) + 7) // 8]))


def get_response_unit(study: Study) -> str:
    variable = study.variables[study.y_name]
    return "days" if variable.is_date else variable.unit


def convert_counts_to_readouts(message: str) -> Phrase:
    """Return an error `message` with each whole number outside quotation marks as a Readout."""
    parts: list[Part] = [*_QUOTATION_OR_COUNT.split(message)]  # text, quotation, count, text, ...
    parts[2::3] = [format_count(int(str(count).replace(",", ""))) if count else "" for count in parts[2::3]]
    return Phrase(tuple(filter(None, parts)))
