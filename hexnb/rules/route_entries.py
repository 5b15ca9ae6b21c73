"""Following a route saves many watches as one entry. This takes such an entry apart again."""

from dataclasses import replace
from typing import Any

from hexnb.dice import Ask, RollNeeded
from hexnb.rules.events import RouteFollowed
from hexnb.rules.record import Entry

FOLLOW_ACTION = "follow_route"
ENDING_ACTIONS = ("resolve", "dismiss_encounter", "answer")
"""These end the encounter or the question that a route has stopped for."""


class RollNeededOnRoute(RollNeeded):
    """`watches` are whole so far. `doing` names the next, and `given` has its real dice."""

    def __init__(self, ask: Ask, watches: int, doing: str, given: dict[str, Any]) -> None:
        super().__init__(ask)
        self.watches, self.doing, self.given = watches, doing, given


def split(entry: Entry) -> tuple[list[Entry], Entry]:
    """The entries that its watches would have had if played one by one, and the rest of it."""
    watches, start = [], 0
    for event in (fact.event for fact in entry.facts if isinstance(fact.event, RouteFollowed)):
        for action, params, rolls, title, cell, count in event.watches:
            facts = entry.facts[start : start + count]
            stamp = facts[0].day, facts[0].watch, cell, entry.session, entry.expedition
            watches.append(Entry("play", action, params, rolls, title, *stamp, facts))
            start += count
    if not watches:
        return [], entry
    last = watches[-1]
    return watches, replace(entry, day=last.day, watch=last.watch, facts=entry.facts[start:])
