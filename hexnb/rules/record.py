"""What the journal holds, as the parts that read it see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from hexnb.dice import StoredRolls
from hexnb.grid import Cell
from hexnb.rules.events import Event, PlayEvent, PrepEvent
from hexnb.rules.state import Prep, State
from hexnb.world import Change

HistoryName: TypeAlias = Literal["play", "prep", "rolls"]
"""Free rolls are kept beside the two histories, and are never undone."""
E_co = TypeVar("E_co", bound=Event, covariant=True)


# Facts and entries never change. They aren't frozen only because that makes them slow to create.
@dataclass(slots=True, unsafe_hash=True)
class Fact(Generic[E_co]):
    """An event, when and where it happened, and how it was told. `text` is for the GM alone."""

    day: int
    watch: str
    cell: Cell
    session: int | None
    expedition: int | None
    event: E_co
    text: str
    entry: int = field(default=0, compare=False)
    id: int = field(default=0, compare=False)
    """These two are set when it is read from the journal. Later facts have higher ones."""


@dataclass(slots=True)
class Entry:
    """One command and all that came of it. It is stamped with when it began and where it ended."""

    history: HistoryName
    action: str
    params: dict[str, Any]
    rolls: StoredRolls
    """The real dice that were typed in."""
    title: str
    day: int
    watch: str
    cell: Cell
    session: int | None
    expedition: int | None
    facts: tuple[Fact[Event], ...]


class Summary(NamedTuple):
    """An entry as a line of the log: all that was told of it, but for its dice."""

    day: int
    watch: str
    cell: Cell
    action: str
    title: str
    history: HistoryName
    session: int | None
    expedition: int | None
    text: str


class Log(Protocol):
    def summaries(self) -> Sequence[Summary]:
        """The standing entries of both histories, oldest first."""


class History(Protocol):
    """The standing entries of a campaign, oldest first. Undone ones are left out."""

    def facts(
        self,
        *kinds: type[E_co],
        cell: Cell | None = None,
        last: int | None = None,
    ) -> Sequence[Fact[E_co]]:
        """Facts of exactly these classes. `last` keeps only the newest so many."""

    def entries(
        self, history: HistoryName | None = None, *, last: int | None = None
    ) -> Sequence[Entry]: ...


class EditHistory(History, Protocol):
    """What edits and updates need to know of a campaign, besides its entries."""

    @property
    def shares_map(self) -> bool: ...

    def reachable_facts(self, kinds: tuple[type[Event], ...]) -> Sequence[Fact[Any]]:
        """Play's facts of these kinds, also those of entries that can be redone."""

    def exported(self, origin: str) -> Sequence[Change] | None:
        """How an exported world differed from the first. None if it wasn't exported from here."""


def folded(prep: Prep, state: State, entries: Iterable[Entry]) -> tuple[Prep, State]:
    """How things stand after some entries."""
    for event in [fact.event for entry in entries for fact in entry.facts]:
        if isinstance(event, PlayEvent):
            state = event.apply(state)
        elif isinstance(event, PrepEvent):
            prep = event.apply(prep)
    return prep, state
