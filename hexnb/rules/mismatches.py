"""Where what an astray party sees is not what its map has."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from hexnb.grid import Cell
from hexnb.markup import without_links
from hexnb.rules.knowledge import as_known, land_words, public_kind, public_name
from hexnb.rules.state import Belief, Mismatch, Prep, State
from hexnb.words import join
from hexnb.world import Feature, Path, World
from hexnb.world.records import Barrier

Mismatches: TypeAlias = Iterator[tuple[Mismatch, str]]
"""Each with words for what is seen."""


def land_mismatches(world: World, belief: Belief, fresh: Mapping[Cell, Cell]) -> Mismatches:
    """`fresh` has the believed hexes that are being seen, each with its true hex."""
    for cell, true in sorted(fresh.items()):
        if not (layer := belief.layer_at(cell)):
            continue
        was, now = land_words(world, layer.offset.true_of(cell)), land_words(world, true)
        if was and was != now:
            mismatch = Mismatch(cell, was, "" if now else "no land")
            yield mismatch, now or mismatch.now
        for other in world.grid.neighbours(cell) if now else ():
            if other in belief.layers[-1].seen or (other > cell and other in fresh):
                yield from _link_mismatch(world, belief, *sorted((cell, other)))


def _link_mismatch(world: World, belief: Belief, a: Cell, b: Cell) -> Mismatches:
    if (layer := belief.layer_at(a, b)) and all(belief.offset.true_of(c) in world for c in (a, b)):
        a, b = sorted((a, b), key=world.grid.label)
        was, now = (
            _link_words(world, offset.true_of(a), offset.true_of(b))
            for offset in (layer.offset, belief.offset)
        )
        if was != now:
            towards = f"towards {world.grid.label(b)}"
            mismatch = Mismatch(a, f"{was or 'nothing'} {towards}", now or "none", towards=b)
            yield mismatch, mismatch.now


def _link_words(world: World, a: Cell, b: Cell) -> str:
    paths = (path for path in world.own.paths.under(a) if b in path.beside(a))
    records: list[Path | Barrier] = [*paths, *filter(None, [world.barrier(a, b)])]
    named = ((public_kind(each), without_links(each.seen_as)) for each in records)
    return join(sorted({f"a {kind}{name and f' ({name})'}" for kind, name in named}))


def second_key(feature: Feature, cell: Cell) -> str:
    return f"{feature.id} {cell}"


def places_at(
    prep: Prep, state: State, belief: Belief, cell: Cell
) -> dict[str, tuple[Feature, str]]:
    """What the believed chart has in a hex, by key: each feature, and its name there."""
    found = {}
    for source in dict.fromkeys(layer.offset.true_of(cell) for layer in belief.layers):
        for feature in prep.world.features_at(source):
            for key in (feature.id, second_key(feature, cell)):
                if (seen := as_known(prep, state, belief.chart, key)) and seen.cell == cell:
                    found[key] = feature, seen.name
    return found


def missing_places(prep: Prep, state: State, belief: Belief, true: Cell) -> Mismatches:
    """The places that the map has in the hex that the party is in, and that aren't there."""
    cell = belief.offset.believed_of(true)
    there = {public_name(state, feature) for feature in prep.world.features_at(true)}
    for key, (feature, name) in places_at(prep, state, belief, cell).items():
        if feature.hex != true and name not in there:
            mismatch = Mismatch(cell, without_links(name), "no sign of it", key)
            yield mismatch, mismatch.now
