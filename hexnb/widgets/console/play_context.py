"""What the console offers the panels of this package, beyond a `ConsoleContext`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from hexnb.campaign import Report
from hexnb.grid import Cell
from hexnb.journal import Now
from hexnb.rules import Action
from hexnb.ui import kit
from hexnb.widgets.console.attempt import Attempt
from hexnb.widgets.console_context import ConsoleContext

if TYPE_CHECKING:
    from hexnb.analysis import Route


class PlayContext(ConsoleContext, Protocol):
    now: Now
    """The revision that the GM is looking at."""
    notice: kit.Notice

    def page(self, *classes: str, **handlers: Callable[..., object]) -> kit.Page:
        """A page whose links are guarded as a `button` is."""

    def seen_play(self) -> int:
        """The revision that a click should act on."""

    def attempt(self, attempt: Attempt) -> Report | None:
        """As `act`, with any real dice that have been given."""

    def pursue(self, action: Action) -> None:
        """Ask for whatever an action still needs, and then do it."""

    def confirm(self, action: Action, detail: str = "") -> None:
        """Show where an action leads and what it costs, and ask whether to do it."""

    def follow_route(self, route: "Route | None") -> None:
        """Set out on a route, or with none go on."""

    def undo_edit(self) -> None: ...

    def follow_link(self, hex: str) -> None:
        """Select a hex by its number, and bring it into view."""

    def show_way(self, cell: Cell) -> None:
        """Open the Hex tab on the way straight to a hex."""

    def select_believed_hex(self) -> None:
        """If the party is astray and its hex is selected, select the one that players have."""

    def back_to_play(self) -> None:
        """Put the open panel away, and show the last watch."""

    def refresh(self) -> None:
        """Draw the whole console again."""

    def refresh_panel(self) -> None:
        """Draw the open panel again."""

    def arrange(self) -> None:
        """Show the cards that apply now, and hide the rest."""
