"""The console's own panels know more of it than a `ConsoleContext` offers."""

from typing import TYPE_CHECKING, Any

from hexnb.exports.links import link_hexes
from hexnb.rules import State
from hexnb.ui import kit
from hexnb.widgets.console_context import Panel
from hexnb.world import World

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class ConsolePanel(Panel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.console = console
        self.game = console.game

    @property
    def state(self) -> State:
        return self.console.now.state

    @property
    def world(self) -> World:
        return self.console.now.prep.world

    def page(self, *classes: str, **handlers: Any) -> kit.Page:
        """A page whose links can select a hex, or do any action with their data as arguments."""
        handlers |= {"select": self.console.follow_link, "act": self._act_on_link}
        return self.console.page(*classes, **handlers)

    def _act_on_link(self, action: str, **params: Any) -> None:
        self.context.act(action, **params)

    def fill(self, page: kit.Page, template: str, **values: Any) -> None:
        world = self.world
        page.fill(
            f"console/{template}",
            world=world,
            state=self.state,
            label=world.grid.label,
            links=lambda text: link_hexes(world, text),
            **values,
        )
