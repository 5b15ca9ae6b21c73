"""A whole world from a size and a seed."""

import secrets
from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from hexnb.errors import WorldError
from hexnb.generate import places, plots, stocking
from hexnb.generate.coasts import COASTS
from hexnb.generate.creatures import creatures
from hexnb.generate.decks import TONES
from hexnb.generate.hex_array import HexArray
from hexnb.generate.keys import SETTLED, key_text
from hexnb.generate.land import CLIMATES, river_courses, shape_land
from hexnb.generate.regions import regions
from hexnb.generate.roads import settle
from hexnb.generate.table_dependencies import carried_tables
from hexnb.generate.tables import TextRow, own_book, unused_tables
from hexnb.generate.text_generator import TextGenerator
from hexnb.generate.world_in_progress import WorldInProgress
from hexnb.grid import MAX_SIDE, Grid
from hexnb.progress import begin, showing_progress
from hexnb.words import fold, hint
from hexnb.world import RawSheet, World, build_world, stock

_SHORTEST_NAMED = 6


@showing_progress()
def generate_world(
    width: int = 24,
    height: int = 18,
    seed: int | None = None,
    *,
    tables: pd.DataFrame | None = None,
    climate: str | None = None,
    coast: str | None = None,
    name: str | None = None,
    orientation: str = "flat",
    parity: str = "even",
    numbering: str = "",
    keyed: float = 0.5,
    tone: str = "plain",
) -> World:
    """A world that is ready to play, `width` columns by `height` rows from hex 0101.

    The same arguments give the same world. With no `seed`, one is picked and named in the world's
    `notices`. `tables` replaces the stock tables of the same names (see `stock_tables`). `climate`
    is temperate, northern, arid or tropical, and `coast` is shore, bay, peninsula, island or
    inland; the seed picks either if it isn't given. `keyed` is the share of the land that has a
    key, from 0 to 1, and `tone` is plain, grim or whimsical.
    """
    width, height = _whole("width", width, 1, MAX_SIDE), _whole("height", height, 1, MAX_SIDE)
    if isinstance(keyed, bool) or not isinstance(keyed, Real) or not 0 <= float(keyed) <= 1:
        raise WorldError(f"`keyed` must be a share from 0 to 1, such as 0.5, not {keyed!r}.")
    tone = _choice("tone", tone, TONES)
    notices = []
    if seed is None:
        seed = secrets.randbelow(10**6)
        notices.append(f"Generated from seed {seed}.")
    seed = _whole("seed", seed, 0, 2**64 - 1)
    rng = np.random.default_rng(seed)
    # Both are rolled even if given, so that naming the one the seed picked changes nothing.
    rolled = _pick(rng, CLIMATES), _pick(rng, COASTS)
    climate = _choice("climate", rolled[0] if climate is None else climate, CLIMATES)
    coast = _choice("coast", rolled[1] if coast is None else coast, COASTS)
    grid = Grid(
        _choice("orientation", orientation, ("flat", "pointy")),
        _choice("parity", parity, ("even", "odd")),
        digits=2 if max(width, height) < 100 else 3,
        numbering=numbering,
    )
    writer = TextGenerator(own_book(tables), seed, tone)
    writer.climate = climate
    notices += unused_tables(writer.own)

    begin("Shaping the land")
    patch = HexArray(grid, width, height)
    land = shape_land(patch, rng, coast, climate)
    rivers = river_courses(land)
    riverside = np.zeros(patch.size, bool)
    riverside[[spot for river in rivers for spot in river]] = True
    draft = WorldInProgress(patch, land, settle(patch, land, riverside, rng), writer, rng)
    begin("Stocking the hexes")
    sheets = _stocked(draft, rivers, float(keyed))
    title = writer.text("world", **draft.facts(draft.start))
    settings = {
        "name": name or title,
        "start": draft.label(draft.start),
        "orientation": grid.orientation,
        "parity": grid.parity,
        "digits": str(grid.digits),
        "numbering": grid.numbering,
    }
    sheets["settings"] = [{"setting": key, "value": value} for key, value in settings.items()]
    begin("Checking the world")
    raw = {sheet: RawSheet.of_rows(rows, sheet) for sheet, rows in sheets.items()}
    return build_world(raw | {"hexes": _hexes(draft)}, notices)


def _whole(what: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise WorldError(
            f"The {what} must be a whole number from {least} to {most:,}, not {value!r}."
        )
    return int(value)


def _pick(rng: np.random.Generator, chances: Mapping[str, float]) -> str:
    return str(rng.choice(list(chances), p=list(chances.values())))


def _choice(what: str, value: object, choices: Collection[str]) -> Any:
    if (word := fold(str(value))) not in choices:
        raise WorldError(f"“{word[:60]}” is no {what}.{hint(word, choices)}")
    return word


def _stocked(
    draft: WorldInProgress, rivers: list[list[int]], keyed: float
) -> dict[str, list[TextRow]]:
    centres, tile = draft.patch.tiles
    places.add_settlements(draft)
    places.add_sites(draft)
    plots.add_chains(draft)
    places.add_secrets(draft)
    stocking.key_land(draft, tile, keyed)
    factions = plots.factions(draft)
    region_rows, tables = regions(draft, centres, tile)
    features = [row for spot in sorted(draft.features) for row in draft.features[spot]]
    rumors = places.finish_rumors(draft)
    met, tone = creatures(draft, tables), draft.writer.tone
    tables += carried_tables(draft.writer.own, tables, met, tone)
    if tone != "plain":
        tables.append({"table": "tone", "roll": "1", "result": tone})
    return {
        "features": features,
        "creatures": met,
        "people": draft.people,
        "paths": _paths(draft, "river", rivers) + _paths(draft, "road", draft.country.roads),
        "regions": region_rows,
        "tables": tables,
        "rumors": rumors,
        "factions": factions,
        "party": [member.text(draft.patch.grid) for member in stock.party()],
    }


def _paths(draft: WorldInProgress, kind: str, ways: list[list[int]]) -> list[TextRow]:
    """The longer ones in the heartland have names, which everyone knows."""
    rows = []
    for way in ways:
        named = len(way) >= _SHORTEST_NAMED and draft.country.heartland[way].any()
        name = draft.writer.name(kind) if named else ""
        rows.append({"kind": kind, "hexes": draft.route(way), "name": name, "seen_as": name})
    return rows


def _hexes(draft: WorldInProgress) -> RawSheet:
    """No hex is named: a hex's name is public, and would outlast a change to its feature."""
    keys = [""] * draft.patch.size
    for spot, key in draft.keys.items():
        keys[spot] = key
    for spot, features in draft.features.items():
        if keys[spot]:
            continue
        facts = draft.facts(spot) | ({"spot": draft.spots[spot]} if spot in draft.spots else {})
        if scene := draft.scenes.get(spot):
            keys[spot] = key_text(draft.writer, SETTLED, features[1:], facts, scene=scene)
        else:
            keys[spot] = key_text(draft.writer, draft.ground(spot), features, facts)
    terrain = draft.land.terrain.tolist()
    columns = {"hex": draft.patch.labels, "terrain": terrain, "key": keys}
    return RawSheet(columns, "hexes")
