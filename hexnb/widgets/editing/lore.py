"""The world's rumors and factions."""

from functools import partial

import ipywidgets as w

from hexnb.campaign.review import brief
from hexnb.widgets import kit
from hexnb.widgets.desk import Desk
from hexnb.widgets.editing.form import NEW, Form, RecordTool, choice, line, lines
from hexnb.widgets.editing.tool import HIGHLIGHT, advice
from hexnb.words import fold


class _Listed(RecordTool):
    """Records that are picked from a list."""

    def __init__(self, desk: Desk, form: Form) -> None:
        super().__init__(desk, form)
        self._listed: object = None
        self._filling = False
        self.list = w.Dropdown()
        self.list.observe(self._picked, "value")

    def _picked(self, _: object) -> None:
        if not self._filling:
            self.desk.guard(self.pick)(self.list.value)

    def captions(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def with_hex_button(self, column: str, label: str) -> w.HBox:
        button = self.desk.button(label, partial(self._take_hex, column), "The hex last clicked")
        return kit.row(self.form[column], button)

    def _take_hex(self, column: str) -> None:
        field = self.form[column]
        field.value = f"{field.value} {self.label}".strip() if column == "route" else self.label

    def refresh(self) -> None:
        super().refresh()
        self._filling = True
        if (rows := getattr(self.world.own, self.sheet)) is not self._listed:
            self._listed = rows
            self.list.options = [(f"+ New {self.sheet.removesuffix('s')}", NEW), *self.captions()]
        self.list.value = self.key
        self._filling = False


class Rumors(_Listed):
    sheet = "rumors"

    def __init__(self, desk: Desk) -> None:
        form = Form(
            text=lines("Rumor", "As the party will hear it", 3),
            truth=choice("Truth", "true", "false", "partly", blank="not set").add_class(
                "hx-aligned"
            ),
            hex=line("Points to"),
            notes=lines("Your notes", "", 2),
        )
        super().__init__(desk, form)
        self.widget = kit.column(
            self.list,
            form["text"],
            form["truth"],
            self.with_hex_button("hex", "Selected hex"),
            form["notes"],
            self.buttons,
            advice("These wait to be heard. Tell one with Rumors, under the map."),
        )

    def captions(self) -> list[tuple[str, str]]:
        return [(brief(rumor.wording, 60), rumor.id) for rumor in self.world.own.rumors]

    def add(self, values: dict[str, str]) -> str:
        self.desk.act("add_rumor", text=values.get("text", ""), details=values)
        return self.world.own.rumors.under(f"name:{fold(values['text'])}")[0].id


class Factions(_Listed):
    sheet = "factions"

    def __init__(self, desk: Desk) -> None:
        form = Form(
            name=line("Name"),
            goal=lines("Goal", "If this is a place, it heads there", 2),
            hex=line("Starts in"),
            route=line("Route", "Stops, which are joined up"),
            pace=line("Days a hex", "1"),
            clock=line("Days to goal"),
        )
        super().__init__(desk, form)
        self.widget = kit.column(
            self.list,
            form["name"],
            form["goal"],
            self.with_hex_button("hex", "Selected hex"),
            self.with_hex_button("route", "Add selected hex"),
            kit.row(form["pace"], form["clock"]),
            self.buttons,
        )

    def captions(self) -> list[tuple[str, str]]:
        return [(brief(faction.name, 60), faction.key) for faction in self.world.own.factions]

    def add(self, values: dict[str, str]) -> str:
        route = values.pop("route", None)
        self.desk.act("add_faction", name=values.get("name", ""), details=values, route=route)
        return fold(values["name"])

    def change(self, values: dict[str, str]) -> str:
        key, route = self.key, values.pop("route", None)
        self.desk.act("update_faction", faction=key, details=values, route=route)
        return fold(values.get("name", key))

    def refresh(self) -> None:
        super().refresh()
        faction = self.world.own.factions.get(self.key)
        self.desk.map.highlight(HIGHLIGHT, route=faction.route if faction else ())
