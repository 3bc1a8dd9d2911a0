"""The server's copies of users' datasets. The browser has the originals, so any copy may be evicted."""

import copy
import ctypes
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field

import pyarrow

from ..data.dataset import Dataset
from ..data.file import File
from ..errors import InputError
from ..runtime.catalog import DatasetEntry

MAX_CACHE_BYTES = 2 * 1024**3  # for all users together
_OVERHEAD_BYTES = 32 * 1024  # of each entry's objects, which also bounds the number of entries


@dataclass(eq=False)
class CachedDataset:
    revision: str
    content_id: str  # changes with the bytes only
    digest: str  # of the bytes
    file: File
    dataset: Dataset | None  # None if `file.problem` is set
    fingerprint: str = ""
    session_tokens: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.size_bytes = _OVERHEAD_BYTES + self.file.size + (self.dataset.size_bytes if self.dataset else 0)


class DatasetCache:
    """A thread-safe LRU cache of at most `max_bytes`, with one revision for each dataset id.

    An entry is also removed when every session that has used it has expired.
    """

    def __init__(self, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self.max_bytes = max_bytes
        self._entries: OrderedDict[str, CachedDataset] = OrderedDict()
        self._lock = threading.Lock()

    def find_entry(self, token: str, dataset_id: str) -> CachedDataset | None:
        """Return the cached revision of `dataset_id`, and record its use by the session `token`."""
        with self._lock:
            if cached := self._entries.get(dataset_id):
                self._entries.move_to_end(dataset_id)
                cached.session_tokens.add(token)
            return cached

    def find_dataset(self, token: str, entry: DatasetEntry) -> Dataset | None:
        """The `DatasetLoader` of the session `token`."""
        cached = self.find_entry(token, entry.id)
        if not (cached and cached.revision == entry.revision and (dataset := cached.dataset)):
            return None
        if (dataset.title, dataset.fingerprint) != (entry.name, entry.file_keys[0]):
            dataset = copy.copy(dataset)  # shares the columns and the derived arrays
            dataset.title, dataset.fingerprint = entry.name, entry.file_keys[0]
            cached.dataset = dataset
        return dataset

    def store_entry(self, token: str, dataset_id: str, cached: CachedDataset) -> None:
        """Store `cached`, and evict the least recently used entries. Raises InputError if it exceeds `max_bytes`."""
        if cached.size_bytes > self.max_bytes:
            raise InputError("This table is too large for the server's memory. Keep only the columns that you need.")
        with self._lock:
            previous = self._entries.pop(dataset_id, None)
            cached.session_tokens |= {token, *(previous.session_tokens if previous else ())}
            self._entries[dataset_id] = cached
            total_bytes = sum(entry.size_bytes for entry in self._entries.values())
            while total_bytes > self.max_bytes:
                total_bytes -= self._entries.popitem(last=False)[1].size_bytes

    def remove_entries(self, dataset_ids: Iterable[str]) -> None:
        with self._lock:
            removed_count = sum(self._entries.pop(dataset_id, None) is not None for dataset_id in dataset_ids)
        if removed_count:
            _release_free_memory()

    def release_sessions(self, tokens: Iterable[str]) -> None:
        """Remove the entries that only the sessions `tokens` have used."""
        self.remove_entries(self._remove_tokens(set(tokens)))

    def _remove_tokens(self, tokens: set[str]) -> list[str]:
        with self._lock:
            for cached in self._entries.values():
                cached.session_tokens -= tokens
            return [dataset_id for dataset_id, cached in self._entries.items() if not cached.session_tokens]


def _release_free_memory() -> None:
    """Return freed memory to the operating system. Arrow's allocator and glibc's both keep it otherwise."""
    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)


DATASETS = DatasetCache()
