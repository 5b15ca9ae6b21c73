"""Painting terrain, classing it, growing the map and revealing it."""

from contextlib import suppress
from functools import partial

from hexnb.commands.edits.terrain import EDGES, palette
from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.own_columns import OwnColumns, by_field
from hexnb.widgets.editing.records import NEW
from hexnb.widgets.editing.tool import HIGHLIGHT, EditTool, advice, chips
from hexnb.widgets.fields import choice
from hexnb.words import fold, join
from hexnb.world import UNPAINTED, World, rows_of, stock
from hexnb.world.fields import as_text
from hexnb.world.own_columns import procedure_values, terrain_columns
from hexnb.world.records import TerrainRow
from hexnb.world.terrain import resolve_terrain
from hexnb.world.vocabulary import TERRAIN_COLUMNS

BRUSHES = [(str(radius), f"{3 * radius * (radius + 1) + 1}", "") for radius in range(4)]


def _swatches(world: World) -> list[tuple[str, str, str]]:
    return [(name, name, world.terrain(name).colour) for name in palette(world)]


class PaintTool(EditTool):
    over_picture = "terrain"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self.terrain, self.radius = "forest", "0"
        self._palette = self.page(pick=partial(self._pick, "terrain"))
        self._brushes = self.page(pick=partial(self._pick, "radius"))
        self._grow = kit.checkbox("Paint past the edge", "Hexes off the map are added to it")
        self.form("paint", grow=self._grow)
        self.widget = kit.column(
            advice("Pick a terrain, then click or drag on the map."),
            self._palette,
            kit.row(advice("Hexes a click"), self._brushes, self._grow),
        )

    def _pick(self, what: str, value: str) -> None:
        setattr(self, what, value)
        self.refresh()

    def refresh(self) -> None:
        chips(self._palette, _swatches(self.world), self.terrain)
        chips(self._brushes, BRUSHES, self.radius)
        self.context.map.on_stroke(self._stroked, radius=int(self.radius))

    def clicked(self, cell: Cell) -> None:
        self._paint([self.label])

    def _stroked(self, cells: list[Cell]) -> None:
        every = list(map(self.world.grid.label, cells))
        hexes = every if self._grow.value else self.on_map(cells) or every[:1]
        self._paint(list(dict.fromkeys(hexes)))

    def _paint(self, hexes: list[str]) -> None:
        self.context.act(
            "paint",
            hexes=hexes,
            terrain=self.terrain,
            radius=int(self.radius),
            grow=self._grow.value,
            repeated=True,
        )


class TerrainTool(EditTool):
    over_picture = "terrain"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._form = form = self.form(
            "terrains",
            terrain=fields.line(hint="Its name"),
            seen_as=fields.line("Seen as", "What players call it, if not its name"),
            like=choice("Like", *(row.terrain for row in stock.terrains()), blank="itself"),
            going=choice("Going", "clear", "moderate", "hard", "water", blank="the same"),
            colour=fields.line("Colour", "The same, or olive, or #8dba78"),
        )
        self._name = next(iter(self._unclassed()), NEW)
        self._list, self._about = self.page(pick=self._open), kit.Page()
        self._own = OwnColumns(form)
        self.widget = kit.column(
            self._about,
            self._list,
            form["terrain"],
            form["seen_as"],
            kit.row(form["like"], form["going"]),
            self._own.widget,
            kit.row(form["colour"], context.button("Save", self._save, primary=True)),
        )

    def _unclassed(self) -> list[str]:
        return [name for name in self.world.unclassed if name != UNPAINTED]

    def _pick(self, value: str) -> None:
        self._name = value
        self.refresh()

    def _open(self, value: str) -> None:
        self._pick(value)
        if value == NEW:
            self._form.focus()

    def _save(self) -> None:
        details = self._form.changed
        name, unclassed = details.pop("terrain", self._name), self._name in self._unclassed()
        drop_draft = self._form.on_saved()

        def saved() -> None:
            drop_draft()
            self._pick(next(iter(self._unclassed() if unclassed else ()), fold(name)))

        self.context.act("class_terrain", terrain=name, details=details, then=saved)

    def _usual_values(self) -> dict[str, str]:
        """What each column would hold if it were left blank."""
        own = self.world.own.terrains.get(self._name)
        bare = own and TerrainRow(terrain=own.terrain, like=own.like).model_copy(
            update={"going": own.going}
        )
        terrain = resolve_terrain(self._name, bare, self.world.procedure.terrains)
        stock_values = {name: as_text(getattr(terrain, name)) for name in TERRAIN_COLUMNS}
        return {} if self._name == NEW else stock_values | dict(terrain.columns)

    def clicked(self, cell: Cell) -> None:
        self._pick(self.world.hex(cell).terrain)

    def refresh(self) -> None:
        world, unclassed = self.world, self._unclassed()
        if unclassed:
            self._about.say(
                f"Still to class, and moderate until then: {join(unclassed)}. "
                "Players see “unknown”.",
                "hx-warn",
            )
        else:
            self._about.say("Change what a terrain means, or add one to paint with.", "hx-faint")
        chips(self._list, [*_swatches(world), (NEW, "+ New", "")], self._name)
        row = next(iter(rows_of(world, "terrains", self._name)), {})
        usual, columns = self._usual_values(), terrain_columns(world.ruleset)
        self._own.offer(
            {name: usual.get(name, "") for name in columns},
            {name: procedure_values(world.ruleset, name) for name in columns},
        )
        self._form.show(self._name, by_field(row) | {"going": row.get("class", "")})
        kit.show(self._form["terrain"], self._name == NEW)


class GrowTool(EditTool):
    over_picture = "terrain"

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._form = self.form("grow", by=fields.number("Add", 1), terrain=choice("hexes of"))
        edges = [
            context.button(name.capitalize(), partial(self._grow, name)) for name in (*EDGES, "all")
        ]
        edges[-1].description = "All round"
        self.widget = kit.column(
            advice("Make the map bigger. Every hex keeps its number."),
            kit.row(*self._form.fields.values()),
            kit.row(*edges),
        )

    def _grow(self, edge: str) -> None:
        by = fields.whole_number(self._form["by"].value, "The hexes to add", 1, 100)
        self.context.act("grow_map", edge=edge, by=by, terrain=self._form["terrain"].value)

    def refresh(self) -> None:
        self._form.offer("terrain", [("the terrain at the edge", ""), *palette(self.world)])


class RevealTool(EditTool):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._form = self.form(
            "reveal",
            radius=fields.number("Hexes around it", 2),
            features=kit.checkbox("With its overt features", value=True),
        )
        self._reveal = context.button("Reveal", self._show, primary=True)
        self._hide = context.button("Hide", self._fog)
        self._form.on_change(context.guard(self.refresh), "radius")
        self.widget = kit.column(
            advice("The party has bought a map? Click the middle of what it shows."),
            kit.row(*self._form.fields.values()),
            kit.row(self._reveal, self._hide),
            advice("What the party knows is play, so the Undo at the top takes this back."),
        )

    @property
    def _radius(self) -> int:
        return fields.whole_number(self._form["radius"].value, "The hexes around it", 0, 50)

    def _show(self) -> None:
        radius, features = self._radius, self._form["features"].value
        self.context.act("reveal_hex", hex=self.label, radius=radius, features=features)

    def _fog(self) -> None:
        self.context.act("hide_hex", hex=self.label, radius=self._radius)

    def refresh(self) -> None:
        world, area = self.world, []
        with suppress(RuleError):  # Reveal and Hide say what is wrong with the number.
            area = [cell for cell in disk(self.context.selected, self._radius) if cell in world]
        self.context.map.highlight(HIGHLIGHT, cells=area)
        self._reveal.description = f"Reveal around {self.label}"
