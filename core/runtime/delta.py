"""Computes the difference between two JSON trees, addressed by indices in a path table."""

from typing import Any

type Key = str | int


class PathNode(dict[Key, "PathNode"]):
    """A node of the trie of paths. `index` is its position in the path table, or -1 until it is first changed."""

    __slots__ = ("index", "path")

    def __init__(self, path: tuple[Key, ...] = ()) -> None:
        self.path = path
        self.index = -1

    def __missing__(self, key: Key) -> PathNode:
        self[key] = child = PathNode((*self.path, key))
        return child


class Delta:
    """The changes in one frame. `path_count` is the size of the path table, including `new_paths`."""

    def __init__(self, path_count: int) -> None:
        self.path_count = path_count
        self.new_paths: list[tuple[Key, ...]] = []
        self.numbers: dict[int, float] = {}  # by path index
        self.other_changes: list[Any] = []  # a path index, then a value, for each change

    def add_changes(self, old: Any, new: Any, parent: PathNode) -> None:
        """Add the smallest subtrees in which `new` differs from `old`, the container at `parent`.

        Both are dicts, and `old` has every key of `new`; or both are lists of one length. {"$": index} is a leaf.
        """
        for key, value in new.items() if type(new) is dict else enumerate(new):
            if (previous := old[key]) == value:
                continue
            node, value_type = parent[key], type(value)
            if value_type is type(previous) and (
                (value_type is dict and "$" not in value and previous.keys() == value.keys())
                or (value_type is list and len(previous) == len(value))
            ):
                self.add_changes(previous, value, node)
                continue
            if node.index < 0:
                node.index = self.path_count
                self.path_count += 1
                self.new_paths.append(node.path)
            if value_type is float:
                self.numbers[node.index] = value
            else:
                self.other_changes += node.index, value
