"""What the edit mode's tools share."""

from collections.abc import Callable, Iterable

from hexnb.ui import kit
from hexnb.widgets.console_context import Panel
from hexnb.world import World

HIGHLIGHT = "edit"


class Tool(Panel):
    @property
    def world(self) -> World:
        return self.context.game.world

    @property
    def label(self) -> str:
        """Of the selected hex."""
        return self.world.grid.label(self.context.selected)

    def page(self, **handlers: Callable[..., object]) -> kit.Page:
        return kit.Page(**{name: self.context.guard(do) for name, do in handlers.items()})

    def leave(self) -> None:
        self.context.map.highlight(HIGHLIGHT)


def advice(text: str) -> kit.Page:
    return kit.Page().say(text, "hx-faint")


def chips(page: kit.Page, choices: Iterable[tuple[str, str, str]], picked: object) -> None:
    """Fill a page with buttons that call its `pick`: each has a value, a caption and a colour."""
    page.fill("editing/chips", choices=choices, picked=picked)
