"""The title, credit, default columns and caption of a built-in dataset."""

from dataclasses import dataclass, field

from .selection import ColumnSelection


@dataclass(frozen=True)
class BuiltinMetadata:
    """What the CSV file of a built-in dataset does not hold."""

    title: str
    description: str
    """A sentence on what the rows are. It is true for any selection of columns."""
    finding: str
    """A sentence that is true of the untransformed `x` and `y`. Empty if it would reveal a lesson's answer."""
    source: str
    licence: str
    x: str
    y: str
    group: str = ""
    """The initial group column, if any."""
    units: dict[str, str] = field(default_factory=dict, hash=False)
    predictors: tuple[str, ...] = ()
    """The initial predictors of `y` in multiple regression."""

    def get_caption(self, selection: ColumnSelection) -> str:
        """Return `description`, followed by `finding` if `selection` is the untransformed `x` and `y`."""
        is_default = selection._replace(group="") == ColumnSelection(self.x, self.y)
        return f"{self.description} {self.finding}" if self.finding and is_default else self.description
