"""Keying a hex, and what the tools for records that lie on the map share."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.own_columns import OwnColumns, by_field, local_hints
from hexnb.widgets.editing.records import RecordTool, line, lines
from hexnb.widgets.editing.tool import EditTool
from hexnb.words import fold
from hexnb.world import rows_of


class KeyTool(EditTool):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._form = form = self.form(
            "hex",
            name=line("Name", "Players see this"),
            key=lines("Key", "What is visible, hidden and dangerous here", 7),
        )
        self._rolls = 0
        self._rolled_for: Cell | None = None
        self._about, self._rolled = kit.Page(), self.page(keep=self._keep, again=self._roll)
        buttons = (
            context.button("Save", self._save, primary=True),
            context.button("Discard", form.discard, "Drop what hasn't been saved"),
            context.button("Roll from tables", self._roll, "You see the result before it is kept"),
        )
        self._own = OwnColumns(form)
        self._editor = kit.column(
            form["name"], form["key"], self._own.widget, kit.row(*buttons), self._rolled
        )
        self.widget = kit.column(self._about, self._editor)

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        drop_draft = self._form.on_saved()

        def saved() -> None:
            drop_draft()
            then()

        numbers = self._form.changed
        words = {name: numbers.pop(name) for name in ("name", "key") if name in numbers}
        if numbers:
            self.context.act("update_hex", hex=self.label, details=numbers, **words, then=saved)
        else:
            self.context.act("key_hex", hex=self.label, **words, then=saved)

    def _roll(self) -> None:
        self._rolls += 1
        self._rolled_for = self.context.selected
        self.refresh()

    def _keep(self) -> None:
        rolled = self.context.game.rolled_key(self.label, self._rolls)
        keep = partial(self.context.act, "stock_hex", **rolled, then=self._kept)
        if self._form.changed:
            self._save(keep)
        else:
            keep()

    def _kept(self) -> None:
        self._rolled_for = None
        self.refresh()

    def refresh(self) -> None:
        world, cell, label = self.world, self.context.selected, self.label
        kit.show(self._editor, cell in world)
        if cell not in world:
            self._about.say(f"{label} is off the map. Click a hex to key.", "hx-faint")
            return
        self._about.say(
            f"{label}, {world.hex(cell).terrain}. Click the map for another.", "hx-faint"
        )
        self._own.offer(local_hints(world, fold(world.region_at(cell).name)))
        self._form.show(label, by_field(rows_of(world, "hexes", label)[0]))
        if self._rolled_for == cell:
            self._rolled.fill("editing/rolled", **self.context.game.rolled_key(label, self._rolls))
        else:
            self._rolled.say("")


class PlacedRecordTool(RecordTool):
    """A record that lies on the map, and is moved by a click."""

    place: str
    """The column that says where."""

    def __init__(self, context: ConsoleContext, **columns: w.Widget) -> None:
        self._moving = False
        self._mover = context.button("Move…", self._toggle_move, "Then click its new hex")
        super().__init__(context, self._mover, **columns)

    def _toggle_move(self) -> None:
        self._moving = not self._moving
        self.refresh()

    def clicked(self, cell: Cell) -> None:
        if self._moving:
            self.change({self.place: self.label}, self._moved)

    def _moved(self, _: str) -> None:
        self._moving = False
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self._moving &= bool(self.key)
        self._mover.description = "Click the map, or here to stop" if self._moving else "Move…"
        kit.show(self._mover, bool(self.key))

    def leave(self) -> None:
        self._moving = False
        super().leave()


def name_in(values: dict[str, str]) -> str:
    if not values.get("name", "").strip():
        raise RuleError("Give it a name first.")
    return values["name"]
