"""What the GM has said about a world's files, in place of what the readers would guess."""

import re
from collections.abc import Mapping
from typing import Any, Self, TypeAlias

from pydantic import BaseModel, ValidationError

from hexnb.errors import WorldError
from hexnb.world import Change, World, amend
from hexnb.world.fields import explain

Columns: TypeAlias = Mapping[int | str, str]
"""What each column is, by its header or its position from 1."""

SKIP = "skip"
"""As a file's kind or a column's meaning: leave it out."""
OWN = "own"
"""As a column's meaning: keep it for the GM, with no effect on play."""
ANY_FILE = ""
"""Stands for the file's name where a choice came without one."""
SAVED_COLUMN = "import_choices"
"""The column of the settings sheet in which a world keeps the choices that it was read with."""

_SAVED_ROW = "public_places"


def original_name(source: str) -> str:
    """A browser calls its second download of `key.csv` `key (1).csv`."""
    return re.sub(r" ?\(\d+\)(?=\.\w+(?:,|$))", "", source)


class FileChoices(BaseModel):
    """For one file, or one tab of a workbook."""

    kind: str = ""
    header: int | None = None
    """The header's row number, or 0 for none."""
    columns: tuple[tuple[int | str, str], ...] = ()
    """Pairs, since JSON would turn a position that is a key into text."""


class Choices(BaseModel):
    files: dict[str, FileChoices] = {}
    tables: dict[str, str] = {}
    """What each table is for: the name of the table that it stands for, or blank for nothing."""
    terrains: dict[str, str] = {}
    """The stock terrain that each unknown word is like."""
    shown: dict[str, bool] = {}
    """Whether players are told each of those words."""
    dotted_shift: tuple[int, int] = (0, 0)
    """As the map had it, for when its key is read alone."""

    @classmethod
    def of_arguments(cls, tables: Mapping[str, str] | None, **given: Any) -> Self:
        """Each of `kind`, `header` and `columns` is for one file, or is given by file name."""
        files: dict[str, dict[str, Any]] = {}
        for name, value in given.items():
            by_file = isinstance(value, Mapping) and (
                name != "columns" or all(isinstance(each, Mapping) for each in value.values())
            )
            for file, choice in value.items() if by_file else [(ANY_FILE, value)]:
                if choice is not None:
                    pairs = tuple(choice.items()) if isinstance(choice, Mapping) else choice
                    files.setdefault(str(file), {})[name] = pairs
        try:
            return cls.model_validate({"files": files, "tables": tables or {}})
        except ValidationError as error:
            example = 'Write columns={4: "hex"}, kind="key", header=1 or tables={"Owls": "forest"}.'
            raise WorldError(f"{explain(error)[0]} {example}") from error

    @classmethod
    def saved_in(cls, world: World | None) -> Self:
        row = world.own.settings.get(_SAVED_ROW) if world else None
        try:
            return cls.model_validate_json(row.extra.get(SAVED_COLUMN, "{}") if row else "{}")
        except ValidationError as error:
            message = f"The settings' {SAVED_COLUMN} cell can't be read. Empty it."
            raise WorldError(message) from error

    def saving(self, world: World) -> list[Change]:
        """What makes a world keep these choices."""
        if self == Choices.saved_in(world):
            return []
        text = self.model_dump_json(exclude_defaults=True)
        row = {"setting": _SAVED_ROW, "value": world.config.public_places, SAVED_COLUMN: text}
        return [amend(world, "settings", _SAVED_ROW, row)]
