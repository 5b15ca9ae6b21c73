"""The exception tree. Every message names the cause, the place and the fix."""

from collections.abc import Iterable
from typing import NamedTuple, Self

LISTED_PROBLEMS = 100


class HexnbError(Exception):
    """Anything that hexnb refuses. A refused call changes nothing."""


class RuleError(HexnbError):
    """The rules don't allow this now, or the call doesn't say what is wanted."""


class PlaceError(RuleError, ValueError):
    """A hex or direction that can't be read, or isn't on the map."""


class WouldRevealError(RuleError):
    """An edit made with `reveal=False` would show players something new, which `lines` lists."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = tuple(lines)
        super().__init__(f"Nothing was changed, since players would see: {'; '.join(self.lines)}.")


class Problem(NamedTuple):
    """One fault in a world, and where it is."""

    source: str
    row: int | None
    message: str

    def __str__(self) -> str:
        row = "" if self.row is None else f", row {self.row}"
        return f"{self.source}{row}: {self.message}"


class WorldError(HexnbError):
    """A world, a table or an edit is faulty. `problems` lists the faults that have a place."""

    problems: tuple[Problem, ...] = ()

    @classmethod
    def listing(cls, problems: Iterable[Problem]) -> Self:
        found = tuple(sorted(dict.fromkeys(problems), key=lambda p: (p.source, p.row or 0)))
        lines = [str(problem) for problem in found[:LISTED_PROBLEMS]]
        if len(found) > LISTED_PROBLEMS:
            lines.append(f"… and {len(found) - LISTED_PROBLEMS} more (see the error's `problems`).")
        if len(found) > 1:
            lines.insert(0, f"{len(found)} problems need mending:")
        error = cls("\n".join(lines))
        error.problems = found
        return error


class NotationError(WorldError, ValueError):
    """Dice or a roll range that can't be read."""


class StorageError(HexnbError):
    """A file can't be read or written."""


class ConflictError(StorageError):
    """The campaign changed after the action was decided, so the action was refused."""
