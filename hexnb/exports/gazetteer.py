"""The GM's key as one linked HTML file, which needs no network and prints well."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from hexnb.collector import collector_paused
from hexnb.drawing import Scene, to_png, to_svg
from hexnb.exports.links import GazetteerLinks
from hexnb.exports.maps import for_export, suffix_of, world_scene
from hexnb.formats.files import write_file
from hexnb.grid import Cell, distance, label_order
from hexnb.markup import render
from hexnb.markup.data_urls import data_url
from hexnb.paths import StrPath
from hexnb.pictures.handouts import preview
from hexnb.progress import begin, showing_progress, track
from hexnb.rules import Fact, State
from hexnb.rules.events import NoteAdded
from hexnb.rules.members import columns_in
from hexnb.rules.shown import acquaintance_of
from hexnb.rules.state import Member
from hexnb.words import fold, join
from hexnb.world import Area, Feature, Hex, Region, Rumor, World, person_ties
from hexnb.world import Path as Way
from hexnb.world.records import REGION_RINGS
from hexnb.world.rule_sentences import effects_phrase, sentence
from hexnb.world.texts import note_source

_MOST_LINKED_HEXES = 5000
"""On a page's width, more hexes than this are too small to click, and slow a browser down."""
_PICTURE_PIXELS = 2400
_HANDOUT_PIXELS = 900
_MOST_LISTED = 12
_HEX_LINK = Markup('<a href="#hex-{0}">{0}</a>')
_TARGET = re.compile(r'<path data-hex="([^"]+)"[^>]*/>')


class _HexEntry(NamedTuple):
    hex: Hex
    region: Area
    features: list[Feature]
    ways: list[Way]
    rumors: list[Rumor]
    notes: list[Fact[NoteAdded]]
    around: list[tuple[str, Hex]]


@showing_progress()
def export_gazetteer(
    world: World,
    path: StrPath,
    *,
    picture: bool = True,
    overwrite: bool = False,
    known: Container[str] = (),
    notes: Sequence[Fact[NoteAdded]] = (),
    state: State | None = None,
) -> Path:
    """Write a world's gazetteer. It is the GM's, with every secret.

    With `picture=False`, its map is in hexnb's own art, even if the world has a picture.
    """
    suffix_of(path, "A gazetteer", ".html", ".htm")
    return write_file(
        path, gazetteer(world, known, notes, picture=picture, state=state).encode(), overwrite
    )


@collector_paused()
def gazetteer(
    world: World,
    known: Container[str] = (),
    notes: Sequence[Fact[NoteAdded]] = (),
    *,
    picture: bool = True,
    state: State | None = None,
) -> str:
    """`known` holds the ids of features to mark as known to the party. `notes` are the GM's.

    A campaign's `state` gives the roster, the loot, and what the party knows of people.
    """
    begin("Following the links")
    links = GazetteerLinks(world, [(note_source(n.day, n.cell), n.text) for n in notes])
    scene = for_export(world_scene(world), picture=picture)
    entries = _entries(world, notes, links)
    places = [(f.name, f.hex, f.tier == "major") for f in world.own.features]
    places += [(e.hex.name, e.hex.cell, False) for e in entries if e.hex.name]
    index = {(fold(name), cell): (name, cell, major) for name, cell, major in reversed(places)}
    listed = {entry.hex.cell for entry in entries}

    def hex_link(cell: Cell) -> str:
        label = world.grid.label(cell)
        return _HEX_LINK.format(label) if cell in listed else label

    def index_order(place: tuple[str, Cell, bool]) -> tuple[str, tuple[int, int]]:
        return fold(place[0]).removeprefix("the "), world.grid.position(place[1])

    return render(
        "exports/gazetteer_templates/gazetteer.html",
        world=world,
        picture=_picture(scene, {entry.hex.label for entry in entries}),
        entries=track("Writing the key", entries),
        hex=cache(hex_link),
        index=sorted(index.values(), key=index_order),
        known=known,
        extent=lambda region: _extent(world, region),
        stray_notes=[note for note in notes if note.cell not in world],
        label=world.grid.label,
        prose=cache(links.prose),
        backlinks=links.backlinks,
        fold=fold,
        roster=_roster(world, state),
        loot=state.loot if state else {},
        sentence=lambda rule: sentence(rule, world.ruleset),
        effects=lambda written: effects_phrase(written, world.ruleset),
        ties=person_ties,
        has_met=lambda person: state and acquaintance_of(world, state, person),
        preview=cache(lambda image: preview(image, _HANDOUT_PIXELS)),
    )


def _roster(world: World, state: State | None) -> list[tuple[str, str, Mapping[str, object]]]:
    """Each member's name, kind and further columns: as they stand in play, or as written."""
    if not state:
        return [(member.name, member.kind, member.extra) for member in world.own.party]
    rules, columns = world.ruleset, columns_in(world.ruleset, state)

    def filled(member: Member) -> dict[str, object]:
        stats = member.stats_under(rules).items()
        return {columns[word].label: stat for word, stat in stats if stat != ""}

    return [(member.name, member.kind, filled(member)) for member in state.members]


def _extent(world: World, region: Region) -> str:
    """The hexes that name a region, besides those around its centre."""
    named = world.own.hexes.naming_region(region.name)
    cells = [c for c in named if not region.centre or distance(c, region.centre) > REGION_RINGS]
    first = sorted(map(world.grid.label, cells), key=label_order)[:_MOST_LISTED]
    rest = len(cells) - len(first)
    return join(first + [f"{rest:,} more"] * (rest > 0))


def _picture(scene: Scene, labels: Container[str]) -> Markup:
    if (hexes := len(scene.tiles)) > _MOST_LINKED_HEXES:
        png = to_png(scene, title=False, hex_pixels=max(int(_PICTURE_PIXELS / hexes**0.5), 1))
        return Markup('<img alt="Map" src="{}">').format(data_url(png))

    def linked(target: re.Match[str]) -> str:
        return f'<a href="#hex-{target[1]}">{target[0]}</a>' if target[1] in labels else ""

    return Markup(_TARGET.sub(linked, to_svg(scene, title=False)))


def _entries(
    world: World, notes: Sequence[Fact[NoteAdded]], links: GazetteerLinks
) -> list[_HexEntry]:
    """Every hex that has something written, or that anything links to, in the map's order."""
    own, grid = world.own, world.grid
    hexes = {cell: world.hex(cell) for cell in own.hexes}
    written = [h for h in hexes.values() if h.key or h.name or h.extra]
    noted: dict[Cell, list[Fact[NoteAdded]]] = defaultdict(list)
    for note in notes:
        noted[note.cell].append(note)
    cells = {
        *(found.cell for found in written),
        *(grid.parse(key) for sheet, key in links.sources if sheet == "hexes"),
        *(cell for cell in noted if cell in world),
        *(feature.hex for feature in own.features),
        *filter(None, (person_ties.cell_of(world, person) for person in own.people)),
        *filter(None, (row.hex for rows in (own.rumors, own.factions) for row in rows)),
    }

    def entry(cell: Cell) -> _HexEntry:
        found = world.hex(cell)
        around = zip(grid.directions, map(hexes.get, grid.neighbours(cell)), strict=True)
        return _HexEntry(
            found,
            world.region_at(cell),
            world.features_at(cell),
            own.paths.under(cell),
            own.rumors.under(cell),
            noted.get(cell, []),
            [(direction, other) for direction, other in around if other],
        )

    return [entry(cell) for cell in track("Gathering the key", sorted(cells, key=grid.position))]
