"""What a trip has to remember besides its place, time, weather, finds and stocks.

A party state is a `Situation` with only what the rules read: the delay, conditions, counters, used
entries and so on.
"""

from dataclasses import replace

from hexnb.analysis.numbering import ItemNumbers
from hexnb.analysis.plan import Plan
from hexnb.rules import Member, Position, Weather
from hexnb.rules.engine import Situation
from hexnb.words import join

_PLENTY = 10**15
_NOWHERE, _CALM = Position(""), Weather()


class PartyStates:
    def __init__(self, plan: Plan, *, counts_days: bool) -> None:
        self._book, self._counts_days = plan.book, counts_days
        self._numbers = ItemNumbers[Situation]()
        self._plenty = dict.fromkeys(plan.rules.supplies, _PLENTY)
        self._held = sorted(plan.book.held_supplies)
        self._read = plan.book.reads["built in"]

    def __getitem__(self, number: int) -> Situation:
        return self._numbers.items[number]

    def number(self, now: Situation) -> int:
        reads, supplies = self._book.reads, self._plenty
        if self._held:
            amounts = dict(now.supplies)
            supplies = supplies | {name: amounts.get(name, 0) for name in self._held}
        party = tuple(map(self._as_read, now.party)) if "add" in self._book.measured else now.party
        return self._numbers(Situation(
            _NOWHERE, now.day if self._counts_days else 0, 0, _CALM,
            party, now.means, now.encumbered,
            tuple(supplies.items()),
            now.lacks and tuple(sorted(reads["lack"].intersection(now.lacks))),
            now.counters and tuple(sorted(pair for pair in now.counters if pair[1])),
            now.used and tuple(sorted(now.used)),
            now.delay,
            tuple(sorted(filter(reads["today"].__contains__, now.today))),
            now.fought and "fought" in self._read,
            now.site,
            now.journey if "on_journey" in self._read else None,
        ))  # fmt: skip

    def _as_read(self, member: Member) -> Member:
        """Without the conditions that are only being counted."""
        read = self._book.reads["condition"]
        kept = tuple(each for each in member.conditions if each[0] in read)
        return member if kept == member.conditions else replace(member, conditions=kept)

    def conditions(self, number: int) -> str:
        """The worst of each condition in the party, of those that the rules read."""
        party, names = self[number].party, sorted(self._book.reads["condition"])
        worst = {name: max((each.condition(name) for each in party), default=0) for name in names}
        return join([f"{name} {level}" for name, level in worst.items() if level])

    def __len__(self) -> int:
        return len(self._numbers.items)
