"""The players' page. Offline, it is one HTML file that asks the network for nothing."""

import hashlib
import threading
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from hexnb.collector import collector_paused
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.palette import LIGHT
from hexnb.exports import page_extras
from hexnb.exports.page_parts import PageParts
from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.players.submissions import MAX_SUBMISSION_BYTES
from hexnb.viewer.panels import PANELS

_LEAST_PIXELS = 18
"""A hex's radius when no script can zoom. A wider map scrolls instead of shrinking."""
_OPENING_REACH = 7 * RADIUS
_OWN = "exports/page_templates"
_SCRIPTS = ("parts", "outbox", "forms", "grid", "tiles", "map", "gestures", "card")

_drawing = threading.Lock()
_last: list[PageParts] = []
"""The last offline page's parts, whose tiles the next one reuses."""


@cache
def _asset(path: str) -> str:
    return (Path(__file__).parents[1] / path).read_text(encoding="utf-8")


def _script(*, live: bool) -> str:
    own = [f"{_OWN}/{name}.js" for name in (*_SCRIPTS, *["connection"] * live)]
    blocks = "".join(f"{{\n{_asset(path)}}}\n" for path in (*own, *page_extras.SCRIPTS))
    return f'"use strict";\n{_asset(f"{_OWN}/page.js")}{blocks}'


def _digest(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _style() -> str:
    return "".join(map(_asset, ("viewer/panels.css", f"{_OWN}/page.css", *page_extras.STYLES)))


def live_version() -> str:
    """Changes with the live page's code, so that an open page can reload after an upgrade."""
    return _digest(_script(live=True) + _style() + _asset(f"{_OWN}/page.html"))


@collector_paused()
def page(view: PlayerView) -> str:
    with _drawing:
        _last[:] = [parts := PageParts(view, _last[0] if _last else None, live=False)]
        return _page(
            parts,
            parts.own(""),
            parts.extent and parts.land.tiles(0),
            parts.extent,
            campaign=view.campaign or view.known.name,
            player="",
            socket="",
            overview=[line for n in parts.land.levels for line in parts.land.tiles(n).values()],
            routes=[f"route:{trip.number}" for trip in view.known.expeditions if trip.route],
        )


def page_bytes(view: PlayerView) -> bytes:
    return page(view).encode()


def live_page(
    parts: PageParts, own: Mapping[str, Markup], *, campaign: str, player: str, host: str
) -> str:
    """It comes with the land around the party, and asks `host` for the rest."""
    tiles = box = None
    if parts.extent and (party := parts.land.scene.party):
        box = Box.around([plane_of(parts.view.grid).point(party.cell)]).grown(_OPENING_REACH)
        tiles, box = parts.land.tiles(0, box), box.within(parts.extent)
    rest: dict[str, Any] = {"campaign": campaign, "player": player, "overview": (), "routes": ()}
    return _page(parts, own, tiles, box, socket=f"ws://{host}", **rest)


def _page(
    parts: PageParts,
    own: Mapping[str, Markup],
    tiles: Mapping[str, str] | None,
    box: Box | None,
    **values: Any,
) -> str:
    def layer(name: str) -> Markup:
        lines = (line for key, line in (tiles or {}).items() if key.startswith(f"{name}-"))
        return Markup("\n".join(lines))

    script = _script(live=parts.live)
    return render(
        f"{_OWN}/page.html",
        page=parts,
        parts={**parts.shared, **own},
        panels=PANELS,
        extras=page_extras,
        box=box,
        layer=layer,
        least_width=box and round(box.width / RADIUS * _LEAST_PIXELS),
        symbols=Markup(_symbols()),
        paper=LIGHT.paper,
        max_bytes=MAX_SUBMISSION_BYTES,
        version=live_version(),
        style=Markup(_style()),
        script=Markup(script),
        script_hash=_digest(script),
        **values,
    )


@cache
def _symbols() -> str:
    """Every symbol, since a tile that arrives later may use any."""
    lines = _asset("drawing/art.svg").splitlines()
    return "".join(line for line in lines if ' id="hx-' in line)
