"""Adding, changing, moving and removing a hex's features."""

from collections.abc import Hashable
from itertools import islice

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.places import PlacedRecordTool, name_in
from hexnb.widgets.editing.records import NEW, Saved, line, lines
from hexnb.widgets.editing.tool import chips
from hexnb.widgets.fields import choice
from hexnb.words import brief

_MOST_LISTED = 300
_NEARBY = 4
_NEW_HERE = "+"


class FeatureTool(PlacedRecordTool):
    sheet, place = "features", "hex"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(
            context,
            name=line("Name"),
            seen_as=line("Seen as", "What players call it, until you give its name"),
            visibility=choice("", "hidden", "overt", "secret"),
            tier=choice("", "minor", "major"),
            dark=kit.checkbox("Dark", "Going in calls for light"),
            haven=kit.checkbox("Haven", "The party is sheltered here"),
            read_aloud=lines("Read aloud", "Players get this once they reach it", 3),
            notes=lines("Your notes", "", 3),
            unlocked_by=w.Dropdown(description="Unlocked by").add_class("hx-aligned"),
            height=line("Height", "In metres, if it gives a view"),
        )
        form = self.record
        self._cell: Cell | None = None
        """The hex whose features were last listed."""
        self._new_in = context.selected
        """A new feature keeps the hex that it was begun in."""
        self._picking_clue = False
        self._clue_hex: Cell | None = None
        self._clue_picker = context.button("", self._toggle_clue, "Then click the clue's hex")
        self._list = self.page(pick=self.pick)
        self.widget = kit.column(
            self._list,
            form["name"],
            kit.row(form["visibility"], form["tier"], form["dark"], form["haven"]),
            *(form[name] for name in ("seen_as", "read_aloud", "notes")),
            kit.row(form["unlocked_by"], self._clue_picker),
            form["height"],
            self.buttons,
        )

    def subject(self) -> Hashable:
        return self.key or (NEW, self._new_in)

    def pick(self, value: str) -> None:
        if value == _NEW_HERE:
            value, self._new_in = NEW, self._cell or self.context.selected
        super().pick(value)

    def add(self, values: dict[str, str], saved: Saved) -> None:
        cell = self._new_in

        def added() -> None:
            self.context.select(cell)
            saved(self.world.features_at(cell)[-1].id)

        hex = self.world.grid.label(cell)
        self.context.act("add_feature", hex=hex, name=name_in(values), details=values, then=added)

    def _toggle_clue(self) -> None:
        self._picking_clue, self._moving = not self._picking_clue, False
        self.refresh()

    def clicked(self, cell: Cell) -> None:
        if not self._picking_clue:
            super().clicked(cell)
            return
        others = [feature for feature in self.world.features_at(cell) if feature.id != self.key]
        if not others:
            raise RuleError(f"{self.label} has no other feature. Click a hex that has one.")
        self._clue_hex, self._picking_clue = cell, False
        self.context.select(self._cell or cell)
        self.record["unlocked_by"].value = others[0].id

    def leave(self) -> None:
        self._picking_clue = False
        super().leave()

    def refresh(self) -> None:
        world, cell = self.world, self.context.selected
        if self._moving and self.key in world.own.features:
            cell = world.own.features[self.key].hex
        elif self._picking_clue and self._cell:
            cell = self._cell
        here = world.features_at(cell)
        ids = [feature.id for feature in here]
        begun = not self.key and self.record.draft((NEW, self._new_in))
        if self.key not in ids and not begun and (self.key or cell != self._cell):
            self.key, self._new_in = next(iter(ids), NEW), cell
        self._cell = cell
        self.record.offer("unlocked_by", self._clues(cell))
        super().refresh()
        self._clue_picker.description = "Click its hex" if self._picking_clue else "On the map…"

        def caption(name: str, subject: Hashable) -> str:
            return name + " •" * (subject != self.subject() and self.record.has_draft(subject))

        choices = [(feature.id, caption(feature.name, feature.id), "") for feature in here]
        if not self.key:
            choices.append((NEW, f"+ New in {world.grid.label(self._new_in)}", ""))
        if self.key or self._new_in != cell:
            new_here = caption(f"+ New in {world.grid.label(cell)}", (NEW, cell))
            choices.append((_NEW_HERE, new_here, ""))
        chips(self._list, choices, self.key)

    def _clues(self, cell: Cell) -> list[tuple[str, str]]:
        """What can unlock a feature. A large world lists only the nearby features."""
        world = self.world
        features, rumors = world.own.features, world.own.rumors
        listed = list(islice(features, _MOST_LISTED + 1))
        if len(listed) > _MOST_LISTED:
            cells = [*disk(cell, _NEARBY), *filter(None, [self._clue_hex])]
            listed = [feature for near in cells for feature in world.features_at(near)]
        saved = features[self.key].unlocked_by if self.key in features else ""
        named = {saved, self.record.draft(self.subject()).get("unlocked_by", "")}
        listed += filter(None, map(features.get, named))
        told = [*islice(rumors, _MOST_LISTED), *filter(None, map(rumors.get, named))]
        places = {
            (f"{f.name}, {world.grid.label(f.hex)}", f.id) for f in listed if f.id != self.key
        }
        heard = dict.fromkeys((f"Rumor: {brief(rumor.wording, 60)}", rumor.id) for rumor in told)
        return [("nothing", ""), *sorted(places), *heard]
