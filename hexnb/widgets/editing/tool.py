"""What the edit mode's tools share."""

from collections.abc import Callable, Iterable

from hexnb.drawing.scene import OverPicture
from hexnb.grid import Cell
from hexnb.ui import kit
from hexnb.widgets.console_context import Panel
from hexnb.world import World

HIGHLIGHT = "edit"


class EditTool(Panel):
    over_picture: OverPicture = "lines"
    """What is drawn over a map's picture while this tool is open."""

    @property
    def world(self) -> World:
        return self.context.game.world

    @property
    def label(self) -> str:
        """Of the selected hex."""
        return self.world.grid.label(self.context.selected)

    def page(self, **handlers: Callable[..., object]) -> kit.Page:
        return kit.Page(**{name: self.context.guard(do) for name, do in handlers.items()})

    def on_map(self, cells: Iterable[Cell]) -> list[str]:
        """The labels of a stroke's hexes, without those where it strayed off the map."""
        return [self.world.grid.label(cell) for cell in cells if cell in self.world]

    def leave(self) -> None:
        self.context.map.on_stroke(None)
        self.context.map.highlight(HIGHLIGHT)


def advice(text: str) -> kit.Page:
    return kit.Page().say(text, "hx-faint")


def chips(page: kit.Page, choices: Iterable[tuple[str, str, str]], picked: object) -> None:
    """Fill a page with buttons that call its `pick`: each has a value, a caption and a colour."""
    page.fill("editing/chips", choices=choices, picked=picked)
