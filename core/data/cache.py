"""A cache that is owned by one object, so that data derived from an upload are freed with the upload."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, cast


class LRUCache:
    """A thread-safe cache of at most `max_size` entries that evicts the least recently used one."""

    def __init__(self, max_size: int) -> None:
        self._max_size = max_size
        self._entries: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = Lock()

    def get_or_create[T](self, key: Hashable, create: Callable[[], T]) -> T:
        """Return the entry for `key`, storing the result of `create()` on a miss. Exceptions are not cached."""
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return cast(T, self._entries[key])
        value = create()  # Outside the lock: `create` may be slow, and may use this cache.
        with self._lock:
            self._entries[key] = value
            if len(self._entries) > self._max_size:
                self._entries.popitem(last=False)
        return value
