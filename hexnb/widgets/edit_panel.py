"""The console's edit mode: one tool at a time, with the edits' own undo."""

from collections.abc import Callable
from functools import partial

from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext, Panel
from hexnb.widgets.editing import (
    barriers,
    features,
    paths,
    places,
    regions,
    rumors_and_factions,
    terrain,
    update,
)
from hexnb.widgets.editing.tool import EditTool


def _picture_tool(context: ConsoleContext) -> EditTool:
    # Only now, as SciPy takes a second to load.
    from hexnb.widgets.editing.picture import PictureTool

    return PictureTool(context)


_TOOLS: dict[str, tuple[Callable[[ConsoleContext], EditTool], str]] = {
    "Key": (places.KeyTool, "Write a hex's key, or roll one"),
    "Features": (features.FeatureTool, "Add, change, move or remove a hex's features"),
    "Paint": (terrain.PaintTool, "Paint terrain"),
    "Path": (paths.PathTool, "Draw a road, a trail or a river"),
    "Barrier": (barriers.BarrierTool, "Put a cliff, a river or a wall between two hexes"),
    "Erase": (paths.EraseTool, "Erase a path or a barrier"),
    "Region": (regions.RegionTool, "Place or paint a region, and set its danger and table"),
    "Rumor list": (rumors_and_factions.RumorTool, "The world's rumors"),
    "Factions": (rumors_and_factions.FactionTool, "The world's factions"),
    "Terrains": (terrain.TerrainTool, "Class an unfamiliar terrain, or add one"),
    "Grow": (terrain.GrowTool, "Add hexes at an edge"),
    "Reveal": (terrain.RevealTool, "Show the party an area"),
    "Picture": (_picture_tool, "Play on a picture of the map, and paint terrain from it"),
    "Update": (update.UpdateTool, "Take in a world file that has been changed"),
}


class EditPanel(Panel):
    makes_edits = True

    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self.tools: dict[str, EditTool] = {}
        self._buttons = {
            name: context.button(name, partial(self.open, name), tooltip)
            for name, (_, tooltip) in _TOOLS.items()
        }
        self._body = kit.column()
        self.widget = kit.column(
            kit.styles("widgets/editing/editing.css"),
            kit.row(*self._buttons.values(), css="hx-row hx-edit-tools"),
            self._body,
            css="hx-column hx-edit",
        )
        # A tool whose clicks change nothing comes first, so that looking around is safe.
        self.tool = self._built("Key")
        self._mark("Key")

    def _built(self, name: str) -> EditTool:
        if name not in self.tools:
            self.tools[name] = _TOOLS[name][0](self.context)
            self._body.children = (*self._body.children, self.tools[name].widget)
        return self.tools[name]

    def _mark(self, name: str) -> None:
        for other, tool in self.tools.items():
            kit.show(tool.widget, other == name)
            self._buttons[other].button_style = "primary" if other == name else ""

    def open(self, name: str) -> None:
        self.context.drop_question()
        self.tool.leave()
        self.tool = self._built(name)
        self._mark(name)
        self.refresh()

    def refresh(self) -> None:
        self.context.map.over_picture(self.tool.over_picture)
        self.tool.refresh()

    def clicked(self, cell: Cell) -> None:
        self.tool.clicked(cell)

    def leave(self) -> None:
        self.context.map.over_picture("marks")
        self.tool.leave()
