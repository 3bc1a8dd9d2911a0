"""Plurals, quoting and truncation of user text. Every layer formats its messages with these."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

ELLIPSIS = "…"
_WORD_START = re.compile(r"(?<=[\s_])[^\s_]")
_WORD_END = re.compile(r"(?<=[^\s_,:;])[,:;]?[\s_]")
_CLAUSE_ENDS = tuple(",:;?–-")


def pluralize(noun: str, count: int) -> str:
    """Return `noun` with an "s" appended unless `count` is 1."""
    return noun if count == 1 else f"{noun}s"


def format_quantity(count: int, noun: str) -> str:
    """Return `count` and `noun` as text, such as "1 row" or "1,200 rows"."""
    return f"{count:,} {pluralize(noun, count)}"


def truncate_text(text: str, max_length: int = 28) -> str:
    """Return `text` cut to `max_length` characters, the ellipsis included."""
    return text if len(text) <= max_length else text[: max_length - 1].rstrip() + ELLIPSIS


def quote_text(text: str, max_length: int = 41) -> str:
    """Return user `text` in quotation marks for a message, on one line and truncated to `max_length` characters."""
    words = text.split(maxsplit=max_length)[:max_length]  # These already exceed `max_length` if any are dropped.
    return f"“{truncate_text(' '.join(words), max_length)}”"


def join_quoted(names: Sequence[str]) -> str:
    """Return non-empty `names` as “a”, “b” and “c”. Truncated names stay distinct."""
    labels = truncate_distinct(names, 41)
    *leading, last = (f"“{labels[name]}”" for name in names)
    return f"{', '.join(leading)} and {last}" if leading else last


def truncate_distinct(names: Iterable[str], max_length: int = 28) -> dict[str, str]:
    """Map each of `names` to a label of at most `max_length` characters that no other name maps to.

    A long name that shares a prefix with another keeps the part where the two first differ. Cuts fall between words
    where possible. Labels that would still be equal get an ordinal suffix.
    """
    prefix_lengths = dict.fromkeys(names, 0)
    for pair in itertools.pairwise(sorted(prefix_lengths)):
        shared_length = next((i for i, (a, b) in enumerate(zip(*pair, strict=False)) if a != b), len(pair[0]))
        for name in pair:
            prefix_lengths[name] = max(prefix_lengths[name], shared_length)
    labels = {name: _truncate_after_prefix(name, length, max_length) for name, length in prefix_lengths.items()}

    label_counts = Counter(labels.values())
    used_labels = set(label_counts)
    for ordinal, (name, label) in enumerate(labels.items(), start=1):
        if label_counts[label] > 1 and label != name:
            # Another name may already end in this ordinal.
            suffixes = (f" [{number}]" for number in itertools.count(ordinal))
            candidates = (truncate_text(label, max_length - len(suffix)) + suffix for suffix in suffixes)
            labels[name] = next(candidate for candidate in candidates if candidate not in used_labels)
            used_labels.add(labels[name])
    return labels


def _truncate_words(text: str, max_length: int, prefix_length: int) -> str:
    """Truncate `text` after a word, if that keeps half of `max_length` and more than `prefix_length` characters."""
    if len(text) <= max_length:
        return text
    end = max(
        (match.start() for match in _WORD_END.finditer(text[: max_length + 1]) if match.start() < max_length), default=0
    )
    return text[:end] + ELLIPSIS if end > prefix_length and end >= max_length // 2 else truncate_text(text, max_length)


def _truncate_after_prefix(name: str, prefix_length: int, max_length: int) -> str:
    """Elide the first `prefix_length` characters of `name` if they would fill over half of the label."""
    if len(name) <= max_length or prefix_length <= max_length // 2:
        return _truncate_words(name, max_length, prefix_length)
    tail_length = max_length - len(ELLIPSIS)
    word_starts = [match.start() for match in _WORD_START.finditer(name[: prefix_length + 1])]
    if word_starts and prefix_length - word_starts[-1] < tail_length - 1:
        # Start at the word that differs, and add the preceding words of its clause while the whole tail fits.
        start = word_starts.pop()
        while word_starts and len(name) - word_starts[-1] <= tail_length:
            if name[:start].rstrip().endswith(_CLAUSE_ENDS):
                break
            start = word_starts.pop()
    else:
        start = min(prefix_length - tail_length // 2, len(name) - tail_length)
    return ELLIPSIS + _truncate_words(name[start:], tail_length, prefix_length - start)
