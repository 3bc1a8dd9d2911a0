"""Seeded property tests for plurals, quoting and truncation."""

import random

import pytest

from core.strings import ELLIPSIS, format_quantity, join_quoted, quote_text, truncate_distinct, truncate_text

WORDS = ["How", "satisfied", "are you", "with", "a", "b", "é", "_", " ", "\n", "x" * 30, ELLIPSIS, "[1]", "[2]", "日本"]


def generate_names(rng):
    """Return names with long common prefixes and suffixes, as survey questions have."""

    def generate_phrase(max_words):
        return " ".join(rng.choices(WORDS, k=rng.randint(0, max_words)))

    prefixes, suffix = [generate_phrase(12), generate_phrase(12)], generate_phrase(8)
    return [rng.choice(prefixes) + generate_phrase(3) + suffix for _ in range(rng.randint(1, 15))]


def test_quantities():
    assert [format_quantity(count, "row") for count in (0, 1, 1200)] == ["0 rows", "1 row", "1,200 rows"]


@pytest.mark.parametrize("seed", range(10))
def test_truncated_text_is_a_bounded_prefix(seed):
    rng = random.Random(seed)
    for text in generate_names(rng):
        max_length = rng.randint(1, 60)
        label = truncate_text(text, max_length)
        assert len(label) <= max_length
        assert label == text if len(text) <= max_length else label.endswith(ELLIPSIS) and text.startswith(label[:-1])


@pytest.mark.parametrize("seed", range(10))
def test_quoted_text_is_one_bounded_line(seed):
    for text in generate_names(random.Random(seed)):
        quoted = quote_text(text, 20)
        assert quoted[0] + quoted[-1] == "“”" and len(quoted) <= 22 and "\n" not in quoted


def test_quoted_text_survives_long_whitespace():
    assert quote_text("a" + " " * 300 + "b") == "“a b”"


@pytest.mark.parametrize("seed", range(10))
def test_labels_are_distinct_and_bounded(seed):
    rng = random.Random(seed)
    for _ in range(100):
        names, max_length = generate_names(rng), rng.randint(8, 45)
        # A name may also equal the label that another name would get.
        names += rng.choices(list(truncate_distinct(names, max_length).values()), k=rng.randint(0, 2))
        labels = truncate_distinct(names, max_length)
        assert list(labels) == list(dict.fromkeys(names))
        assert len(set(labels.values())) == len(labels)
        assert all(len(label) <= max_length for label in labels.values())
        assert all(labels[name] == name for name in names if len(name) <= max_length)


def test_labels_keep_the_word_that_differs():
    words = ["Bachelor", "Master", "Doctoral"]
    labels = truncate_distinct([f"Highest education completed: {word} degree" for word in words], 22)
    assert all(word in label for word, label in zip(words, labels.values(), strict=True))


def test_labels_drop_a_shared_prefix_and_end_on_a_whole_word():
    levels = [f"Highest education completed: {word} degree" for word in ("associate", "bachelor", "master")]
    assert [*truncate_distinct(levels, 16).values()] == ["…associate…", "…bachelor degree", "…master degree"]
    assert [*truncate_distinct(levels, 30).values()] == ["…associate degree", "…bachelor degree", "…master degree"]
    assert [*truncate_distinct(["What is the highest level?"], 18).values()] == ["What is the…"]


def test_joined_names():
    assert [join_quoted(list("abc"[:count])) for count in (1, 2, 3)] == ["“a”", "“a” and “b”", "“a”, “b” and “c”"]
    first, second = join_quoted(["x" * 60 + "a", "x" * 60 + "b"]).split(" and ")
    assert first != second
