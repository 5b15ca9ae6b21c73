"""Keying a hex, and its features and region."""

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.rules.commands.regions import RINGS
from hexnb.widgets import kit
from hexnb.widgets.desk import Desk
from hexnb.widgets.editing.form import NEW, Form, RecordTool, choice, line, lines
from hexnb.widgets.editing.tool import HIGHLIGHT, Tool, chips
from hexnb.words import fold
from hexnb.world import rows_of
from hexnb.world.checks import unlockers


class Key(Tool):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._form = form = Form(
            name=line("Name", "Players see this"),
            key=lines("Key", "What is visible, hidden and dangerous here", 7),
        )
        self._rolls = 0
        self._rolled_for: Cell | None = None
        self._about, self._rolled = kit.Page(), self.page(keep=self._keep, again=self._roll)
        buttons = (
            desk.button("Save", self._save, primary=True),
            desk.button("Discard", form.discard, "Drop what hasn't been saved"),
            desk.button("Roll from tables", self._roll, "You see the result before it is kept"),
        )
        self._editor = kit.column(form["name"], form["key"], kit.row(*buttons), self._rolled)
        self.widget = kit.column(self._about, self._editor)

    def _save(self) -> None:
        self.desk.act("key_hex", hex=self.label, **self._form.changed)
        self._form.discard()

    def _roll(self) -> None:
        self._rolls += 1
        self._rolled_for = self.desk.selected
        self.refresh()

    def _keep(self) -> None:
        rolled = self.desk.game.rolled_key(self.label, self._rolls)
        if self._form.changed:
            self._save()
        self._rolled_for = None
        self.desk.act("stock_hex", **rolled)

    def refresh(self) -> None:
        world, cell, label = self.world, self.desk.selected, self.label
        kit.show(self._editor, cell in world)
        if cell not in world:
            self._about.say(f"{label} is off the map. Click a hex to key.", "hx-faint")
            return
        self._about.say(
            f"{label}, {world.hex(cell).terrain}. Click the map for another.", "hx-faint"
        )
        self._form.show(label, rows_of(world, "hexes", label)[0])
        if self._rolled_for == cell:
            self._rolled.fill("editing/rolled", **self.desk.game.rolled_key(label, self._rolls))
        else:
            self._rolled.say("")


class _Placed(RecordTool):
    """A record that lies on the map, and is moved by a click."""

    place: str
    """The column that says where."""

    def __init__(self, desk: Desk, form: Form) -> None:
        self._moving = False
        self._mover = desk.button("Move…", self._toggle_move, "Then click its new hex")
        super().__init__(desk, form, self._mover)

    def _toggle_move(self) -> None:
        self._moving = not self._moving
        self.refresh()

    def clicked(self, cell: Cell) -> None:
        if self._moving:
            self.change({self.place: self.label})
            self._toggle_move()

    def refresh(self) -> None:
        super().refresh()
        self._moving &= bool(self.key)
        self._mover.description = "Click the map, or here to stop" if self._moving else "Move…"
        kit.show(self._mover, bool(self.key))

    def leave(self) -> None:
        self._moving = False
        super().leave()


class Features(_Placed):
    sheet, place = "features", "hex"

    def __init__(self, desk: Desk) -> None:
        form = Form(
            name=line("Name"),
            seen_as=line("Seen as", "What players call it, until you give its name"),
            visibility=choice("", "hidden", "overt", "secret"),
            tier=choice("", "minor", "major"),
            dark=kit.checkbox("Dark", "Going in burns a torch"),
            haven=kit.checkbox("Haven", "A night here costs and risks nothing"),
            read_aloud=lines("Read aloud", "Players get this once they reach it", 3),
            notes=lines("Your notes", "", 3),
            unlocked_by=line("Unlocked by", "A feature's name, or a rumor"),
            height=line("Height", "In metres, if it gives a view"),
        )
        super().__init__(desk, form)
        self._cell: Cell | None = None
        self._list = self.page(pick=self.pick)
        self.widget = kit.column(
            self._list,
            form["name"],
            kit.row(form["visibility"], form["tier"], form["dark"], form["haven"]),
            *(form[name] for name in ("seen_as", "read_aloud", "notes", "unlocked_by", "height")),
            self.buttons,
        )

    def add(self, values: dict[str, str]) -> str:
        self.desk.act("add_feature", hex=self.label, name=_name(values), details=values)
        return self.world.features_at(self.desk.selected)[-1].id

    def row(self) -> dict[str, str]:
        row, world = super().row(), self.world
        clue = world.own.features.get(row.get("unlocked_by", ""))
        rumor = world.own.rumors.get(row.get("unlocked_by", ""))
        name = clue.name if clue else rumor.wording if rumor else ""
        return row | {"unlocked_by": name} if name and len(unlockers(world, name)) == 1 else row

    def refresh(self) -> None:
        cell, features = self.desk.selected, self.world.own.features
        if self._moving and self.key in features:
            cell = features[self.key].hex
        here = self.world.features_at(cell)
        ids = [feature.id for feature in here]
        if self.key not in ids and (self.key or (cell != self._cell and not self.form.changed)):
            self.key = next(iter(ids), NEW)
        self._cell = cell
        super().refresh()
        unsaved = [f.id != self.key and self.form.has_draft(f.id) for f in here]
        choices = [
            (f.id, f.name + " •" * draft, "") for f, draft in zip(here, unsaved, strict=True)
        ]
        chips(
            self._list, [*choices, (NEW, f"+ New in {self.world.grid.label(cell)}", "")], self.key
        )


class Regions(_Placed):
    sheet, place = "regions", "centre"

    def __init__(self, desk: Desk) -> None:
        form = Form(
            name=line("Name"),
            dangerous=kit.checkbox("Dangerous", "Encounters are likelier here"),
            table=choice("Encounter table", blank="the usual"),
        )
        super().__init__(desk, form)
        self._about = kit.Page()
        self.widget = kit.column(
            self._about, kit.row(form["name"], form["dangerous"]), form["table"], self.buttons
        )

    def add(self, values: dict[str, str]) -> str:
        self.desk.act("place_region", name=_name(values), centre=self.label, details=values)
        return fold(values["name"])

    def change(self, values: dict[str, str]) -> str:
        key = super().change(values)
        return fold(values.get("name", key))

    def refresh(self) -> None:
        world, cell = self.world, self.desk.selected
        if not self._moving:
            self.key = fold(world.region_at(cell).name)
        # A region may spell its table's name otherwise, and must not lose it for that.
        names = filter(None, dict.fromkeys([*world.table_names, self.form["table"].value]))
        tables = [(name, name) for name in names]
        kit.offer(self.form["table"], [("the one of its name, or else wilds", ""), *tables])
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
        self.desk.map.highlight(HIGHLIGHT, cells=disk(centre, RINGS))


def _name(values: dict[str, str]) -> str:
    if not values.get("name", "").strip():
        raise RuleError("Give it a name first.")
    return values["name"]
