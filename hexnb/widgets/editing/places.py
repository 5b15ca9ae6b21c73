"""Keying a hex, and placing regions."""

from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.rules.commands.regions import RINGS
from hexnb.widgets import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.records import RecordTool, Saved, line, lines
from hexnb.widgets.editing.tool import HIGHLIGHT, Tool
from hexnb.widgets.fields import choice
from hexnb.words import fold
from hexnb.world import rows_of


class Key(Tool):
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
        self._editor = kit.column(form["name"], form["key"], kit.row(*buttons), self._rolled)
        self.widget = kit.column(self._about, self._editor)

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        drop_draft = self._form.on_saved()

        def saved() -> None:
            drop_draft()
            then()

        self.context.act("key_hex", hex=self.label, **self._form.changed, then=saved)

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
        self._form.show(label, rows_of(world, "hexes", label)[0])
        if self._rolled_for == cell:
            self._rolled.fill("editing/rolled", **self.context.game.rolled_key(label, self._rolls))
        else:
            self._rolled.say("")


class Placed(RecordTool):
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


class Regions(Placed):
    sheet, place = "regions", "centre"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(
            context,
            name=line("Name"),
            dangerous=kit.checkbox("Dangerous", "Encounters are likelier here"),
            table=choice("Encounter table", blank="the usual"),
        )
        form = self.record
        self._about = kit.Page()
        self.widget = kit.column(
            self._about, kit.row(form["name"], form["dangerous"]), form["table"], self.buttons
        )

    def add(self, values: dict[str, str], saved: Saved) -> None:
        name = name_in(values)
        added = partial(saved, fold(name))
        self.context.act("place_region", name=name, centre=self.label, details=values, then=added)

    def key_after(self, values: Mapping[str, str]) -> str:
        return fold(values.get("name", self.key))

    def refresh(self) -> None:
        world, cell = self.world, self.context.selected
        if not self._moving:
            self.key = fold(world.region_at(cell).name)
        self.record.offer("table", [("the one of its name, or else wilds", ""), *world.table_names])
        super().refresh()
        region = world.own.regions.get(self.key)
        centre = region.centre if region else cell
        label = world.grid.label(centre)
        self._about.say(
            f"{region.name} lies around {label}. Click outside any region to place another."
            if region
            else f"A new region of 19 hexes around {label}. Click the map for another centre.",
            "hx-faint",
        )
        self.context.map.highlight(HIGHLIGHT, cells=disk(centre, RINGS))


def name_in(values: dict[str, str]) -> str:
    if not values.get("name", "").strip():
        raise RuleError("Give it a name first.")
    return values["name"]
