"""Terrain by example, from the map's picture.

A hex's `by_example` cell reads `example: forest` or `guess: forest`. It holds only while the hex
has that terrain, so one that is changed in a spreadsheet is the GM's own from then on.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hexnb.errors import PlaceError
from hexnb.grid import Cell
from hexnb.world.edits import Change, amend
from hexnb.world.hexes import BY_EXAMPLE, Hex
from hexnb.world.map_picture import MapPicture
from hexnb.world.terrain import UNPAINTED
from hexnb.world.world import World

if TYPE_CHECKING:
    from hexnb.pictures.terrain import HexLooks


class Guess(NamedTuple):
    changes: list[Change]
    doubtful: list[Cell]
    repainted: int
    kept: int
    """How many hexes were left alone, since they have a terrain of their own."""


def is_example(hex: Hex) -> bool:
    return hex.by_example == f"example: {hex.terrain}"


def is_guess(hex: Hex) -> bool:
    return hex.by_example == f"guess: {hex.terrain}"


def is_settled(hex: Hex) -> bool:
    """Whether its terrain came from a key or from the GM, and so is no guess."""
    return hex.terrain != UNPAINTED and not is_guess(hex)


def is_wholly_painted(world: World) -> bool:
    """Whether every hex has a terrain, and none of them has it by example."""
    return all(is_settled(hex) and not is_example(hex) for hex in map(world.hex, world.own.hexes))


def guess_terrain(world: World, examples: Mapping[Cell, str], *, overwrite: bool = False) -> Guess:
    """Earlier examples count too. An example that is `unpainted` is taken back."""
    if not (picture := world.picture):
        return Guess([], [], 0, 0)
    hexes = {cell: world.hex(cell) for cell in world.own.hexes}
    looks = _looks(picture, tuple(hexes))
    if examples and examples.keys().isdisjoint(looks.rows):
        label = hexes[next(iter(examples))].label
        raise PlaceError(f"Hex {label} is off the picture, so it can't be an example.")
    taught = {cell: hex.terrain for cell, hex in hexes.items() if is_example(hex)} | dict(examples)
    taught = {cell: terrain for cell, terrain in taught.items() if terrain != UNPAINTED}
    guessed = looks.guess(taught)
    changes, repainted, kept = [], 0, set()
    for cell, hex in hexes.items():
        stays = cell not in looks.rows or (is_settled(hex) and not overwrite)
        if stays and cell not in taught and cell not in examples:
            kept.add(cell)
            continue
        terrain = guessed.terrain.get(cell, UNPAINTED)
        mark = f"{'example' if cell in taught else 'guess'}: {terrain}" * (terrain != UNPAINTED)
        if (terrain, mark) != (hex.terrain, hex.by_example):
            changes.append(amend(world, "hexes", hex.label, {"terrain": terrain, BY_EXAMPLE: mark}))
            repainted += terrain != hex.terrain
    doubtful = [cell for cell in guessed.doubtful if cell not in kept] if taught else []
    return Guess(changes, doubtful, repainted, sum(is_settled(hexes[cell]) for cell in kept))


@lru_cache(maxsize=1)
def _looks(picture: MapPicture, cells: tuple[Cell, ...]) -> "HexLooks[Cell]":
    """Of the hexes that are on the picture."""
    # Only now, as SciPy takes a while to load.
    from hexnb.pictures.analysed import analysed
    from hexnb.pictures.terrain import describe_hexes

    copy, lattice = analysed(picture.image).copy, picture.lattice
    margin = lattice.spacing / 4

    def shows(q: int, r: int) -> bool:
        along = zip(lattice.centre(q, r), copy.size, strict=True)
        return all(-margin <= at <= side + margin for at, side in along)

    axial = {cell: picture.grid.axial(cell) for cell in cells if cell not in picture.margin}
    return describe_hexes(copy, lattice, {cell: at for cell, at in axial.items() if shows(*at)})
