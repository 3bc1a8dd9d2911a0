"""The list of datasets that a browser stores. The host holds only a cache of their contents."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from ..data.dataset import Dataset

FINGERPRINT_LENGTH = 6

type Identifier = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
"""128 random bits that the browser generates."""
type DatasetName = Annotated[str, Meta(max_length=300)]


class DatasetEntry(Struct, frozen=True):
    id: Identifier  # secret: it gives access to the host's copy
    revision: Identifier  # changes with the bytes and the read options
    name: DatasetName
    file_keys: Annotated[tuple[Annotated[str, Meta(max_length=16)], ...], Meta(min_length=1)]
    """Each value that the link field `file` has had, newest first: a fingerprint, with a suffix if it was taken."""
    problem: str = ""  # why the current revision is unusable
    columns: str = ""  # the columns that the user chose in place of the defaults, as a query


type DatasetLoader = Callable[[DatasetEntry], Dataset | None]
"""Returns the entry's revision, with its name as title and its newest key as fingerprint, or None on a cache miss."""


class DatasetNotLoadedError(Exception):
    """The browser has the dataset `dataset_id`, and must send it to the host."""

    def __init__(self, dataset_id: str) -> None:
        super().__init__()
        self.dataset_id = dataset_id


class Catalog:
    """`names` has the name of each usable dataset in `entries`, by its newest file key."""

    def __init__(self, entries: Sequence[DatasetEntry], load_dataset: DatasetLoader) -> None:
        self.names = {entry.file_keys[0]: entry.name for entry in entries if not entry.problem}
        self._entries = entries
        self._load_dataset = load_dataset

    def find_entry(self, file_key: str) -> DatasetEntry | None:
        """Return the dataset that has or had `file_key`. Failing that, return one with the same fingerprint."""
        if exact := next((entry for entry in self._entries if file_key in entry.file_keys), None):
            return exact
        return next((entry for entry in self._entries if is_same_fingerprint(entry.file_keys[0], file_key)), None)

    def load_dataset(self, entry: DatasetEntry) -> Dataset:
        """Return the contents of `entry`. Raises DatasetNotLoadedError if the host lacks them."""
        if (dataset := self._load_dataset(entry)) is None:
            raise DatasetNotLoadedError(entry.id)
        return dataset


def is_same_fingerprint(first_key: str, second_key: str) -> bool:
    return first_key[:FINGERPRINT_LENGTH] == second_key[:FINGERPRINT_LENGTH]
