"""The players' page: one HTML file that asks the network for nothing."""

import hashlib
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from hexnb.drawing import art, to_svg
from hexnb.drawing.geometry import RADIUS, Box, curve, plane_of
from hexnb.drawing.legend import entries
from hexnb.drawing.palette import LIGHT
from hexnb.drawing.player_scene import player_scene
from hexnb.exports.panels import hex_words, reports
from hexnb.markup import render
from hexnb.players import PlayerView

_LEAST_PIXELS = 18
"""A hex's radius when no script can zoom. A wider map scrolls instead of shrinking."""
_SWATCH = Box(-52, -52, 52, 52)
_KEY_WORDS = {"Major feature": "Place reached", "Minor feature": "Place known of"}


@cache
def _asset(name: str) -> Markup:
    return Markup((Path(__file__).parent / "page_templates" / name).read_text(encoding="utf-8"))


def page(view: PlayerView) -> str:
    script = _asset("page.js")
    html = render(
        "exports/page_templates/page.html",
        known=view.known,
        reports=reports(view),
        map=view.known.map and _map(view),
        style=_asset("panels.css") + _asset("page.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return str(html)


def _map(view: PlayerView) -> dict[str, Any]:
    scene, plane, words = player_scene(view), plane_of(view.grid), hex_words(view.known)
    points = {label: plane.centre(view.grid.axial(view.grid.parse(label))) for label in words}
    box = Box.around(points.values()).grown(RADIUS * 1.3)
    svg = to_svg(scene, title=False, legend=False, scale=False)
    keys = entries(scene, scene.tiles.values(), LIGHT)
    return {
        "open_svg": Markup(svg.removesuffix("</svg>")),
        "paper": LIGHT.paper,
        "least_width": round(box.width / RADIUS * _LEAST_PIXELS),
        "hexagon": f"M0 0{plane.hexagon(0.92)}",
        "routes": {
            trip.number: "".join(curve([points[hex] for hex in leg]) for leg in trip.route)
            for trip in view.known.expeditions
        },
        "key": [
            (_KEY_WORDS.get(name, name), Markup(art.document(key, _SWATCH))) for name, key in keys
        ],
        "chart": {
            "unit": RADIUS,
            "box": [box.left, box.top, box.width, box.height],
            "party": view.hex,
            "hexes": {label: [*points[label], words[label]] for label in words},
        },
    }
