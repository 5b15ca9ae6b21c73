"""Setting the map's picture, and painting terrain from it."""

from collections.abc import Mapping
from typing import Any

from hexnb.commands.arguments import Name, Where
from hexnb.commands.edits.terrain import check_size, paintable
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import Change, World
from hexnb.world.by_example import guess_terrain, is_settled
from hexnb.world.picture_margins import margin_changes, margin_of


def set_picture(turn: Turn, changes: list[Change], told: str) -> None:
    """Save the rows of the `pictures` sheet that `Campaign.set_picture` has worked out."""
    turn.title = "Change the map's picture"
    margin = margin_of(turn.world)
    turn.edit(changes, told)
    if still := margin_changes(turn.world, margin):
        turn.edit(still, "Hexes in its margin are drawn in hexnb's art.")


def examples_on(world: World, examples: Mapping[Any, str]) -> dict[Cell, str]:
    """With none given, every hex that has a terrain of its own is one."""
    if not world.picture:
        raise RuleError("The map has no picture to paint from. Give it one first.")
    if examples:
        return {world.cell(hex): paintable(world, terrain) for hex, terrain in examples.items()}
    if not (own := [hex for hex in map(world.hex, world.own.hexes) if is_settled(hex)]):
        raise RuleError("No hex has a terrain to learn from. Give an example of each.")
    return {hex.cell: hex.terrain for hex in own}


def paint_like(turn: Turn, examples: dict[Where, Name], overwrite: bool = False) -> None:
    world = turn.world
    guess = guess_terrain(world, examples_on(world, examples), overwrite=overwrite)
    check_size(len(guess.changes))
    turn.title = "Paint by example"
    told = f"Painted {count(guess.repainted, 'hex')} by example."
    if guess.doubtful:
        told += f" Doubtful: {count(len(guess.doubtful), 'hex')}."
    if guess.kept:
        told += f" Left as keyed or painted by hand: {count(guess.kept, 'hex')}."
    turn.edit(guess.changes, told)
