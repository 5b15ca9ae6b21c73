"""The land itself: terrain, coasts, paths, barriers, borders and numbers.

Each hex draws only within its own sides, so patches of land can be drawn apart and laid together.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import (
    RADIUS,
    Box,
    Plane,
    Spot,
    between,
    curve,
    pair,
    plane_of,
    relative_path,
    scatter,
)
from hexnb.drawing.lines import FLUSH, draw_barrier, draw_far_lines, draw_path
from hexnb.drawing.palette import BORDER, CREAM, DANGER, Theme, fogged, mix, tones
from hexnb.drawing.scene import Ground, Scene, Tile
from hexnb.drawing.whole_map import Way
from hexnb.grid import Axial, Cell, Point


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
        by_fog["pictured" if scene.pictured(cell) else scene.fog(cell)].append((spot, tile))
    fog = _Painter(plane, tiles, by_fog["unseen"], theme, unseen=True)
    clear = _Painter(plane, tiles, by_fog["seen"] + by_fog["crossed"], theme, unseen=False)
    crossed = [spot for spot, _ in by_fog["crossed"]]
    layers = [fog.fills(), clear.fills()]
    if by_fog["pictured"] and scene.shows_lines:
        over = _Painter(plane, tiles, by_fog["pictured"], theme, unseen=False)
        layers += [over.tints() if scene.over_picture == "terrain" else "", over.lines()]
        layers += [over.edge_numbers() if scene.for_players and detail.numbers else ""]
    for painter in (fog, clear):
        layers += [painter.coasts(), painter.glyphs() if detail.glyphs else "", painter.lines()]
        layers += [painter.numbers(set(crossed)) if detail.numbers else ""]
    return "".join(layers) + crossed_plates(plane, crossed, numbered=detail.numbers)


def draw_lines(scene: Scene, cells: Sequence[Cell], theme: Theme) -> str:
    """Only the paths and barriers of some hexes, to go over something that hides the land."""
    plane = plane_of(scene.grid)
    hexes = [(plane.spot(c), scene.tiles[c]) for c in cells if scene.shows_lines]
    painter = _Painter(plane, {spot.axial: t for spot, t in hexes}, hexes, theme, unseen=False)
    return painter.rivers() + painter.barriers() + painter.other_paths() + painter.roads()


def crossed_plates(plane: Plane, spots: Sequence[Spot], *, numbered: bool = True) -> str:
    """A crossed hex has its number on a dark plate. Its sides are left free for borders."""
    return number_plates(plane, spots, CREAM, "#4a3826", numbered=numbered)


def number_plates(
    plane: Plane, spots: Sequence[Spot], ink: str, fill: str, *, numbered: bool = True
) -> str:
    bars = "".join(
        f"M{spot.x - 6 * len(spot.label)} {spot.y - _rise(plane) - 8}h{12 * len(spot.label)}"
        for spot in spots
    )
    plates = art.stroke(bars, ink, 31) + art.stroke(bars, fill, 26)
    return plates + (_numbers(plane, spots, f'fill="{ink}"') if numbered else "")


def _rise(plane: Plane) -> int:
    return 56 if plane.flat else 50


def _numbers(plane: Plane, spots: Iterable[Spot], pen: str) -> str:
    texts = (f'<text x="{s.x}" y="{s.y - _rise(plane)}">{s.label}</text>' for s in spots)
    return art.group(f'font-family="{art.SANS}" font-size="24" {pen}', "".join(texts))


def border(path: str, colour: str) -> str:
    """Its dashes fall alike from either end of a side, since the hexes on both sides draw it."""
    return art.stroke(path, colour, 5.5, f'stroke-dasharray="17 8" stroke-dashoffset="8.5" {FLUSH}')


def danger_band(path: str) -> str:
    return art.stroke(path, DANGER, 18, f'stroke-opacity=".24" {FLUSH}')


def draw_far_ways(plane: Plane, ways: Iterable[Way], within: Box, pixels: float) -> str:
    """Paths and barriers as thin lines, for hexes of this radius in pixels."""
    paths: dict[str, str] = defaultdict(str)
    barriers, near = "", within.grown(RADIUS * 14)
    for kind, cells, is_barrier in ways:
        # A look at every few hexes is enough to pass over the many that are far off.
        if not any(near.holds(plane.point(cell)) for cell in cells[::8]):
            continue
        if is_barrier:
            a, b = plane.side_towards(plane.spot(cells[0]), cells[1])
            barriers += f"M{pair(a)} {pair(b)}"
        else:
            points = [plane.point(cell) for cell in cells]
            paths[kind] += curve(points) if pixels > 6 else "M" + " ".join(map(pair, points))
    return draw_far_lines(paths, barriers, RADIUS / pixels)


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

    def _tint(self, colour: str) -> str:
        """Dimmed less than the terrain is, so that it can be followed through the fog."""
        return mix(colour, fogged(colour, self.theme, self.unseen), 0.6)

    def _line(self, colour: str) -> str:
        return mix(colour, "white", max(self.theme.lift / 2, 0.15) if self.unseen else 0)

    def edge_numbers(self) -> str:
        """The players' picture stops short of unseen hexes, which may cut a printed number."""
        spots = [spot for spot, _ in self.hexes if not all(self._neighbours(spot))]
        return number_plates(self.plane, spots, "#4a3826", CREAM) if spots else ""

    def _neighbours(self, spot: Spot) -> list[Tile | None]:
        return [self.tiles.get(axial) for axial in self.plane.around(spot.axial)]

    def fills(self) -> str:
        return "".join(
            f'<path d="{self.plane.hexagons(spots)}" fill="{tone.fill}" stroke-width="3" '
            f'stroke="{mix(tone.line, tone.fill, 0.5 if ground.glyph == "water" else 0)}"/>'
            for ground, tone, spots in self.grounds
        )

    def tints(self) -> str:
        """A wash that lets a picture through, and a solid badge, clear of printed numbers."""
        drawn = []
        for ground, tone, spots in self.grounds:
            badges = [spot._replace(x=spot.x - (56 if self.plane.flat else 48)) for spot in spots]
            glyphs = (art.glyph(ground.glyph, *(round(n / 0.4) for n in at[1:3])) for at in badges)
            pens = f'fill="{tone.shade}" stroke="{tone.ink}" color="{tone.light}" stroke-width="5"'
            shapes = (
                f'<g fill="{tone.fill}"><path d="{self.plane.hexagons(spots, 0.9)}" '
                f'fill-opacity=".28" stroke="{tone.fill}" stroke-width="11"/>'
                f'<path d="{self.plane.hexagons(badges, 0.34)}" stroke="{tone.ink}" '
                'stroke-width="3"/></g>'
            )
            drawn += [shapes, art.group(f'{pens} transform="scale(.4)"', "".join(glyphs))]
        return "".join(drawn)

    def lines(self) -> str:
        return self.borders() + self.rivers() + self.barriers() + self.other_paths() + self.roads()

    def glyphs(self) -> str:
        drawn = []
        for ground, tone, spots in self.grounds:
            bare: list[str] = []
            marked: list[str] = []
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
        band = safe = dangerous = ""
        for spot, tile in self.hexes:
            zones = [other and other.zone for other in self._neighbours(spot)]
            if zones.count(tile.zone) == 6:
                continue
            at, within = (spot.x, spot.y), bool(tile.zone and tile.zone.dangerous)
            sides = [zone != tile.zone for zone in zones]
            red = [
                s and (within or bool(z and z.dangerous)) for s, z in zip(sides, zones, strict=True)
            ]
            band += self.plane.sides(at, sides, 9) if within else ""
            dangerous += self.plane.sides(at, red)
            safe += self.plane.sides(at, [s and not r for s, r in zip(sides, red, strict=True)])
        return (
            danger_band(band)
            + border(safe, self._line(BORDER))
            + border(dangerous, self._line(DANGER))
        )

    def rivers(self) -> str:
        courses = (
            self._course(spot, tile.rivers, winding=True)
            for spot, tile in self.hexes
            if tile.rivers and not _is_water(tile)
        )
        return draw_path("river", "".join(courses), self._tint)

    def roads(self) -> str:
        courses = (self._course(spot, tile.roads) for spot, tile in self.hexes if tile.roads)
        return draw_path("road", "".join(courses), self._tint)

    def other_paths(self) -> str:
        courses: dict[str, str] = defaultdict(str)
        for spot, tile in self.hexes:
            for kind in {path.kind for path in tile.paths} if tile.paths else ():
                courses[kind] += self._course(spot, (p.to for p in tile.paths if p.kind == kind))
        return "".join(draw_path(kind, courses[kind], self._tint) for kind in sorted(courses))

    def barriers(self) -> str:
        lines: dict[tuple[str, bool], str] = defaultdict(str)
        for spot, tile in self.hexes:
            for kind, to, passable in tile.barriers:
                a, b = self.plane.side_towards(spot, to)
                # A road or a trail passes it, through a gap.
                passed = to in tile.roads or any(path.to == to for path in tile.paths)
                pieces = (
                    [(a, between(a, b, 0.36)), (b, between(b, a, 0.36))] if passed else [(a, b)]
                )
                lines[kind, passable] += "".join(f"M{pair(p)}L{pair(q)}" for p, q in pieces)
        return "".join(draw_barrier(k, lines[k, p], p, self._tint) for k, p in sorted(lines))

    def _course(self, spot: Spot, links: Iterable[Cell], *, winding: bool = False) -> str:
        """Path data that meets each linked side square on, so that it runs on without a kink."""
        linked = {self.plane.spot(cell).axial for cell in links}
        around = self.plane.around(spot.axial)
        gates = {n: self._gate(spot, n, winding) for n in range(6) if around[n] in linked}
        commands: list[tuple[str, Sequence[Point]]] = []
        middle = 0.0, 0.0
        if len(gates) > 1:
            straightest = min(combinations(gates, 2), key=lambda ends: abs(ends[1] - ends[0] - 3))
            (start, lead), (end, tail) = (gates.pop(n) for n in straightest)
            commands += ("m", [start]), ("c", [lead, tail, end])
            middle = between(between(start, end), between(lead, tail), 0.75)
        for gate, lead in gates.values():
            commands += ("m", [gate]), ("q", [lead, middle])
        return f"M{spot.x} {spot.y}{relative_path(commands)}" if commands else ""

    def _gate(self, spot: Spot, side: int, winding: bool) -> tuple[Point, Point]:
        """From the hex's centre: where a way crosses a side, and a point inwards to steer by."""
        (q, r), (dq, dr) = spot.axial, self.plane.steps[side]
        x, y = self.plane.edges[side]
        # Both hexes must agree on it. A river keeps off the middle, which is the road's.
        luck = scatter(2 * q + dq, 2 * r + dr)
        aside = (0.2 + luck % 5 * 0.03) * (1 if luck & 64 else -1) if winding else 0
        aside *= 1 if side < 3 else -1
        gate = x - y * aside, y + x * aside
        return gate, (gate[0] - x * 0.62, gate[1] - y * 0.62)

    def numbers(self, but: Collection[Spot]) -> str:
        drawn = []
        for _, tone, spots in self.grounds:
            plain: list[Spot] = []
            edged: list[Spot] = []
            for spot in (spot for spot in spots if spot not in but):
                tile = self.tiles[spot.axial]
                (edged if tile.roads or tile.rivers or tile.paths else plain).append(spot)
            pen = f'fill="{tone.number}"'
            edge = f'stroke="{tone.fill}" stroke-width="8" paint-order="stroke"'
            drawn += [
                _numbers(self.plane, plain, pen),
                _numbers(self.plane, edged, f"{pen} {edge}"),
            ]
        return "".join(drawn)
