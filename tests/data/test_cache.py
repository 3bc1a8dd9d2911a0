"""Eviction order and re-entrancy of `LRUCache`."""

from core.data.cache import LRUCache


def test_the_least_recently_used_entry_is_evicted():
    cache, misses = LRUCache(2), []
    for key in "abacab":
        cache.get_or_create(key, lambda key=key: misses.append(key))
    assert misses == list("abcb")


def test_create_may_use_the_same_cache():
    cache = LRUCache(2)
    assert cache.get_or_create("outer", lambda: cache.get_or_create("inner", lambda: 1) + 1) == 2
