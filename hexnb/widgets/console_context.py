"""What the console offers its panels, and what it asks of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

import ipywidgets as w

from hexnb.campaign import Campaign, Report
from hexnb.grid import Cell
from hexnb.widgets.form import Form, drafts_for

if TYPE_CHECKING:
    from hexnb.ui.map import HexMap
    from hexnb.widgets.background import BackgroundWork


class ConsoleContext(Protocol):
    game: Campaign
    map: "HexMap"
    selected: Cell
    """The hex last clicked, or else the party's. It may lie off the map."""

    @property
    def chosen(self) -> dict[str, Any]:
        """The ruleset's options, such as pace and forage, as they are set beside the compass."""

    def act(
        self,
        action: str,
        /,
        *,
        then: Callable[[], object] | None = None,
        repeated: bool = False,
        **params: Any,
    ) -> Report | None:
        """`game.act` on the state that the GM has seen. None while it waits for an answer.

        `then` is called once the action is saved, which may be after a question, or never.
        An edit that would show players something is asked about first. For a `repeated` one,
        such as a brush stroke, the GM may say not to ask again until the tool is left.
        """

    def ask_before_revealing(self, work: Callable[..., object]) -> None:
        """Call `work(reveal=False)`. If that raises `WouldRevealError`, list what players would
        see, and on a yes call `work(reveal=True)`. So `work` should also finish its own form.
        """

    def drop_question(self) -> None:
        """The GM has gone to another tool. Real dice that were given are kept."""

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback, so that its errors show in the console."""

    def button(
        self,
        label: str,
        handler: Callable[[], object],
        tooltip: str = "",
        *,
        primary: bool = False,
        key: str = "",
    ) -> w.Button:
        """A button whose handler is guarded, and which ignores a double click's second half.

        A `key`, such as `"f"` or `"shift+l"`, presses it while it shows. In a template, the class
        `hx-key-f` does the same.
        """

    def background_work(self, clear: Callable[[], object]) -> "BackgroundWork":
        """For a panel's long work, which pauses for clicks and ends when the console closes."""

    def say(self, text: str) -> None:
        """Show a passing message where errors show."""

    def select(self, cell: Cell, *, centre: bool = False) -> None: ...

    def open_hex(self, cell: Cell) -> None:
        """Put the tool away, and show this hex in the Hex tab and on the map."""

    def open_record(self, sheet: str, key: str) -> None:
        """Open a hex or a feature on the map, or another sheet's panel at that record."""

    def roll(self, text: str) -> None:
        """Roll dice or a table, and show the result or the mistake by the roll box."""


class Panel:
    """One of the console's tools. It is built when first opened, and then updated in place."""

    widget: w.Widget
    makes_edits = False
    """Whether to offer Undo edit above it."""
    pins_for_players = False
    """Whether it puts things on the players' map, at the selected hex."""

    def __init__(self, context: ConsoleContext) -> None:
        self.context = context

    def form(self, name: str, /, **fields: w.Widget) -> Form:
        """A form whose drafts outlive this console. Each of a console's has its own `name`."""
        return Form(drafts_for(self.context.game, name), **fields)

    def refresh(self) -> None:
        """Called while the panel is open: on opening, after each change, and on each selection."""

    def keep_up(self) -> None:
        """Called after each change while the panel is put away, for what it leaves on the map."""

    def catch_up(self) -> None:
        """Called now and then while the panel is open, for what makes no revision."""

    def follow_players(self) -> None:
        """Called while the panel is open, after a player has sent something."""

    def clicked(self, cell: Cell) -> None:
        """A click on the map while the panel is open, after the hex has been selected."""

    def show_record(self, key: str) -> None:
        """Called once it is open, if its entry in the list of tools names a sheet."""

    def leave(self) -> None:
        """The panel is being put away."""
