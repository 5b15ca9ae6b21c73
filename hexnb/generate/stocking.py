"""Keys the land between the major places: lairs, ruins, dwellings, caches and scenes."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from hexnb.generate.decks import TONES
from hexnb.generate.hex_array import Mask, Spots
from hexnb.generate.keys import ANYWHERE, LINK, feature_row, key_text, unlinked
from hexnb.generate.people import person_row
from hexnb.generate.tables import TextRow
from hexnb.generate.text_generator import TextGenerator
from hexnb.generate.world_in_progress import WorldInProgress
from hexnb.grid import Cell
from hexnb.words import fold
from hexnb.world import World

_HOME_KEYED = 0.8
_RUMORED_LAIRS = 0.25
_SHARED_KEYS = 40
"""Beyond the heartland, a terrain has so many keys with a feature, and as many without."""


class Stocked(NamedTuple):
    key: str
    features: list[TextRow]
    """None or one."""
    told: TextRow
    """The row that they came from."""


def stock_hex(
    writer: TextGenerator, ground: tuple[str, ...], label: str, facts: TextRow, kind: TextRow
) -> Stocked:
    """`kind` is a row of the `stocking` table. One with no `visibility` gives only a key."""
    row = writer.draw_mixed(kind["result"], ground)
    told = writer.finish(row, ground, dict(facts))
    if visibility := fold(kind.get("visibility", "")):
        features = [feature_row(told, label, "minor", visibility)]
        key = key_text(writer, ground, features, facts, told=told.get("key", ""))
        return Stocked(key, features, told)
    return Stocked(key_text(writer, ground, [], facts, told=told["result"]), [], told)


def _kind(
    writer: TextGenerator, ground: tuple[str, ...], seen: Collection[str], never: str = ""
) -> TextRow:
    """The next row of the `stocking` table that has one of these visibilities."""
    for _ in range(100):
        kind = writer.draw("stocking", ground)
        if fold(kind.get("visibility", "")) in seen and fold(kind["result"]) != never:
            break
    return kind


_FEATURE, _SCENE = ("overt", "hidden"), ("",)


def key_land(draft: WorldInProgress, tile: Spots, keyed: float) -> None:
    """Key that share of the land, most of the starting region, and something in every region."""
    dry, luck = ~draft.land.water, draft.chance()
    taken = np.zeros(draft.patch.size, bool)
    taken[list(draft.features)] = True
    # Within each region: what is taken, then the dry hexes in a random order, then the water.
    order = np.lexsort((luck, ~dry, ~taken, tile))
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(tile[order], tile[order])
    home = tile == tile[draft.start]
    chosen = taken | (rank == 0) | (home & (rank < round(_HOME_KEYED * home.sum())))
    # By rank, so that every region gets its share.
    depth = (rank + luck) / np.maximum(np.bincount(tile, dry)[tile], 1)
    spare = np.flatnonzero(dry & ~chosen)
    wanted = max(round(keyed * dry.sum()) - int((chosen & dry).sum()), 0)
    chosen[spare[np.argsort(depth[spare], kind="stable")[:wanted]]] = True

    bare, heartland = chosen & ~taken, draft.country.heartland
    for spot in np.flatnonzero(bare & ~dry & heartland).tolist():
        # Water gets a key, but nothing that a party on foot could not reach.
        draft.keys[spot] = key_text(draft.writer, draft.ground(spot), [], draft.facts(spot))
    spots = np.flatnonzero(bare & dry & heartland)
    for n, spot in enumerate(spots[np.argsort(luck[spots])].tolist()):
        # However small the map, it has a minor feature of each kind.
        _stock(draft, spot, _FEATURE[n : n + 1] or _FEATURE + _SCENE * bool(rank[spot]))
    _share_keys(draft, bare & ~heartland & dry & (rank == 0), _FEATURE)
    _share_keys(draft, bare & ~heartland & (~dry | (rank > 0)), _SCENE)


def _stock(draft: WorldInProgress, spot: int, seen: Collection[str]) -> None:
    writer, ground, facts = draft.writer, draft.ground(spot), draft.facts(spot)
    kind = _kind(writer, ground, seen)
    if fold(kind["result"]) == "dwelling":
        facts["person"] = writer.name("person")
    draft.keys[spot], features, told = stock_hex(writer, ground, draft.label(spot), facts, kind)
    if not features:
        return
    draft.features[spot] = features
    if "person" in facts and told.get("role"):
        draft.people.append(
            person_row(facts["person"], told, features[0]["name"], draft.label(spot))
        )
    if told.get("traces") and writer.rng.random() < _RUMORED_LAIRS and not draft.beyond_reach[spot]:
        traces = told["traces"][0].lower() + told["traces"][1:]
        draft.add_rumor(writer.text("lair rumor", ground, traces=traces, **facts), spot)


def _share_keys(draft: WorldInProgress, hexes: Mask, seen: Collection[str]) -> None:
    """Far from the start, a few keys serve many hexes, so that a huge map is quick to make."""
    writer, spots = draft.writer, np.flatnonzero(hexes)
    terrains, labels = draft.land.terrain[spots], draft.patch.labels
    for terrain in sorted(set(terrains)):
        ground, alike = (terrain,), spots[terrains == terrain].tolist()
        shared = [
            Stocked(key_text(writer, ground, [], ANYWHERE), [], {})
            if terrain == "water"
            else stock_hex(writer, ground, "", ANYWHERE, _kind(writer, ground, seen, "dwelling"))
            for _ in alike[:_SHARED_KEYS]
        ]
        keys = [unlinked(stocked.key) for stocked in shared]
        rows = [[{k: unlinked(v) for k, v in row.items()} for row in s.features] for s in shared]
        for n, spot in enumerate(alike):
            draft.keys[spot] = keys[n % len(keys)]
            for row in rows[n % len(keys)]:
                draft.features[spot].append(row | {"hex": labels[spot]})


def roll_key(world: World, cell: Cell, seed: object = 0) -> tuple[str, list[TextRow]]:
    """Key a bare hex on the spot: its key, and rows for the `features` sheet.

    The world's own tables come before the generator's, and its table `tone`, if it has one, says
    the tone. The same hex and seed give the same key.
    """
    found = world.hex(world.cell(cell))
    terrain = world.terrain(found.terrain)
    afloat = "water" if terrain.going == "water" else ""
    ground = tuple(filter(None, (terrain.name, terrain.like, afloat)))
    own, seed = world.own.tables, f"{seed}/{found.label}"
    tone = fold(TextGenerator(own, seed).text("tone")) if "tone" in own else ""
    writer = TextGenerator(own, seed, tone if tone in TONES else "plain")
    # A lair needs its creatures' rows, which keying a hex doesn't add.
    kind = _kind(writer, ground, _FEATURE, never="lair")
    if afloat:
        kind["result"] = "landmark" if fold(kind.get("visibility", "")) == "overt" else "find"
    key, features, _ = stock_hex(writer, ground, found.label, ANYWHERE, kind)
    return LINK.sub(r"\1", key), [
        {column: LINK.sub(r"\1", text) for column, text in row.items()} for row in features
    ]
