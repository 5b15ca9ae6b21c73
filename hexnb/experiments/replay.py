"""A campaign's decisions, and a journal in memory to take them again."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexnb.errors import WorldError
from hexnb.experiments.memory_journal import MemoryJournal
from hexnb.grid import Cell
from hexnb.journal import Journal
from hexnb.rules import Entry, Prep, State
from hexnb.rules.events import PartyMoved, WatchBegun, WorldEdited
from hexnb.rules.knowledge import changes_in
from hexnb.rules.record import folded
from hexnb.rules.route_entries import split
from hexnb.world import Ruleset, replay
from hexnb.world.procedure import PROCEDURE_SHEETS
from hexnb.world.procedure_records import ActionRow
from hexnb.world.ruleset_checks import ruleset_faults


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

    @property
    def rules(self) -> Ruleset:
        return self.prep.world.ruleset

    @property
    def action(self) -> ActionRow | None:
        """Its row, if it is one of the procedure's own actions."""
        return self.rules.actions.get(self.entry.action)

    def led_to(self, kind: type) -> bool:
        return any(isinstance(fact.event, kind) for fact in self.entry.facts)

    @property
    def takes_a_watch(self) -> bool:
        return self.led_to(WatchBegun)


def watches_of(decision: Decision) -> Iterator[Decision]:
    """The watches of a route that was followed, as if each had been decided by hand."""
    prep, state = decision.prep, decision.before
    for watch in split(decision.entry)[0]:
        before, (_, state) = state, folded(prep, state, [watch])
        yield Decision([watch], prep, before, state)


def hexes_entered(entry: Entry) -> list[Cell]:
    moves = (fact.event for fact in entry.facts if isinstance(fact.event, PartyMoved))
    return [cell for move in moves for cell in move.entered]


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


class RerunJournal(MemoryJournal):
    """The journal of a re-run, which can also take the original's entries."""

    pinned: Collection[tuple[str, str]] = ()
    """The sheets and keys under experiment, which the original's later edits may not change."""

    def record(self, entries: Sequence[Entry]) -> None:
        if any(entry.history == "prep" for entry in entries):
            entries = [entry for entry in map(self._unpinned, entries) if entry.facts]
        super().record(entries)

    def repeat_edit(self, entry: Entry, *, restamp: bool) -> None:
        """Refuses an edit that doesn't fit the changed rules. `restamp` dates it now."""
        world, state = self.prep.world, self.state
        changes = [
            change
            for change in changes_in(self._unpinned(entry).facts)
            if change.sheet in PROCEDURE_SHEETS
        ]
        if changes and (restamp or self.pinned):
            standing = ruleset_faults(world.ruleset)
            for fault in ruleset_faults(replay(world, changes).ruleset):
                if fault not in standing:
                    raise WorldError(f"It doesn't fit the changed rules. {fault.message}")
        if restamp:
            day, watch = state.day, world.ruleset.watches[state.watch]
            facts = tuple(replace(fact, day=day, watch=watch) for fact in entry.facts)
            entry = replace(entry, day=day, watch=watch, cell=state.cell, facts=facts)
        self.record([entry])

    def _unpinned(self, entry: Entry) -> Entry:
        facts = []
        for fact in entry.facts:
            if not isinstance(fact.event, WorldEdited):
                facts.append(fact)
            elif free := [c for c in fact.event.changes if (c.sheet, c.key) not in self.pinned]:
                facts.append(replace(fact, event=WorldEdited(tuple(free))))
        return replace(entry, facts=tuple(facts))
