"""What moves about on the map: the party with its trail and sight, factions, pins and sketches."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import RADIUS, Box, Plane, Spot, between, curve, plane_of
from hexnb.drawing.ground import crossed_plates
from hexnb.drawing.lettering import Lettering, fit, lettering_at
from hexnb.drawing.lines import FLUSH
from hexnb.drawing.palette import FACTION, NOTE, PARTY, Theme
from hexnb.drawing.places import Room, name_box, room_needed
from hexnb.drawing.scene import Party, Pin, PlayerSketch, Scene
from hexnb.drawing.sketches import draw_sketches
from hexnb.grid import Cell, Point, disk, distance

# Each kind has a corner of the hex, clear of the number, the marks and the name.
_CORNERS = {"truth": (-64, 2), "note": (-52, -44), "rumor": (48, -52), "faction": (60, -8)}
_CORNERS["differs"] = _CORNERS["faction"]  # Players' maps have no factions.
_SMALL_WORDS = {"the", "a", "of", "and"}
_CAPTION_PLACES = ((0, 26), (40, 26), (20, -34), (0, -62), (-30, -34), (90, -20), (100, 24))
_TOKEN_REACH, _DIAL_REACH = 29, 43
_STANDS = [at for at in product(range(-72, 73, 12), repeat=2) if math.hypot(*at) < 80]
"""Where the party may stand, from the middle of its hex."""


def party_point(scene: Scene, party: Party) -> Point:
    """Always within the party's hex, however far across it is, and clear of names if it can be."""
    plane, wanted = plane_of(scene.grid), _point_on_the_way(scene, party)
    names = [
        box
        for cell in (party.cell, *scene.grid.neighbours(party.cell))
        if not scene.unnamed(cell)
        and (tile := scene.tiles.get(cell))
        and (box := name_box(plane, cell, tile))
    ]
    reach = _DIAL_REACH if party.origin and party.cost else _TOKEN_REACH

    def covers_a_name(at: Point) -> bool:
        return any(map(Box.around([at]).grown(reach).meets, names))

    if not covers_a_name(wanted):
        return wanted
    (x, y), tile = plane.point(party.cell), scene.tiles.get(party.cell)
    # A feature's mark stands in the middle.
    free = [(x + dx, y + dy) for dx, dy in _STANDS if abs(dx) > 45 or not (tile and tile.marks)]
    free.sort(key=lambda at: math.dist(at, wanted))
    return next((at for at in free if not covers_a_name(at)), wanted)


def _point_on_the_way(scene: Scene, party: Party) -> Point:
    plane = plane_of(scene.grid)
    x, y = centre = plane.point(party.cell)
    if party.origin and party.cost:
        edge = between(plane.point(party.origin), centre, 0.54)
        return between(edge, centre, party.progress / party.cost * 0.6)
    if party.carry and party.heading in scene.grid.directions:
        dx, dy = plane.edges[scene.grid.directions.index(party.heading)]
        return between(centre, (x + dx, y + dy), min(party.carry, 1) * 0.9)
    tile = scene.tiles.get(party.cell)
    return (x - 54, y - 2) if tile and tile.marks and not scene.unnamed(party.cell) else centre


def trail(path: str, scale: float = 1) -> str:
    dots = f'stroke-dasharray="0.1 {19 * scale:.4g}"'
    return art.stroke(path, "#fff", 14 * scale, dots) + art.stroke(path, PARTY, 9.5 * scale, dots)


def sight_line(path: str, scale: float = 1) -> str:
    glow = art.stroke(path, "#fff", 9 * scale, 'stroke-opacity=".8"')
    return glow + art.stroke(path, "#dd9200", 4.5 * scale)


def draw_tracks(scene: Scene, scale: float = 1) -> str:
    """The trail, and the outline of what is in sight. They go under the names."""
    if not (party := scene.party):
        return ""
    plane = plane_of(scene.grid)
    ring = plane.ring(plane.spot(party.cell).axial, party.sight)
    on_map = (each for each in ring if scene.grid.at_axial(*each[0]) in scene.tiles)
    outline = "".join(plane.sides(plane.centre(axial), sides) for axial, sides in on_map)
    runs: list[list[Point]] = [[]]
    cells = [*party.trail, party.cell]
    for cell, after in pairwise(cells):
        if cell != after:
            runs[-1].append(plane.point(cell))
            if distance(cell, after) > 1:
                runs.append([])
    runs[-1].append(party_point(scene, party))
    path = "".join(curve(run) for run in runs if len(run) > 1)
    under_way = [plane.spot(party.cell)] if party.origin or party.carry else []
    return (
        sight_line(outline, scale**0.5)
        + art.stroke(plane.hexagons(under_way, 0.92), PARTY, 4)
        + trail(path, scale**0.75)
        + crossed_plates(plane, _plates_under(scene, cells) if scale == 1 else ())
        + (art.use("strayed", plane.point(party.believed), scale) if party.believed else "")
    )


def _plates_under(scene: Scene, trail: Sequence[Cell]) -> list[Spot]:
    """The crossed hexes whose numbers a trail runs over, which go on top again to be read."""
    plane, spots = plane_of(scene.grid), set()
    for step in pairwise(trail):
        upper, lower = sorted(step, key=lambda cell: plane.spot(cell).y)
        due_north = upper != lower and plane.spot(upper).x == plane.spot(lower).x
        if due_north and lower in scene.tiles and lower in scene.crossed:
            spots.add(plane.spot(lower))
    return sorted(spots)


def pinned_cells(scene: Scene) -> set[Cell]:
    """Every hex that `draw_pins` draws on."""
    return {pin.cell for pin in scene.pins}.union(*(sketch.cells for sketch in scene.sketches))


class Pinned(NamedTuple):
    pins: list[Pin]
    sketches: list[PlayerSketch]
    around: list[Cell]
    """The hexes whose tiles and fog bear on how they are drawn."""


def pinned_within(scene: Scene, box: Box) -> Pinned:
    """All that `draw_pins` would draw in a box."""
    plane = plane_of(scene.grid)
    pins = [pin for pin in scene.pins if box.holds(plane.point(pin.cell))]
    reach = box.grown(RADIUS)
    sketches = [sketch for sketch in scene.sketches if sketch.box.meets(reach)]
    around = {near for cell in {pin.cell for pin in pins} for near in disk(cell, 1)}
    return Pinned(pins, sketches, sorted(around.union(sketch.cells[0] for sketch in sketches)))


def draw_pins(scene: Scene, within: Box, theme: Theme, scale: float = 1) -> str:
    """Pins, factions and players' sketches, at `scale` times their usual size."""
    plane = plane_of(scene.grid)
    stacks: dict[tuple[Cell, str], list[Pin]] = defaultdict(list)
    for pin in scene.pins:
        if within.holds(plane.point(pin.cell)):
            stacks[pin.cell, pin.kind].append(pin)
    symbols, captions, room = [], Lettering(), Room(3 * RADIUS, within)
    marks = [s for s in scene.sketches if len(s.points) == 1 and within.holds(s.points[0])]
    for mark in marks:
        room.take(mark.box.grown(28))
    pinned = {cell for cell, _ in stacks}.union(mark.cells[0] for mark in marks)
    blanks = "".join(_blank_hex(plane, cell) for cell in sorted(pinned) if cell not in scene.tiles)
    for cell, kind in sorted(stacks):
        (x, y), (dx, dy) = plane.point(cell), _CORNERS[kind]
        at, size = (x + dx, y + dy), scale**0.8
        box = Box.around([at]).grown(16 * size)
        symbols.append(
            draw_pin(min(stacks[cell, kind]), within.nudge(at, box.grown(16 * size)), size)
        )
        room.take(box)
    for kind in ("faction", "note") if scale == 1 else ():
        for cell in sorted(cell for cell, other in stacks if other == kind):
            _caption(scene, stacks[cell, kind], room, captions, lettering_at(scene, theme, cell))
    sketched = draw_sketches(scene.sketches, within, theme, scale)
    return f"{blanks}{sketched}{''.join(symbols)}{captions}"


def draw_pin(pin: Pin, at: Point, scale: float = 1) -> str:
    """A faction's shield bears its initials, for when there is no room for its name."""
    if pin.kind != "faction":
        return art.use(pin.kind, at, scale)
    initials = "".join(word[0] for word in pin.text.split() if word.lower() not in _SMALL_WORDS)[:2]
    size = (28 if len(initials) < 2 else 22) * scale
    pen = f'font-family="{art.SANS}" font-size="{size:.0f}" font-weight="bold" fill="#fff"'
    letters = art.text(initials.upper(), (at[0], at[1] + size * 0.33), pen)
    return art.use("faction", at, scale) + letters


def _blank_hex(plane: Plane, cell: Cell) -> str:
    spot = plane.spot(cell)
    outline = art.stroke(plane.hexagons([spot], 0.96), "#8d8677", 3, 'stroke-dasharray="8 10"')
    style = f'font-family="{art.SANS}" font-size="24" fill="#8d8677"'
    return outline + art.text(spot.label, (spot.x, spot.y - 55), style)


def _caption(scene: Scene, pins: list[Pin], room: Room, captions: Lettering, theme: Theme) -> None:
    """A faction's name or a note, wherever about its hex it covers no other name."""
    plane, (cell, kind, _) = plane_of(scene.grid), pins[0]
    for near in (cell, *scene.grid.neighbours(cell)):
        if tile := scene.tiles.get(near):
            for box in room_needed(plane, near, tile):
                room.take(box)
    between_them = " · " if kind == "note" else ", "
    (x, y), text = plane.point(cell), between_them.join(sorted(pin.text for pin in pins))
    style = f'{theme.pen(FACTION)} font-weight="bold"' if kind == "faction" else theme.pen(NOTE)
    for width, (dx, dy) in product((170, 110), _CAPTION_PLACES):
        words = fit(text, 28, width, 2)
        top = x + dx, y + dy - (words.box((0, 0)).height if dy < 0 else 0)
        if room.claim(words.box(top)):
            captions.add(words, top, style, theme)
            return


def draw_party(scene: Scene, party: Party, at: Point, scale: float = 1) -> str:
    plane, (x, y), drawn = plane_of(scene.grid), at, ""
    if party.origin and party.cost:
        drawn += _dial(at, 38 * scale, party.progress, party.cost)
    elif party.carry and party.heading in scene.grid.directions:
        dx, dy = plane.edges[scene.grid.directions.index(party.heading)]
        place = f"translate({x:.0f} {y:.0f})rotate({math.degrees(math.atan2(dy, dx)):.0f})"
        drawn += (
            f'<path d="M24-17 52 0 24 17z" transform="{place}scale({scale:.3g})" '
            f'fill="{PARTY}" stroke="#fff" stroke-width="4"/>'
        )
    return drawn + art.use("astray" if party.believed or party.last_known else "party", at, scale)


def _dial(at: Point, radius: float, done: int, cost: int) -> str:
    """A ring with a segment for each watch that the hex takes, filled for those spent."""

    def arc(n: int) -> str:
        turns = (math.tau * (n + edge) / cost for edge in (0.04, 0.96))
        ends = [
            f"{at[0] + radius * math.sin(a):.0f} {at[1] - radius * math.cos(a):.0f}" for a in turns
        ]
        return f"M{ends[0]}A{radius:.0f} {radius:.0f} 0 {int(cost == 1)} 1 {ends[1]}"

    arcs, width = [arc(n) for n in range(min(cost, RADIUS))], radius / 4
    return (
        art.stroke("".join(arcs), "#5a1a1d", width * 1.45, FLUSH)
        + art.stroke("".join(arcs[done:]), "#fff", width, FLUSH)
        + art.stroke("".join(arcs[:done]), "#ff5a4f", width, FLUSH)
    )
