"""The players' page: one HTML file that asks the network for nothing."""

import hashlib
from base64 import b64encode
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from hexnb.drawing import art
from hexnb.drawing.geometry import RADIUS, Box, curve, plane_of
from hexnb.drawing.legend import entries
from hexnb.drawing.palette import LIGHT
from hexnb.drawing.pieces import draw_party, draw_pins, draw_tracks, party_point
from hexnb.drawing.scene import Scene
from hexnb.exports.page_land import LandPicture, atlas_of, picture_lines
from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.viewer.panels import reports

_LEAST_PIXELS = 18
"""A hex's radius when no script can zoom. A wider map scrolls instead of shrinking."""
_SCALE = 0.4
_PATCHES = "<!--patches-->"
_SWATCH = Box(-52, -52, 52, 52)


@cache
def _asset(path: str) -> Markup:
    return Markup((Path(__file__).parents[1] / path).read_text(encoding="utf-8"))


def page(view: PlayerView) -> str:
    return page_bytes(view).decode()


def page_bytes(view: PlayerView) -> bytes:
    chart, script = view.known.map, _asset("exports/page_templates/page.js")
    drawn = chart and atlas_of(view.grid).draw(view.known, chart)
    html = render(
        "exports/page_templates/page.html",
        known=view.known,
        reports=reports(view),
        map=drawn and _map(view, *drawn),
        patches=Markup(_PATCHES),
        style=_asset("viewer/panels.css") + _asset("exports/page_templates/page.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    ).encode()
    if not (chart and drawn):
        return html
    # The patches can be tens of megabytes, which a template would copy several times over.
    before, over_picture, between, after = html.split(_PATCHES.encode())
    ground, places = zip(*((patch.ground, patch.places) for patch in drawn[0]), strict=True)
    return b"".join(
        [
            before,
            b"\n",
            *picture_lines(chart),
            over_picture,
            b"\n",
            *ground,
            between,
            b"\n",
            *places,
            after,
        ]
    )


def _map(view: PlayerView, patches: list[LandPicture], scene: Scene) -> dict[str, Any]:
    assert scene.party
    plane = plane_of(view.grid)
    point = cache(lambda label: plane.point(view.grid.parse(label)))
    box = Box.around(at for p in patches for at in (p.box[:2], p.box[2:])).grown(RADIUS * 1.3)
    tracks, party_at = draw_tracks(scene), party_point(scene, scene.party)
    pieces = draw_pins(scene, box, LIGHT) + draw_party(scene, scene.party, party_at)
    symbols = "".join({symbol for patch in patches for symbol in patch.symbols})
    size = f'width="{box.width * _SCALE:.0f}" height="{box.height * _SCALE:.0f}"'
    named = f'role="img" aria-label="{art.escaped(scene.title or "Map")}"'
    svg = art.document(symbols + tracks + pieces, box, f"{size} {named}")
    crossed = next((patch.crossed for patch in patches if patch.crossed.masks), scene.crossed)
    samples = {tile for patch in patches for tile in patch.samples}
    keys = entries(replace(scene, crossed=crossed), samples, LIGHT)
    return {
        "open_svg": Markup("".join(svg.partition("</defs>")[:2])),
        "tracks": Markup(tracks),
        "pieces": Markup(pieces),
        "paper": LIGHT.paper,
        "least_width": round(box.width / RADIUS * _LEAST_PIXELS),
        "hexagon": f"M0 0{plane.hexagon(0.92)}",
        "routes": {
            trip.number: "".join(curve([*map(point, leg)]) for leg in trip.route)
            for trip in view.known.expeditions
        },
        "key": [(name, Markup(art.document(key, _SWATCH))) for name, key in keys],
        "chart": {
            "unit": RADIUS,
            "box": [box.left, box.top, box.width, box.height],
            "party": view.hex,
        },
    }
