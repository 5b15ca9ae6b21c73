"""What the offline page and the notebook viewer both say."""

from collections import defaultdict

from markupsafe import Markup

from hexnb.markup import markdown
from hexnb.players import PlayerView
from hexnb.players.known import Known

MAP_LINE = "![The route](route.png)"
"""Stands for the map of the route, wherever the report is shown or exported."""


def reports(view: PlayerView) -> dict[int, Markup]:
    """Without a picture each, since a route can be shown on the map itself."""
    return {number: markdown(text.replace(MAP_LINE, "")) for number, text in view.reports.items()}


def hex_words(known: Known) -> dict[str, str]:
    """A line on each hex that anything is known of."""
    words = dict.fromkeys(known.labels(), "Not yet seen")
    if chart := known.map:
        paths: dict[str, dict[str, None]] = defaultdict(dict)
        for link in chart.links:
            for hex in link.hexes:
                paths[hex][link.name or link.kind] = None
        for land in chart.land:
            about = land.name, land.terrain, *paths.get(land.hex, ()), "crossed" * land.crossed
            words[land.hex] = " · ".join(filter(None, about))
        out = any(member.status == "out" for member in known.party)
        here = "the party is here" if out else "the party was last here"
        words[chart.party] += f" · {'last known position' if known.astray else here}"
    return words
