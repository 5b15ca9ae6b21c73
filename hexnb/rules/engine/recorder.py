"""A scope that has dice, and keeps a record of what happens."""

import math
from collections.abc import Iterator

from hexnb.dice import Dice, Table, TableEntry, Told, calls, parse_dice, tell
from hexnb.dice.telling import MAX_TABLE_ROLLS
from hexnb.formulas import Effect
from hexnb.formulas.evaluation import SLACK
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.scope import Scope, Surroundings
from hexnb.rules.engine.situation import Outcome, Situation
from hexnb.words import fold
from hexnb.world.settings import MAX_AMOUNT


class Recorder(Scope):
    def __init__(
        self,
        land: Surroundings,
        now: Situation,
        dice: Dice,
        listener: h.HappeningListener | None = None,
    ) -> None:
        super().__init__(land, now)
        self.dice, self.listener = dice, listener
        self.happenings: list[h.Happening] = []

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.situation, tuple(self.happenings))

    def happen(self, happening: h.Happening) -> None:
        self.happenings.append(happening)
        if self.listener:
            self.listener(happening)

    def amount(self, effect: Effect, roll: str, need: str = "") -> int:
        """A cost is rounded up, and anything else down."""
        value = self.value(effect.amount or "0")
        if isinstance(value, str):
            value = self.dice.total(roll, parse_dice(value), need)
        whole = math.ceil(value - SLACK) if effect.verb == "spend" else math.floor(value + SLACK)
        return int(min(max(whole, -MAX_AMOUNT), MAX_AMOUNT))

    def draw(
        self,
        table: Table,
        roll: str,
        *,
        modifier: int = 0,
        retold: bool = True,
        first: str = "amount",
    ) -> Told | None:
        """Roll on a table. Where no one is listening, only as far as it has effects."""
        with_effects = self.book.tables_with_effects
        # Whether an encounter's number is rolled depends on its words.
        if not (self.listener or (first == "number" and "number" in with_effects)):
            if fold(table.name) not in with_effects:
                return None
            entries = tuple(self._entries_with_effects(table, roll, modifier))
            return Told("", "", entries[0][1], None, (), entries)
        told = tell(
            self.dice, roll, table, self.table, modifier=modifier, first_dice=first, retold=retold
        )
        if self.listener:
            self.listener(h.TableRolled(told.entries))
        return told

    def _entries_with_effects(
        self, table: Table, roll: str, modifier: int
    ) -> Iterator[tuple[Table, TableEntry]]:
        """As `tell` rolls them, but with no words, so that alike entries are one outcome."""
        waiting, rolls_left = [table], MAX_TABLE_ROLLS
        while waiting and rolls_left:
            table, nested = waiting.pop(), rolls_left < MAX_TABLE_ROLLS
            alike, shift = self.book.alike_entries(table).__getitem__, 0 if nested else modifier
            entry = table.roll(self.dice, roll, alike, modifier=shift, nested=nested)
            yield table, entry
            if "[" in entry.result:
                waiting += reversed([self.table(name) for name in calls(entry.result)])
            rolls_left -= 1
