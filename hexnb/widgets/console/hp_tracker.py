"""The part of the encounter's card that tracks each creature's HP."""

import re
from typing import Any

from hexnb.commands.play.fights import HP_ACTION
from hexnb.errors import RuleError
from hexnb.rules.state import Individual
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

_PAGE = 20
_HIT = re.compile(
    r"(?:(?P<first>\d{1,4})(?:-(?P<last>\d{1,4}))? ?[: ] ?)?(?P<sign>[-−+=]?) ?(?P<amount>\d{1,9})"
)
_HOW = (
    "Type 5 for damage, +2 to heal or =7 to set the HP. "
    "For another creature, put its number first: 3:5, or 1-4:5."
)


class HpTracker(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._encounter, self._number = 0, 0
        self._form = self.form("hit", hit=fields.line(hint="Damage"))
        self._fighting = False
        """Most encounters are no fight, so the buttons for damage wait until they are wanted."""
        self._list = self.page(
            "hx-individuals", pick=self._pick, fight=self._start_fight, undo_hits=self._undo_hits
        )
        # These buttons name no individual, so that a quick key can't hit the one picked before.
        self._pad = self.page(
            "hx-damage",
            hit=lambda by: self._change([self._number], by=int(by)),
            down=lambda: self._change([self._number], hp=0),
            next=lambda: self._pick(self._next_standing(self._everyone)),
            type=self._form.focus,
        )
        enter = context.button("Hit", self._hit_as_typed, _HOW, key="enter")
        self._hit_row = kit.row(self._pad, self._form["hit"], enter, css="hx-row hx-hit-row")
        self.widget = kit.column(self._list, self._hit_row)

    @property
    def _everyone(self) -> list[Individual]:
        return self.state.encounter.individuals if self.state.encounter else []

    def _pick(self, number: str | int) -> None:
        self._number, self._fighting = int(number), True
        self.refresh()

    def _start_fight(self) -> None:
        self._pick(self._number)
        self._form.focus()

    def _next_standing(self, everyone: list[Individual]) -> int:
        in_turn = everyone[self._number :] + everyone[: self._number]
        return next((each.number for each in in_turn if each.hp), self._number or 1)

    def _change(self, numbers: list[int], **change: Any) -> None:
        self.context.act(HP_ACTION, individual=numbers, **change)
        everyone = self._everyone
        self._number = min(numbers[-1], len(everyone))
        if not everyone[self._number - 1].hp:
            self._number = self._next_standing(everyone)
        self.refresh()

    def _hit_as_typed(self) -> None:
        typed = self._form["hit"].value.strip()
        if not typed:
            self.context.say(_HOW)
        elif hit := _HIT.fullmatch(typed):
            first, amount = int(hit["first"] or self._number), int(hit["amount"])
            numbers = list(range(first, int(hit["last"] or first) + 1))
            by = amount if hit["sign"] == "+" else -amount
            self._change(numbers, **{"hp": amount} if hit["sign"] == "=" else {"by": by})
            self._form.discard()
        else:
            raise RuleError(f"“{typed[:60]}” is no hit. {_HOW}")

    def _hits_to_undo(self, count: int) -> bool:
        entries = self.game.journal.entries("play", last=count)
        return all(entry.action == HP_ACTION for entry in entries)

    def _undo_hits(self) -> None:
        undone = 0
        while self._hits_to_undo(1):
            self.game.undo(seen=self.context.seen_play())
            undone += 1
        self.context.say(f"Undid {undone} changes to HP. Redo brings them back one at a time.")

    def refresh(self) -> None:
        met, everyone = self.state.encounter, self._everyone
        kit.show(self.widget, bool(everyone))
        if not (met and everyone):
            return
        self._fighting = met.any_hurt or (self._fighting and self._encounter == met.id)
        kit.show(self._hit_row, self._fighting)
        if self._encounter != met.id or self._number > len(everyone):
            self._encounter, self._number = met.id, 0
            self._number = self._next_standing(everyone)
        start = (self._number - 1) // _PAGE * _PAGE
        picked = everyone[self._number - 1]
        self.fill(
            self._list,
            "individuals",
            shown=everyone[start : start + _PAGE],
            picked=self._fighting and picked,
            total=len(everyone),
            page_size=_PAGE,
            several_hits=self._hits_to_undo(2),
        )
        self.fill(self._pad, "damage", picked=picked)
