"""Where two histories of play first differ."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from hexnb.campaign import Campaign
from hexnb.grid import Grid
from hexnb.rules import Entry, Fact
from hexnb.rules.events import Event, Rolled, SupplyChanged
from hexnb.rules.phrases import stopped
from hexnb.rules.route_entries import FOLLOW_ACTION, split


class Divergence(NamedTuple):
    """The first decision with another result, and what each side has that the other lacks."""

    day: int
    watch: str
    hex: str
    decision: str
    before: str
    after: str

    def __repr__(self) -> str:
        return (
            f"They part ways on day {self.day}, {self.watch}, in {self.hex}: {self.decision}\n"
            f"  before: {self.before}\n  after: {self.after}"
        )


def results(entries: Iterable[Entry]) -> list[tuple[Event, str]]:
    """The events of some entries, without their dice: different rolls may have one result."""
    facts = (fact for entry in entries for fact in entry.facts)
    return [(fact.event, fact.text) for fact in facts if not isinstance(fact.event, Rolled)]


def _words(fact: Fact[Event]) -> str:
    if not fact.text and isinstance(fact.event, SupplyChanged):
        return f"{fact.event.resource.capitalize()}: {fact.event.balance}."
    return fact.text


def _only_in(entry: Entry | None, other: Entry | None) -> str:
    if entry is None:
        return "Nothing more is played."
    shared = {_words(fact) for fact in other.facts} if other else set()
    words = [text for fact in entry.facts if (text := _words(fact)) and text not in shared]
    title = [f"{entry.title}."] if other and other.title != entry.title else []
    return " ".join(map(stopped, title + words)) or "Nothing of the kind."


def _watch_by_watch(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if entry.history == "play":
            yield from split(entry)[0] if entry.action == FOLLOW_ACTION else [entry]


def first_divergence(before: Campaign, after: Campaign) -> Divergence | None:
    """None if the two have played out alike."""
    one, other = ((game.journal.entries("play"), game.world.grid) for game in (before, after))
    return divergence_between(*one, *other)


def divergence_between(
    before: Iterable[Entry], grid_before: Grid, after: Iterable[Entry], grid_after: Grid
) -> Divergence | None:
    for one, other in zip_longest(_watch_by_watch(before), _watch_by_watch(after)):
        if not (one and other) or results([one]) != results([other]):
            entry, grid = (one, grid_before) if one else (other, grid_after)
            place = entry.day, entry.watch, grid.label(entry.cell)
            return Divergence(*place, entry.title, _only_in(one, other), _only_in(other, one))
    return None
