"""The land itself: terrain, coasts, rivers, roads, borders and numbers.

Each hex draws only within its own sides, so patches of land can be drawn apart and laid together.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import Axial, Plane, Spot, between, pair, plane_of, scatter
from hexnb.drawing.palette import BORDER, DANGER, RIVER, ROAD, Theme, fogged, mix, tones
from hexnb.drawing.scene import Ground, Scene, Tile
from hexnb.grid import Cell, Point

_FLUSH = 'stroke-linecap="butt"'


class Detail(NamedTuple):
    glyphs: bool = True
    numbers: bool = True

    @classmethod
    def at(cls, pixels: float) -> "Detail":
        """What can be made out on hexes of this radius."""
        return cls(glyphs=pixels >= 12.5, numbers=pixels >= 24)


def draw_ground(
    scene: Scene, cells: Sequence[Cell], rim: Iterable[Cell], theme: Theme, detail: Detail
) -> str:
    """Some hexes. `rim` holds their other neighbours, which decide coasts and borders."""
    plane = plane_of(scene.grid)
    found = [(cell, plane.spot(cell), tile) for cell in cells if (tile := scene.tiles.get(cell))]
    tiles = {spot.axial: tile for _, spot, tile in found}
    tiles |= {plane.spot(cell).axial: tile for cell in rim if (tile := scene.tiles.get(cell))}
    by_fog: dict[str, list[tuple[Spot, Tile]]] = defaultdict(list)
    for cell, spot, tile in found:
        by_fog[scene.fog(cell)].append((spot, tile))
    fog = _Painter(plane, tiles, by_fog["unseen"], theme, unseen=True)
    clear = _Painter(plane, tiles, by_fog["seen"] + by_fog["crossed"], theme, unseen=False)
    crossed = crossed_rings(plane, [spot for spot, _ in by_fog["crossed"]])
    layers = [fog.fills(), clear.fills(), crossed]
    for painter in (fog, clear):
        layers += [painter.coasts(), painter.glyphs() if detail.glyphs else "", painter.borders()]
        layers += [painter.rivers(), painter.roads(), painter.numbers() if detail.numbers else ""]
    return "".join(layers)


def crossed_rings(plane: Plane, spots: Sequence[Spot]) -> str:
    band, line = plane.hexagons(spots, 0.93), plane.hexagons(spots, 0.87)
    return art.stroke(band, "#fff6d0", 10, 'stroke-opacity=".85"') + art.stroke(
        line, "#b98a2e", 2.5
    )


def road(path: str, colour: str = ROAD, verge: str = "#f6e7c1") -> str:
    return art.stroke(path, colour, 12, _FLUSH) + art.stroke(path, verge, 6)


def river(path: str, colour: str = RIVER, bank: str = "#3f7fae") -> str:
    return art.stroke(path, bank, 15, _FLUSH) + art.stroke(path, colour, 10)


def border(path: str, colour: str, dangerous: bool) -> str:
    wash = art.stroke(path, colour, 14, f'stroke-opacity="{0.3 if dangerous else 0.16}" {_FLUSH}')
    return wash + art.stroke(path, colour, 3.5, "" if dangerous else 'stroke-dasharray="9 10"')


def _is_water(tile: Tile) -> bool:
    return tile.ground.glyph == "water"


class _Painter:
    """Draws hexes that are all in fog, or all clear of it."""

    def __init__(
        self,
        plane: Plane,
        tiles: Mapping[Axial, Tile],
        hexes: Sequence[tuple[Spot, Tile]],
        theme: Theme,
        *,
        unseen: bool,
    ) -> None:
        self.plane, self.tiles, self.hexes = plane, tiles, hexes
        self.theme, self.unseen = theme, unseen
        by_ground: dict[Ground, list[Spot]] = defaultdict(list)
        for spot, tile in hexes:
            by_ground[tile.ground].append(spot)
        self.grounds = [(g, tones(g.colour, theme, unseen), s) for g, s in by_ground.items()]

    def _tint(self, colour: str, strength: float = 1) -> str:
        return mix(colour, fogged(colour, self.theme, self.unseen), strength)

    def _neighbours(self, spot: Spot) -> list[Tile | None]:
        return [self.tiles.get(axial) for axial in self.plane.around(spot.axial)]

    def fills(self) -> str:
        return "".join(
            f'<path d="{self.plane.hexagons(spots)}" fill="{tone.fill}" stroke-width="2.5" '
            f'stroke="{mix(tone.line, tone.fill, 0.5 if ground.glyph == "water" else 0)}"/>'
            for ground, tone, spots in self.grounds
        )

    def glyphs(self) -> str:
        drawn = []
        for ground, tone, spots in self.grounds:
            bare, marked = [], []
            for spot in spots:
                tile = self.tiles[spot.axial]
                glyph = art.glyph(ground.glyph, spot.x, spot.y, scatter(*spot.axial))
                busy = tile.marks or tile.names_zone
                (marked if busy else bare).append(glyph)
            for tint, glyphs in ((0, bare), (0.62, marked)):
                shade, ink, light = (
                    mix(t, tone.fill, tint) for t in (tone.shade, tone.ink, tone.light)
                )
                pens = f'fill="{shade}" stroke="{ink}" color="{light}" stroke-width="3"'
                drawn.append(art.group(pens, "".join(glyphs)))
        return "".join(drawn)

    def coasts(self) -> str:
        drawn = []
        for ground, tone, spots in self.grounds:
            if ground.glyph == "water":
                shores = [
                    (
                        (spot.x, spot.y),
                        [bool(t and not _is_water(t)) for t in self._neighbours(spot)],
                    )
                    for spot in spots
                ]
                for inset, colour, width in (
                    (26, mix(tone.fill, tone.light, 0.7), 3),
                    (10, tone.light, 16),
                    (2, mix(tone.ink, tone.shade, 0.4), 4.5),
                ):
                    path = "".join(self.plane.sides(at, sides, inset) for at, sides in shores)
                    drawn.append(art.stroke(path, colour, width))
        return "".join(drawn)

    def borders(self) -> str:
        paths = {False: "", True: ""}
        for spot, tile in self.hexes:
            if zone := tile.zone:
                sides = [not other or other.zone != zone for other in self._neighbours(spot)]
                paths[zone.dangerous] += self.plane.sides((spot.x, spot.y), sides, 7)
        return "".join(
            border(path, self._tint(DANGER if dangerous else BORDER, 0.35), dangerous)
            for dangerous, path in paths.items()
        )

    def rivers(self) -> str:
        courses = (
            self._course(spot, tile.rivers, winding=True)
            for spot, tile in self.hexes
            if tile.rivers and not _is_water(tile)
        )
        return river("".join(courses), self._tint(RIVER, 0.7), self._tint("#3f7fae", 0.7))

    def roads(self) -> str:
        courses = (self._course(spot, tile.roads) for spot, tile in self.hexes if tile.roads)
        return road("".join(courses), self._tint(ROAD, 0.7), self._tint("#f6e7c1", 0.7))

    def _course(self, spot: Spot, links: Iterable[Cell], *, winding: bool = False) -> str:
        """Path data that meets each linked side square on, so that it runs on without a kink."""
        linked = {self.plane.spot(cell).axial for cell in links}
        around = self.plane.around(spot.axial)
        gates = {n: self._gate(spot, n, winding) for n in range(6) if around[n] in linked}
        path, middle = "", (float(spot.x), float(spot.y))
        if len(gates) > 1:
            straightest = min(combinations(gates, 2), key=lambda ends: abs(ends[1] - ends[0] - 3))
            (start, lead), (end, tail) = (gates.pop(n) for n in straightest)
            path = f"M{pair(start)}C{pair(lead)} {pair(tail)} {pair(end)}"
            middle = between(between(start, end), between(lead, tail), 0.75)
        branches = (f"M{pair(gate)}Q{pair(lead)} {pair(middle)}" for gate, lead in gates.values())
        return path + "".join(branches)

    def _gate(self, spot: Spot, side: int, winding: bool) -> tuple[Point, Point]:
        """Where a way crosses a side, and a point inwards from there to steer by."""
        (q, r), (dq, dr) = spot.axial, self.plane.steps[side]
        x, y = self.plane.edges[side]
        # Both hexes must agree on it. A river keeps off the middle, which is the road's.
        luck = scatter(2 * q + dq, 2 * r + dr)
        aside = (0.2 + luck % 5 * 0.03) * (1 if luck & 64 else -1) if winding else 0
        aside *= 1 if side < 3 else -1
        gate = spot.x + x - y * aside, spot.y + y + x * aside
        return gate, (gate[0] - x * 0.62, gate[1] - y * 0.62)

    def numbers(self) -> str:
        rise = 57 if self.plane.flat else 52
        numbers = (
            art.group(
                f'fill="{tone.number}"',
                "".join(f'<text x="{s.x}" y="{s.y - rise}">{s.label}</text>' for s in spots),
            )
            for _, tone, spots in self.grounds
        )
        return art.group(f'font-family="{art.SANS}" font-size="24"', "".join(numbers))
