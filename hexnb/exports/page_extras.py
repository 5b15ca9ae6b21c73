"""What joins the players' page beside the map and the panels, both live and offline."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from markupsafe import Markup

from hexnb.exports import page_mapper, role_parts
from hexnb.players import PlayerView


class PageReader(NamedTuple):
    """Whom a page is for."""

    view: PlayerView
    live: bool
    player: str
    """Blank on the offline page, and on the table's own screen."""


OwnPart: TypeAlias = Callable[[PageReader], Markup]

OWN_PARTS: dict[str, OwnPart] = {
    "roll": role_parts.roll_part,
    "roll-result": role_parts.roll_result_part,
    "proposal": role_parts.proposal_part,
    "caller": role_parts.caller_part,
    "choices": role_parts.choices_part,
    "quartermaster": role_parts.quartermaster_part,
    "chronicler": role_parts.chronicler_part,
    "watch-news": role_parts.news_part,
    "mapper-stamp": page_mapper.stamp,
    "mapper-work": page_mapper.work,
    "between-games": page_mapper.between_games,
}
"""HTML between the map and the panels, in this order."""

HEADER_PARTS: dict[str, OwnPart] = {"player": role_parts.player_part}
"""HTML beside the campaign's name."""

MAP_PARTS: dict[str, OwnPart] = {
    "bearings": role_parts.bearings_part,
    "mapper-tools": page_mapper.tools,
}
"""HTML that lies over the map."""

OVERLAYS: dict[str, OwnPart] = {
    "mapper-lines": page_mapper.lines,
    "proposed-route": role_parts.proposed_route,
}
"""SVG over the land and under the party."""

SCRIPTS: tuple[str, ...] = (
    "exports/page_templates/mapper.js",
    "exports/page_templates/caller.js",
    "exports/page_templates/report_form.js",
    "viewer/between_games.js",
    "exports/page_templates/between_games.js",
)
STYLES: tuple[str, ...] = (
    "exports/page_templates/mapper.css",
    "exports/page_templates/roles.css",
    "viewer/between_games.css",
)
"""Paths in the package. Each script has a scope of its own, and runs after the page's."""
