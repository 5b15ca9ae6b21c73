"""The players' page as named parts, each of which the live page can replace by itself."""

import json
from functools import cached_property
from typing import Any

from markupsafe import Markup

from hexnb.drawing import art
from hexnb.drawing.geometry import Box, curve, plane_of
from hexnb.drawing.legend import entries
from hexnb.drawing.palette import LIGHT
from hexnb.drawing.pieces import draw_party, draw_tracks, party_point
from hexnb.drawing.player_tiles import parse_label
from hexnb.drawing.scene import Edge, Ground, Mark, Stretch, Tile
from hexnb.exports import page_extras
from hexnb.exports.page_extras import PageReader
from hexnb.exports.page_tiles import PageTiles
from hexnb.exports.role_parts import draft_part
from hexnb.grid import Grid
from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.viewer.panels import Panels, blank_words, macro, party_words

_SWATCH = Box(-52, -52, 52, 52)


class PageParts:
    """One view's parts, each made when first asked for. It takes over the `earlier` one's tiles."""

    def __init__(self, view: PlayerView, earlier: "PageParts | None", *, live: bool) -> None:
        self.view, self.live, self._panels = view, live, Panels(view, lazy=live)
        same_grid = earlier and earlier.land.grid == view.grid
        self.land: PageTiles = earlier.land if earlier and same_grid else PageTiles(view.grid)
        self.land.show(view)
        self.box = self.land.extent()
        self.extent = self.box if view.known.map or not view.known.own_map.is_blank else None
        """None while there is no map to show."""
        self._lazy: dict[str, Markup] = {}

    @property
    def title(self) -> str:
        return f"{self.view.known.name}: day {self.view.day}"

    @cached_property
    def shared(self) -> dict[str, Markup]:
        """The parts that every page has."""
        scene, tracks, token = self.land.scene, "", ""
        if party := scene.party:
            tracks, token = draw_tracks(scene), draw_party(scene, party, party_point(scene, party))
        key = render(
            "exports/page_templates/key.html", known=self.view.known, slot=self._key_slot()
        )
        return self._panels.parts() | {
            "status": macro("status", self.view.known),
            "chart": Markup('<data id="chart" value="{}"></data>').format(
                json.dumps(self._chart())
            ),
            "tracks": Markup(tracks),
            "token": Markup(token),
            "key": key,
        }

    def own(self, player: str) -> dict[str, Markup]:
        reader = PageReader(self.view, self.live, player)
        makers = page_extras.OWN_PARTS | page_extras.OVERLAYS | page_extras.MAP_PARTS
        makers |= page_extras.HEADER_PARTS
        return {name: make(reader) for name, make in makers.items()}

    def lazy(self, name: str) -> Markup:
        """A part that a page asks for by name. There is no error for one that doesn't exist."""
        if name in self._lazy:
            return self._lazy[name]
        kind, _, number = name.partition(":")
        if name == "key:entries":
            made = self._key()
        elif kind == "draft":
            made = draft_part(self.view, number)
        else:
            made = self._route(number) if kind == "route" else self._panels.part(name)
        if len(self._lazy) < 200:
            self._lazy[name] = made
        return made

    def _chart(self) -> dict[str, Any]:
        return {
            "grid": grid_json(self.view.grid),
            "box": self.box,
            "shown": bool(self.extent),
            "blank": blank_words(self.view.known),
            "levels": self.land.levels,
            "party": self.view.hex,
            "here": self.view.hex and party_words(self.view.known),
        }

    def _route(self, number: str) -> Markup:
        grid, trips = self.view.grid, self.view.known.expeditions
        legs = (leg for trip in trips if str(trip.number) == number for leg in trip.route)
        point = plane_of(grid).point
        path = "".join(curve([point(parse_label(grid, hex)) for hex in leg]) for leg in legs)
        return Markup('<path d="{}"/>').format(path) if path else Markup()

    def _key_slot(self) -> Markup:
        inside = "" if self.live else self._key()
        return Markup('<div class="key" data-part="key:entries" data-lazy>{}</div>').format(inside)

    def _key(self) -> Markup:
        known = self.view.known
        grounds = [Ground(name, look.colour, look.glyph) for name, look in self.view.looks]
        kinds = {(link.kind, link.barrier) for link in known.map.links} if known.map else set()
        paths = {kind for kind, barrier in kinds if not barrier}
        sample = Tile(
            grounds[0] if grounds else Ground("", "#000000"),
            marks=tuple(
                {Mark("", "major" if p.visited else "minor") for p in known.places if p.hex}
            ),
            roads=("",) * ("road" in paths),
            rivers=("",) * ("river" in paths),
            paths=tuple(Stretch(kind, "") for kind in paths - {"road", "river"}),
            barriers=tuple(Edge(kind, "") for kind, barrier in kinds if barrier),
        )
        keys = entries(self.land.scene, [sample] if grounds else [], LIGHT, grounds)
        return Markup().join(
            Markup("<span>{}{}</span>").format(Markup(art.document(picture, _SWATCH)), name)
            for name, picture in keys
        )


def grid_json(grid: Grid) -> dict[str, Any]:
    """What grid.js needs to name any hex."""
    numbers = grid.numbers
    return {
        "flat": grid.orientation == "flat",
        "even": grid.parity == "even",
        "numbering": {
            "first": numbers.first._asdict(),
            "second": numbers.second._asdict(),
            "separator": numbers.separator,
            "rowFirst": numbers.row_first,
            "packed": numbers.packed,
        },
    }
