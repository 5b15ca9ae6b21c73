"""The key to a map, which lists only what is on it, and its scale."""

import math
from collections.abc import Collection, Iterator

from hexnb.drawing import art
from hexnb.drawing.geometry import Spot, plane_of
from hexnb.drawing.ground import border, crossed_plates, danger_band
from hexnb.drawing.lines import draw_barrier, draw_path
from hexnb.drawing.palette import BORDER, DANGER, Theme, tones
from hexnb.drawing.picture_fog import TICK, crossed_ticks, fog_pen
from hexnb.drawing.pieces import draw_pin, sight_line, trail
from hexnb.drawing.places import draw_mark
from hexnb.drawing.scene import Ground, Mark, Pin, Scene, Tile
from hexnb.drawing.sketches import draw_sample
from hexnb.words import count

_PLAIN = Ground("", "#c3d892")
_LINE = "M-42 10C-16-26 16 26 42-10"
_MOST_FACTIONS = 8
_PINS = {
    "rumor": "Rumor, as pinned",
    "truth": "Where a rumor leads",
    "note": "Mapper's note",
    "differs": "Not as the map had it",
}


def entries(
    scene: Scene, tiles: Collection[Tile], theme: Theme, grounds: Collection[Ground] = ()
) -> Iterator[tuple[str, str]]:
    """Each entry's words, and its picture, which fits within 50 of the origin."""
    if not scene.picture or scene.over_picture == "terrain":
        for ground in sorted({tile.ground for tile in tiles}.union(grounds)):
            yield ground.name.capitalize(), _swatch(scene, ground, theme)
    yield from _fog_on_picture(scene, theme) if scene.picture else _fog(scene, theme)
    if scene.shows_lines:
        yield from _lines(tiles)
    marks = {mark._replace(name="") for tile in tiles for mark in tile.marks}
    yield from _players_marks(marks) if scene.for_players else _marks(marks)
    if party := scene.party:
        if party.last_known:
            yield "Last known position", art.use("astray", (0, 0), 1.2)
        else:
            yield "The party", art.use("party", (0, 0), 1.2)
        if party.believed:
            yield "Astray", art.use("astray", (0, 0), 1.2)
            yield "Where players have it", art.use("strayed", (0, 0), 1.2)
        if len(party.trail) > 1:
            yield "Its trail", trail(_LINE)
        if party.sight:
            yield "In sight", sight_line("M-42 12-14-12 14 12 42-12")
    factions = sorted({pin._replace(cell="") for pin in scene.pins if pin.kind == "faction"})
    for pin in factions if len(factions) <= _MOST_FACTIONS else [Pin("", "faction", "Faction")]:
        yield pin.text, draw_pin(pin, (0, 0), 1.5)
    kinds = {pin.kind for pin in scene.pins}
    yield from (
        (words, art.use(kind, (0, 0), 1.5)) for kind, words in _PINS.items() if kind in kinds
    )
    for style in sorted({sketch.style for sketch in scene.sketches}):
        yield f"Mapper: {style}", draw_sample(style)


def _fog(scene: Scene, theme: Theme) -> Iterator[tuple[str, str]]:
    if scene.seen is not None:
        yield "Unseen", _swatch(scene, _PLAIN, theme, "unseen")
    if scene.seen is not None or scene.crossed.masks:
        yield "Seen", _swatch(scene, _PLAIN, theme)
        yield "Crossed", _swatch(scene, _PLAIN, theme, "crossed")


def _fog_on_picture(scene: Scene, theme: Theme) -> Iterator[tuple[str, str]]:
    seen = _swatch(scene, _PLAIN, theme)
    if scene.seen is not None:
        yield (
            "Unseen",
            f'{seen}<path d="M0 0{plane_of(scene.grid).hexagon(0.5)}" {fog_pen(theme)}/>',
        )
        yield "Seen", seen
    if scene.seen is not None or scene.crossed.masks:
        yield "Crossed", seen + crossed_ticks(f"M0 0{TICK}")


def _lines(tiles: Collection[Tile]) -> Iterator[tuple[str, str]]:
    yield from _paths_and_barriers(tiles)
    for dangerous in sorted({tile.zone.dangerous for tile in tiles if tile.zone}):
        line = border("M-50 0h100", DANGER if dangerous else BORDER)
        line += danger_band("M-50 9h100") if dangerous else ""
        yield "Dangerous region" if dangerous else "Region", line


def _paths_and_barriers(tiles: Collection[Tile]) -> Iterator[tuple[str, str]]:
    kinds = ["road"] * any(tile.roads for tile in tiles)
    kinds += sorted({path.kind for tile in tiles for path in tile.paths})
    kinds += ["river"] * any(tile.rivers for tile in tiles)
    yield from ((kind.capitalize(), draw_path(kind, _LINE)) for kind in kinds)
    for kind, passable in sorted({(b.kind, b.passable) for tile in tiles for b in tile.barriers}):
        words = "River to cross" if kind == "river" else kind.capitalize()
        yield words + ", passable" * passable, draw_barrier(kind, "M-37.5 0h75", passable)


def _players_marks(marks: Collection[Mark]) -> Iterator[tuple[str, str]]:
    for mark in sorted(marks):
        words = "Place reached" if mark.tier == "major" else "Place known of"
        yield words, draw_mark(mark, (0, 0), 1.2)


def _marks(marks: Collection[Mark]) -> Iterator[tuple[str, str]]:
    if any(mark.haven for mark in marks):
        yield "Haven", draw_mark(Mark("", haven=True), (0, 6), 1.1)
    kinds = sorted({(mark.tier, mark.visibility) for mark in marks if not mark.haven})
    all_overt = all(visibility == "overt" for _, visibility in kinds)
    for tier, visibility in kinds:
        words = f"{tier.capitalize()} feature" + ("" if all_overt else f", {visibility}")
        yield words, draw_mark(Mark("", tier, visibility), (0, 0), 1.2)
    if not all(mark.known for mark in marks):
        yield "Hollow: not yet found", draw_mark(Mark("", "major", known=False), (0, 0), 1.2)


def _swatch(scene: Scene, ground: Ground, theme: Theme, fog: str = "seen") -> str:
    plane, here = plane_of(scene.grid), [Spot((0, 0), 0, 0, "0507")]
    tone = tones(ground.colour, theme, fog == "unseen")
    land = art.group(
        f'fill="{tone.shade}" stroke="{tone.ink}" color="{tone.light}" stroke-width="3"',
        f'<path d="{plane.hexagons(here)}" fill="{tone.fill}" stroke="{tone.line}"/>'
        + art.glyph(ground.glyph, 4, -12),
    )
    # The plate is enlarged, and moved to the middle, so that its number can be read.
    plate = crossed_plates(plane, here if fog == "crossed" else [])
    return art.group('transform="scale(.5)"', land) + art.group(
        'transform="translate(0 60)"', plate
    )


def scale_bar(scene: Scene, longest: float) -> tuple[float, str]:
    """The length and words of a bar for a round number of miles, no longer than `longest`."""
    per_hex = 2 * math.hypot(*plane_of(scene.grid).edges[0])
    power = 10 ** math.floor(math.log10(longest / per_hex))
    hexes = max(n * power for n in (1, 2, 5) if n * power <= longest / per_hex)
    miles = hexes * scene.hex_miles
    return hexes * per_hex, count(miles, "mile") if miles else count(hexes, "hex")
