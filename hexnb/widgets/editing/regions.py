"""Placing a region, painting its hexes, and setting its danger, table and numbers."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from hexnb.grid import Cell, disk
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.own_columns import OwnColumns, by_field, local_hints
from hexnb.widgets.editing.places import PlacedRecordTool, name_in
from hexnb.widgets.editing.records import NEW, Saved, line
from hexnb.widgets.editing.terrain import BRUSHES
from hexnb.widgets.editing.tool import HIGHLIGHT, advice, chips
from hexnb.widgets.fields import choice
from hexnb.words import count, fold
from hexnb.world import rows_of
from hexnb.world.records import REGION_RINGS

_SHAPES = [("disk", "19 hexes", ""), ("painted", "Any shape", "")]
_STROKES = [("add", "Add hexes", ""), ("remove", "Take out", "")]


class RegionTool(PlacedRecordTool):
    sheet, place = "regions", "centre"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(
            context,
            name=line("Name"),
            dangerous=kit.checkbox("Dangerous", "Encounters are likelier here"),
            table=choice("Encounter table", blank="the usual"),
        )
        self._adding = self._painting = False
        self._picked = {"shape": "disk", "stroke": "add", "radius": "0"}
        self._chips = {what: self.page(pick=partial(self._pick, what)) for what in self._picked}
        self._about, self._own = kit.Page(), OwnColumns(self.record)
        self._painter = context.button("Paint hexes…", self._toggle_painting, "Then use the map")
        self._adder = context.button("+ New", self._toggle_adding, "Lay a new region over others")
        self._brush = kit.row(self._chips["stroke"], advice("Hexes a click"), self._chips["radius"])
        self.buttons.children = (*self.buttons.children, self._painter, self._adder)
        self.widget = kit.column(
            self._about,
            self._chips["shape"],
            kit.row(self.record["name"], self.record["dangerous"]),
            self.record["table"],
            self._own.widget,
            self.buttons,
            self._brush,
        )

    def _pick(self, what: str, value: str) -> None:
        self._picked[what] = value
        self.refresh()

    def _toggle_painting(self) -> None:
        self._painting, self._moving = not self._painting, False
        self.refresh()

    def _toggle_adding(self) -> None:
        self._adding, self._painting, self._moving = not self._adding, False, False
        self.refresh()
        if self._adding:
            self.record.focus()

    def clicked(self, cell: Cell) -> None:
        if self._painting:
            self._paint([cell])
        super().clicked(cell)

    def _paint(self, cells: list[Cell]) -> None:
        self.context.act(
            "paint_region",
            hexes=self.on_map(dict.fromkeys(cells)) or [self.world.grid.label(cells[0])],
            region=self.key,
            radius=int(self._picked["radius"]),
            remove=self._picked["stroke"] != "add",
            repeated=True,
        )

    def add(self, values: dict[str, str], saved: Saved) -> None:
        name, painted = name_in(values), self._picked["shape"] == "painted"
        where: dict[str, Any] = {"hexes": [self.label]} if painted else {"centre": self.label}

        def added() -> None:
            self._adding, self._painting, self.key = False, painted, fold(name)
            self._picked["stroke"] = "add"
            saved(fold(name))

        self.context.act("place_region", name=name, details=values, then=added, **where)

    def key_after(self, values: Mapping[str, str]) -> str:
        return fold(values.get("name", self.key))

    def refresh(self) -> None:
        world, cell = self.world, self.context.selected
        self._painting &= not self._moving
        if not (self._moving or self._painting):
            self.key = NEW if self._adding else fold(world.region_at(cell).name)
        self.record.offer("table", [("the one of its name, or else wilds", ""), *world.table_names])
        self._own.offer(local_hints(world))
        super().refresh()
        region = world.own.regions.get(self.key)
        if region:
            row = by_field(rows_of(world, self.sheet, self.key)[0])
            self.record.show(self.key, row | {"dangerous": region.dangerous})
        self._painting &= bool(region)
        radius = int(self._picked["radius"])
        self.context.map.on_stroke(self._paint if self._painting else None, radius=radius)
        for what, choices in (("shape", _SHAPES), ("stroke", _STROKES), ("radius", BRUSHES)):
            chips(self._chips[what], choices, self._picked[what])
        self._painter.description = "Stop painting" if self._painting else "Paint hexes…"
        self._adder.description = "Cancel" if self._adding else "+ New"
        kit.show(self._chips["shape"], not region)
        kit.show(self._painter, bool(region))
        kit.show(self._adder, bool(region) or self._adding)
        kit.show(self._mover, bool(region and region.centre))
        kit.show(self._brush, self._painting)
        cells, text = self._existing() if region else self._new()
        self._about.say(text, "hx-faint")
        self.context.map.highlight(HIGHLIGHT, cells=set(cells))

    def _existing(self) -> tuple[list[Cell], str]:
        region = self.world.own.regions[self.key]
        cells = self.world.region_hexes(region.name)
        around = (
            f" lies around {self.world.grid.label(region.centre)}, and" if region.centre else ""
        )
        then = (
            "Click or drag on the map." if self._painting else "Click another region to change it."
        )
        return cells, f"{region.name}{around} has {count(len(cells), 'hex')}. {then}"

    def _new(self) -> tuple[list[Cell], str]:
        cell, label = self.context.selected, self.label
        if self._picked["shape"] == "painted":
            return [cell], f"A new region that starts in {label}. Add it, then paint the rest."
        text = f"A new region of 19 hexes around {label}. Click the map for another centre."
        return disk(cell, REGION_RINGS), text

    def leave(self) -> None:
        self._adding = self._painting = False
        super().leave()
