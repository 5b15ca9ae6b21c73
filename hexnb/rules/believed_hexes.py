"""Converts between the hexes that an astray party believes in and the true ones."""

from collections.abc import Iterable

from hexnb.grid import Cell
from hexnb.grid.offset import Offset
from hexnb.rules.state import Belief, State
from hexnb.world import World


def holds_map_for_picture(world: World) -> bool:
    """Moving the pixels of a numbered picture would move the true hex's number with them."""
    picture = world.own.pictures.get("players")
    return bool(picture and not picture.unnumbered) and world.config.lost_map == "believed"


def why_map_is_held(world: World) -> str:
    """Blank if a party that veers isn't told."""
    if world.config.lost_map == "held":
        return "the setting lost_map is “held”"
    if holds_map_for_picture(world):
        return "their picture may have hex numbers on it (if not, say so in the Picture tool)"
    return ""


def belief_shown(world: World, state: State) -> Belief | None:
    """None unless the party is astray and its map goes on from where it believes that it is."""
    return state.belief if state.belief and not why_map_is_held(world) else None


def players_cell(world: World, state: State) -> Cell:
    """Where players' map has the party."""
    return (belief_shown(world, state) or state.astray or state).chart.position.cell


def their_number(world: World, state: State, cell: Cell) -> str:
    """`their 0504` while players have this hex by another number, and otherwise blank."""
    belief = belief_shown(world, state)
    believed = belief.number_of(cell) if belief else cell
    return "" if believed == cell else f"their {world.grid.label(believed)}"


def both_numbers(world: World, state: State, cell: Cell) -> str:
    """`0404`, or `0404, their 0504`."""
    return ", ".join(filter(None, (world.grid.label(cell), their_number(world, state, cell))))


def true_route(world: World, state: State, cells: Iterable[Cell]) -> list[Cell]:
    """The hexes that the party really enters by setting out for these, on its own map.

    It takes the same directions, from where it really is. The result may leave the map.
    """
    if not (belief := belief_shown(world, state)):
        return list(cells)
    route, offset, believed = list(cells), belief.offset, belief.chart.position
    if route and route[0] == believed.origin:
        offset = Offset(state.position.origin or state.cell, believed.origin)
    return list(map(offset.true_of, route))
