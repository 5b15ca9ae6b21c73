"""The Mapper's tools on the players' page, and the lines that they draw."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from hexnb.drawing import art
from hexnb.drawing.geometry import Box
from hexnb.drawing.mapper_scene import sketches
from hexnb.drawing.palette import LIGHT, tones
from hexnb.drawing.sketches import draw_sample, draw_sketches
from hexnb.grid import Grid
from hexnb.markup import render
from hexnb.players.mapper_work import (
    LINE_STYLES,
    OWN_COLOURS,
    SYMBOLS,
    Drawing,
    Note,
    PaintedHex,
)
from hexnb.players.submissions.mapper import MAX_POINTS
from hexnb.players.submissions.view_stamp import ViewStamp
from hexnb.viewer.between_games import between_games_panel

if TYPE_CHECKING:
    from hexnb.exports.page_extras import PageReader

_EVERYWHERE = Box(-1e9, -1e9, 1e9, 1e9)
_DATA = Markup('<data id="{}" value="{}" hidden></data>')


def _may_draw(reader: "PageReader") -> bool:
    """Offline anyone may, since the GM reads their file before taking it in."""
    return not reader.live or (
        bool(reader.player) and reader.view.has_role(reader.player, "mapper")
    )


def tools(reader: "PageReader") -> Markup:
    return _tools(own=not reader.view.known.map) if _may_draw(reader) else Markup()


@cache
def _tools(*, own: bool) -> Markup:
    return render(
        "exports/page_templates/mapper_tools.html",
        own=own,
        most_points=MAX_POINTS,
        symbols={name: Markup(draw_sample(name)) for name in SYMBOLS},
        styles={name: Markup(draw_sample(name)) for name in LINE_STYLES},
        terrains=[(name, colour, _swatch(name, colour)) for name, colour in OWN_COLOURS.items()],
        paper=LIGHT.paper,
    )


def _swatch(terrain: str, colour: str) -> Markup:
    tone = tones(colour, LIGHT, False)
    pens = f'fill="{tone.shade}" stroke="{tone.ink}" color="{tone.light}" stroke-width="3"'
    ground = f'<circle r="62" cy="10" fill="{colour}" stroke="none"/>'
    return Markup(art.group(pens, ground + art.glyph(terrain, 4, 0)))


def stamp(reader: "PageReader") -> Markup:
    """What each change says of the view on which it was made."""
    if not _may_draw(reader):
        return Markup()
    view = reader.view
    about = {"map": "shared" if view.known.map else "own", "seen": ViewStamp.of(view).model_dump()}
    start = Markup('<button id="mapper-start" data-do="draw">Draw your own map</button>')
    return _DATA.format("mapper-stamp", json.dumps(about)) + start


def work(reader: "PageReader") -> Markup:
    """What the reader can change or erase. Offline, it isn't known who that is."""
    if not _may_draw(reader):
        return Markup()
    known, chart = reader.view.known, reader.view.known.shown_map
    painted = () if known.map else known.own_map.painted
    return _work(reader.player, chart.notes, chart.drawings, painted)


@lru_cache(8)
def _work(
    player: str,
    notes: tuple[Note, ...],
    drawings: tuple[Drawing, ...],
    painted: tuple[PaintedHex, ...],
) -> Markup:
    every = (each for each in _as_changes(notes, drawings, painted) if each["author"])
    own = [each for each in every if player in {"", each["author"]}]
    return _DATA.format("mapper-work", json.dumps(own, ensure_ascii=False, separators=(",", ":")))


def _as_changes(
    notes: tuple[Note, ...], drawings: tuple[Drawing, ...], painted: tuple[PaintedHex, ...]
) -> Iterator[dict[str, Any]]:
    for n in notes:
        yield {"kind": "note", "id": n.id, "author": n.author, "hex": n.hex, "text": n.text}
    for each in drawings:
        yield {"kind": each.kind, "id": each.id, "author": each.author, "points": each.points}
    hexes: dict[tuple[str, str], list[str]] = defaultdict(list)
    for hex in painted:
        hexes[hex.author, hex.terrain].append(hex.hex)
    for (author, terrain), labels in hexes.items():
        yield {"kind": "paint", "author": author, "terrain": terrain, "hexes": labels}


def lines(reader: "PageReader") -> Markup:
    """A line may cross many of the page's tiles, so the lines are a layer of their own."""
    drawings = reader.view.known.shown_map.drawings
    return _lines(reader.view.grid, tuple(each for each in drawings if each.kind == "line"))


@lru_cache(2)
def _lines(grid: Grid, drawings: tuple[Drawing, ...]) -> Markup:
    return Markup(draw_sketches(sketches(grid, drawings), _EVERYWHERE, LIGHT))


def between_games(reader: "PageReader") -> Markup:
    return Markup() if reader.live else between_games_panel(reader.view, on_page=True)
