"""A campaign's decisions, and a journal in memory to take them again."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hexnb.dice import Rolls
from hexnb.journal import Journal
from hexnb.rules import Entry, Prep, State, perform
from hexnb.rules.events import WatchBegun, WorldEdited
from hexnb.rules.record import folded


class Decision(NamedTuple):
    """One command of the original campaign, with how things stood around it."""

    entries: Sequence[Entry]
    """One for each history that it touched, prep first."""
    prep: Prep
    before: State
    after: State

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    def led_to(self, kind: type) -> bool:
        return any(isinstance(fact.event, kind) for fact in self.entry.facts)

    @property
    def takes_a_watch(self) -> bool:
        return self.led_to(WatchBegun)


def decisions(journal: Journal) -> Iterator[Decision]:
    commands: list[list[Entry]] = []
    for entry in journal.entries():
        last = commands[-1][-1] if commands else entry
        if (last.history, entry.history, last.action, last.params) == (
            *("prep", "play", entry.action, entry.params),
        ):
            commands[-1].append(entry)
        else:
            commands.append([entry])
    prep, state = Prep(journal.first_world), State()
    for entries in commands:
        then = folded(prep, state, entries)
        yield Decision(entries, prep, state, then[1])
        prep, state = then


class Replay(Journal):
    """A journal that decides and records separately, so that the original's facts can be reused."""

    pinned: Collection[tuple[str, str]] = ()
    """The sheets and keys under experiment, which the original's later edits may not change."""

    def decide(
        self, action: str, params: Mapping[str, Any], rolls: Rolls | None = None
    ) -> list[Entry]:
        return perform(self.turn(), action, params, self.seed, rolls)

    def record(self, entries: Sequence[Entry]) -> None:
        super().record([entry for entry in map(self._unpinned, entries) if entry.facts])

    def _unpinned(self, entry: Entry) -> Entry:
        facts = []
        for fact in entry.facts:
            if not isinstance(fact.event, WorldEdited):
                facts.append(fact)
            elif free := [c for c in fact.event.changes if (c.sheet, c.key) not in self.pinned]:
                facts.append(replace(fact, event=WorldEdited(tuple(free))))
        return replace(entry, facts=tuple(facts))
