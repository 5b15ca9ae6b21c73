"""Drawing paths, and erasing paths and barriers."""

from typing import Any

from hexnb.commands.edits.paths import along, joined
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext
from hexnb.widgets.editing.records import line
from hexnb.widgets.editing.tool import HIGHLIGHT, EditTool, advice, chips


class PathTool(EditTool):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self.kind = "road"
        self._kinds = self.page(pick=self._pick)
        self._stops: list[Cell] = []
        self._way = kit.Page()
        self._form = self.form(
            "path",
            name=line("Name", "Yours alone, if it has one"),
            seen_as=line("Seen as", "What players call it, if anything"),
        )
        self._buttons = (
            context.button("Draw", self._draw, primary=True),
            context.button("Back one", self._back),
            context.button("Start again", self._clear),
        )
        self.widget = kit.column(
            self._kinds,
            advice("Drag along it. Or click where it starts, each bend, and where it ends."),
            self._way,
            *self._form.fields.values(),
            kit.row(*self._buttons),
        )

    def clicked(self, cell: Cell) -> None:
        if self._stops[-1:] != [cell]:
            joined(self.world, [*self._stops[-1:], self.world.hex(cell).cell])
            self._stops.append(cell)
        self.refresh()

    def _pick(self, value: str) -> None:
        self.kind = value
        self.refresh()

    def _back(self) -> None:
        del self._stops[-1:]
        self.refresh()

    def _clear(self) -> None:
        self._stops.clear()
        self.refresh()

    def _draw(self) -> None:
        self._draw_through(self._stops)

    def _draw_through(self, cells: list[Cell]) -> None:
        hexes = self.on_map(cells)
        drop_draft = self._form.on_saved()

        def drawn() -> None:
            drop_draft()
            self._clear()

        self.context.act("draw_path", kind=self.kind, hexes=hexes, **self._form.changed, then=drawn)

    def refresh(self) -> None:
        world = self.world
        kinds = world.config.paths
        self.kind = self.kind if self.kind in kinds else next(iter(kinds), self.kind)
        chips(self._kinds, [(kind, kind, "") for kind in kinds], self.kind)
        self.context.map.on_stroke(self._draw_through, line=True)
        self._buttons[0].description = f"Draw the {self.kind}"
        stops = self._stops = [cell for cell in self._stops if cell in world]
        self._way.say(" → ".join(map(world.grid.label, stops)) or "Nothing clicked yet.")
        self.context.map.highlight(HIGHLIGHT, cells=stops, route=joined(world, stops))
        for button, needs in zip(self._buttons, (2, 1, 1), strict=True):
            button.disabled = len(stops) < needs


class EraseTool(EditTool):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._stops: list[Cell] = []
        self._ways = self.page(pick=self._erase)
        self._about = kit.Page()
        self._offers: dict[str, tuple[str, dict[str, Any]]] = {}
        """Each button's words, with its action and that action's arguments."""
        self.widget = kit.column(
            advice("Click a hex with a path or a barrier. For a stretch, click its other end too."),
            self._about,
            self._ways,
        )

    def clicked(self, cell: Cell) -> None:
        second = len(self._stops) == 1 and self._stretches([*self._stops, cell])
        self._stops = [*self._stops, cell] if second and cell not in self._stops else [cell]
        self.refresh()

    def _stretches(self, stops: list[Cell]) -> dict[str, list[Cell]]:
        found = {}
        for kind in self.world.config.paths:
            try:
                if stops and self.world.links(stops[0], kind):
                    found[kind] = along(self.world, kind, stops)
            except RuleError:
                continue
        return found

    def _erase(self, value: str) -> None:
        action, params = self._offers[value]
        self.context.act(action, **params, then=self._clear)

    def _clear(self) -> None:
        self._stops = []
        self.refresh()

    def refresh(self) -> None:
        world, stops = self.world, self._stops
        labels, stretches = list(map(world.grid.label, stops)), self._stretches(stops)
        where = f"from {labels[0]} to {labels[1]}" if len(stops) > 1 else f"in {''.join(labels)}"
        self._offers = {
            f"Erase the {kind} {where}": ("erase_path", {"kind": kind, "hexes": labels})
            for kind in stretches
        }
        for path in world.own.paths.under(stops[0]) if stretches else ():
            whole = path.name or f"the {path.kind} to {world.grid.label(path.hexes[-1])}"
            self._offers[f"Erase all of {whole}"] = (
                "erase_path",
                {"kind": path.kind, "hexes": [path.id]},
            )
        for barrier in world.own.barriers.under(stops[0]) if len(stops) == 1 else ():
            hexes = [labels[0], world.grid.label(barrier.beyond(stops[0]))]
            offer = f"Erase the {barrier.kind} towards {hexes[1]}"
            self._offers[offer] = "remove_barrier", {"hexes": hexes}
        self._about.say(f"There is nothing to erase {where}." if stops and not self._offers else "")
        chips(self._ways, [(offer, offer, "") for offer in self._offers], None)
        self.context.map.highlight(HIGHLIGHT, cells=[c for way in stretches.values() for c in way])
