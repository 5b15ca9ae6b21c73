"""The world's rumors and factions."""

from functools import partial

import ipywidgets as w

from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.records import NEW, RecordTool, Saved, line, lines
from hexnb.widgets.editing.tool import HIGHLIGHT, advice
from hexnb.widgets.fields import choice
from hexnb.widgets.form import Form
from hexnb.words import brief, fold


class _Listed(RecordTool):
    """Records that are picked from a list."""

    def __init__(self, context: ConsoleContext, **columns: w.Widget) -> None:
        super().__init__(context, **columns)
        self._listed: object = None
        self.list = w.Dropdown()
        self._picker = Form(record=self.list)
        self._picker.on_change(context.guard(lambda: self.pick(self.list.value)))

    def captions(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def with_hex_button(self, column: str, label: str) -> w.HBox:
        button = self.context.button(label, partial(self._take_hex, column), "The hex last clicked")
        return kit.row(self.record[column], button)

    def _take_hex(self, column: str) -> None:
        field = self.record[column]
        field.value = f"{field.value} {self.label}".strip() if column == "route" else self.label

    def refresh(self) -> None:
        super().refresh()
        if (rows := getattr(self.world.own, self.sheet)) is not self._listed:
            self._listed = rows
            new = f"+ New {self.sheet.removesuffix('s')}", NEW
            self._picker.offer("record", [new, *self.captions()])
        self._picker.show(None, {"record": self.key})
        self._picker.discard()


class RumorTool(_Listed):
    sheet = "rumors"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(
            context,
            text=lines("Rumor", "As the party will hear it", 3),
            truth=choice("Truth", "true", "false", "partly", blank="not set").add_class(
                "hx-aligned"
            ),
            hex=line("Points to"),
            notes=lines("Your notes", "", 2),
        )
        form = self.record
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

    def add(self, values: dict[str, str], saved: Saved) -> None:
        text = values.get("text", "")

        def added() -> None:
            saved(self.world.own.rumors.named(text)[0].id)

        self.context.act("add_rumor", text=text, details=values, then=added)


class FactionTool(_Listed):
    sheet = "factions"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(
            context,
            name=line("Name"),
            goal=lines("Goal", "If this is a place, it heads there", 2),
            hex=line("Starts in"),
            route=line("Route", "Stops, which are joined up"),
            pace=line("Days a hex", "1"),
            clock=line("Days to goal"),
        )
        form = self.record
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

    def add(self, values: dict[str, str], saved: Saved) -> None:
        name, route = values.get("name", ""), values.pop("route", None)
        added = partial(saved, fold(name))
        self.context.act("add_faction", name=name, details=values, route=route, then=added)

    def change(self, values: dict[str, str], saved: Saved) -> None:
        route, key = values.pop("route", None), fold(values.get("name", self.key))
        self._act("update", partial(saved, key), details=values, route=route)

    def refresh(self) -> None:
        super().refresh()
        faction = self.world.own.factions.get(self.key)
        self.context.map.highlight(HIGHLIGHT, route=faction.route if faction else ())
