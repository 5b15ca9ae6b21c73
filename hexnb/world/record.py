"""What the records of every sheet share."""

from collections.abc import Iterable
from functools import cache
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from hexnb.grid import Grid
from hexnb.world.fields import as_text


class Record(BaseModel):
    """A row. Columns that hexnb doesn't know are kept in `extra`, for the GM alone."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)

    PLACES: ClassVar[tuple[str, ...]] = ()
    """The fields that hold cells, which a sheet writes as labels."""

    extra: dict[str, str] = {}

    @property
    def key(self) -> str:
        raise NotImplementedError

    def index_keys(self) -> Iterable[str]:
        """The cells and names by which `Rows.under` finds this record."""
        return ()

    def identified(self, grid: Grid) -> "Record":
        """This record with an id, derived from its content if the sheet gave none."""
        return self

    @classmethod
    def columns(cls) -> dict[str, str]:
        """Each known column's name, with the field that holds it."""
        return _columns(cls)

    def text(self, grid: Grid) -> dict[str, str]:
        """The row as a sheet writes it."""
        row = {}
        for column, name in self.columns().items():
            value = getattr(self, name)
            if name in self.PLACES and value:
                cells = [value] if isinstance(value, str) else value
                value = grid.numbers.join(map(grid.label, cells))
            row[column] = as_text(value)
        return row | self.extra


@cache
def _columns(model: type[Record]) -> dict[str, str]:
    fields = sorted(model.model_fields.items(), key=lambda item: item[0] == "id")
    return {field.alias or name: name for name, field in fields if name != "extra"}


class WithId(Record):
    id: str = ""

    @property
    def key(self) -> str:
        return self.id

    def derive_id(self, grid: Grid) -> str:
        raise NotImplementedError

    def identified(self, grid: Grid) -> Record:
        return self if self.id else self.model_copy(update={"id": self.derive_id(grid)})
