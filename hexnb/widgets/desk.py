"""What the console offers its panels, and what it asks of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

import ipywidgets as w

from hexnb.campaign import Campaign, Report
from hexnb.grid import Cell

if TYPE_CHECKING:
    from hexnb.widgets.map import HexMap


class Desk(Protocol):
    game: Campaign
    map: "HexMap"
    selected: Cell
    """The hex last clicked, or else the party's. It may lie off the map."""

    @property
    def chosen(self) -> dict[str, Any]:
        """The ruleset's options, such as pace and forage, as they are set beside the compass."""

    def act(self, action: str, /, **params: Any) -> Report | None:
        """`game.act` on the state that the GM has seen. None while it waits for a real die."""

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback, so that its errors show in the console."""

    def button(
        self, label: str, handler: Callable[[], object], tooltip: str = "", *, primary: bool = False
    ) -> w.Button:
        """A button whose handler is guarded, and which ignores a double click's second half."""

    def say(self, text: str) -> None:
        """Show a passing message where errors show."""

    def select(self, cell: Cell, *, centre: bool = False) -> None: ...


class Panel:
    """One of the console's tools. It is built when first opened, and then updated in place."""

    widget: w.Widget

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def refresh(self) -> None:
        """Called while the panel is open: on opening, after each change, and on each selection."""

    def keep_up(self) -> None:
        """Called after each change while the panel is put away, for what it leaves on the map."""

    def clicked(self, cell: Cell) -> None:
        """A click on the map while the panel is open, after the hex has been selected."""

    def leave(self) -> None:
        """The panel is being put away."""
