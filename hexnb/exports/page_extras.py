"""What joins the players' page beside the map and the panels, both live and offline."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from markupsafe import Markup

from hexnb.players import PlayerView


class PageReader(NamedTuple):
    """Whom a page is for."""

    view: PlayerView
    live: bool
    player: str
    """Blank on the offline page, and on the table's own screen."""
    private: Mapping[str, Any]
    """What `sharing.private_data` gives this player. Empty without a player."""


OwnPart: TypeAlias = Callable[[PageReader], Markup]

OWN_PARTS: dict[str, OwnPart] = {}
"""HTML between the map and the panels, in this order."""

OVERLAYS: dict[str, OwnPart] = {}
"""SVG over the land and under the party."""

SCRIPTS: tuple[str, ...] = ()
STYLES: tuple[str, ...] = ()
"""Paths in the package. Each script has a scope of its own, and runs after the page's."""
