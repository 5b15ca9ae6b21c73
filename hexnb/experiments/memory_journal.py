"""A journal with no database, for playing many watches that are saved at the end or never."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Self, TypeVar

from hexnb.commands import perform
from hexnb.dice import Rolls
from hexnb.grid import Cell
from hexnb.journal import Journal
from hexnb.rules import Entry, Fact, HistoryName, Prep, State, Turn
from hexnb.rules.events import Event
from hexnb.rules.orphans import check_party_on_map
from hexnb.rules.record import folded

E = TypeVar("E", bound=Event)


class MemoryJournal:
    """It decides and records separately, so that a caller can try a command first."""

    shares_map = True

    def __init__(self, prep: Prep, state: State, seed: int, entries: Sequence[Entry] = ()) -> None:
        self.prep, self.state, self.seed = prep, state, seed
        self._entries = list(entries)
        self.unsaved: list[tuple[Sequence[Entry], Prep, State]] = []
        """Each command recorded here, with how things stood after it."""
        self._decided: tuple[Sequence[Entry], Turn] | None = None

    @classmethod
    def continuing(cls, journal: Journal) -> Self:
        now = journal.now
        return cls(now.prep, now.state, journal.seed, journal.entries())

    def turn(self) -> Turn:
        return Turn(self.prep, self.state, self)

    def decide(
        self,
        action: str,
        params: Mapping[str, Any],
        rolls: Rolls | None = None,
        turn: Turn | None = None,
    ) -> list[Entry]:
        turn = turn or self.turn()
        entries = perform(turn, action, params, self.seed, rolls)
        self._decided = entries, turn
        return entries

    def record(self, entries: Sequence[Entry]) -> None:
        decided, self._decided = self._decided, None
        if decided and decided[0] is entries:
            prep, state = decided[1].prep, decided[1].state
        else:
            prep, state = folded(self.prep, self.state, entries)
        if prep is not self.prep or state.cell not in prep.world:
            check_party_on_map(prep.world, state)
        if entries:
            self.prep, self.state = prep, state
            self._entries += entries
            self.unsaved.append((entries, prep, state))

    # What commands read of the past

    def facts(
        self,
        *kinds: type[E],
        cell: Cell | None = None,
        last: int | None = None,
    ) -> Sequence[Fact[E]]:
        newest_first: Any = (
            fact
            for entry in reversed(self._entries)
            for fact in reversed(entry.facts)
            if type(fact.event) in kinds and cell in (None, fact.cell)
        )
        return list(islice(newest_first, last))[::-1]

    def entries(
        self, history: HistoryName | None = None, *, last: int | None = None
    ) -> Sequence[Entry]:
        newest_first = (e for e in reversed(self._entries) if history in (None, e.history))
        return list(islice(newest_first, last))[::-1]

    def reachable_facts(self, kinds: tuple[type[Event], ...]) -> Sequence[Fact[Any]]:
        return self.facts(*kinds)

    def exported(self, origin: str) -> None:
        """Nothing is exported from here."""
