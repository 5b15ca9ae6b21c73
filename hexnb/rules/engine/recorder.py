"""A scope that has dice, and keeps a record of what happens."""

import math

from hexnb.dice import Dice, Table, Told, parse_dice, tell
from hexnb.formulas import Effect
from hexnb.formulas.evaluation import SLACK
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.scope import Scope, Surroundings
from hexnb.rules.engine.situation import Outcome, Situation
from hexnb.words import fold
from hexnb.world.settings import MAX_AMOUNT


class Recorder(Scope):
    def __init__(
        self, land: Surroundings, now: Situation, dice: Dice, listener: h.Listener | None = None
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
        """Roll on a table. Where no one is listening, only one with effects is rolled."""
        if not self.listener and fold(table.name) not in self.book.tables_with_effects:
            return None
        return tell(
            self.dice, roll, table, self.table, modifier=modifier, first_dice=first, retold=retold
        )
