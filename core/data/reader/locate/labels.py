"""Labels that suggest a summary row. A label never excludes a row without arithmetic or positional evidence."""

import re
from dataclasses import dataclass
from typing import Literal

type Statistic = Literal["sum", "mean", "median", "sd", "variance", "min", "max", "range", "count", "bound"]

_KEYWORDS: dict[Statistic, str] = {
    "sum": "total,totals,grand total,subtotal,sum,summe,gesamt,insgesamt,totaal,totale,somme,suma,σ,∑",
    "mean": "mean,means,average,averages,avg,mittelwert,durchschnitt,moyenne,promedio,média,gemiddelde",
    "median": "median",
    "sd": "sd,stdev,std,std dev,st dev,standard deviation",
    "variance": "variance",
    "min": "minimum,lowest",
    "max": "maximum,highest",
}
# A person, a category or a thing may also have one of these names.
_AMBIGUOUS_KEYWORDS: dict[Statistic, str] = {
    "sum": "all,overall",
    "mean": "media,all,overall,class",
    "min": "min,low,worst,best,bottom",
    "max": "max,high,best,worst,top",
    "range": "range",
    "count": "count,n",
    "bound": "max",
}
_MARKS = r"(?:marks?|points?|pts|score)"
_BOUND = re.compile(rf"out of|(?:max|maximum|full|possible|total possible) {_MARKS}|{_MARKS} (?:possible|available)")
_PHRASE = re.compile(
    r"\b(?:(?P<sum>(?:sub)?totals?|sum)|(?P<mean>averages?|means?|avg)|(?P<max>highest)|(?P<min>lowest))\b"
)


@dataclass(frozen=True)
class Label:
    statistics: tuple[Statistic, ...]
    is_ambiguous: bool = False


def _create_labels(keywords: dict[Statistic, str], is_ambiguous: bool) -> dict[str, Label]:
    statistics: dict[str, tuple[Statistic, ...]] = {}
    for statistic, words in keywords.items():
        for word in words.split(","):
            statistics[word] = (*statistics.get(word, ()), statistic)
    return {word: Label(values, is_ambiguous) for word, values in statistics.items()}


_LABELS = _create_labels(_KEYWORDS, False) | _create_labels(_AMBIGUOUS_KEYWORDS, True)
_LABELS["maximum"] = Label(("max", "bound"))
# The exact spellings to search whole columns for.
SEARCHED_SPELLINGS = sorted(
    {
        spelling + suffix
        for statistic in ("sum", "mean")
        for word in _KEYWORDS[statistic].split(",")
        for spelling in (word, word.title(), word.capitalize(), word.upper())
        for suffix in ("", ":")
    }
)


def parse_label(cell: str) -> Label | None:
    """Return what `cell` suggests. A phrase is ambiguous unless it ends in its keyword, as "Class avg" does."""
    text = re.sub(r"\s*\(.*\)$", "", cell[:80].strip(" :*.").lower()).replace(".", "")
    if text in _LABELS:
        return _LABELS[text]
    if _BOUND.fullmatch(text):
        return Label(("bound", "max"))
    match = _PHRASE.search(text)
    if not match:
        return None
    is_qualified = match.end() == len(text) and not text.startswith(("above", "below", "high", "low"))
    return Label(_LABELS[match.lastgroup or ""].statistics[:1], is_ambiguous=not is_qualified)
