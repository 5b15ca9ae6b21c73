"""Where the land is not as the players' map had it. Nothing here says why."""

from collections.abc import Iterator, Mapping

from hexnb.grid import Cell
from hexnb.players import known
from hexnb.rules import Prep, State
from hexnb.rules.believed_hexes import belief_shown
from hexnb.rules.knowledge import public_terrain
from hexnb.rules.state import Mismatch
from hexnb.words import mid_sentence


def known_differences(
    prep: Prep, state: State, land: Mapping[Cell, known.Land], places: Mapping[str, known.Place]
) -> tuple[known.Difference, ...]:
    found, belief = set(), belief_shown(prep.world, state)
    mismatches = belief.mismatches.values() if belief else ()
    for each in (*_repainted(prep, state, land), *mismatches):
        if each.feature:
            if (place := places.get(each.feature)) and place.hex:
                found.add(known.Difference(place.hex, mid_sentence(place.name), each.now))
        elif drawn := land.get(each.cell):
            now = each.now or _words(drawn, drawn.terrain)
            found.add(known.Difference(drawn.hex, each.was, now))
    return tuple(sorted(each for each in found if each.was != each.now))


def _words(land: known.Land, terrain: str) -> str:
    return f"{land.name}{land.name and ', '}{terrain}"


def _repainted(prep: Prep, state: State, land: Mapping[Cell, known.Land]) -> Iterator[Mismatch]:
    """Of several repaints of a hex, the first has what the map had."""
    belief = belief_shown(prep.world, state)
    marked = {each.cell: each for each in prep.repaints[::-1] if each.is_marked_on(state.day)}
    for true, each in marked.items():
        cell = belief.number_of(true) if belief else true
        if cell in land and (not belief or belief.land_at(cell) == true):
            yield Mismatch(cell, _words(land[cell], public_terrain(prep.world, each.was).name))
