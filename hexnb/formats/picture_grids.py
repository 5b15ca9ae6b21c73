"""Lays a grid on a map's picture: a new one, or that of a world which has its hexes already."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from hexnb.errors import PlaceError
from hexnb.grid import ColumnAndRow, Grid, Orientation, Point, numberings_for
from hexnb.pictures.analysed import analysed
from hexnb.pictures.clicks import number_by_clicks
from hexnb.pictures.key_matching import look_classes, number_by_key
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.placement import Placement, lay_grid, regular_lattice
from hexnb.world import UNPAINTED, World
from hexnb.world.fields import as_text
from hexnb.world.map_picture import MapPicture

Centres: TypeAlias = Mapping[str, Point]
"""The pixel at the centre of two or three hexes, by their printed numbers."""
TerrainKey: TypeAlias = Mapping[ColumnAndRow, str | None]

_USUAL_ACROSS = 20


class Fit(NamedTuple):
    lattice: Lattice
    sure: bool


def new_grid(
    data: bytes,
    key: TerrainKey,
    keys_grid: Grid,
    centres: Centres,
    across: float | None = None,
    orientation: Orientation = "flat",
) -> Placement:
    """The picture's hexes, on a grid that prints their numbers. A last resort isn't `sure`."""
    picture, read_with = analysed(data), keys_grid
    if centres:
        read_with = keys_grid if key else _printing(centres)
        clicks = _clicks(centres, read_with, picture.copy.size)
        placement = number_by_clicks(picture.copy, picture.found, clicks)
    elif across is not None:
        placement = lay_grid(picture.copy.size, orientation, across)
    elif picture.found:
        placement = number_by_key(picture.copy, picture.found, key)
    else:
        across = max((column for column, _ in key), default=0) or _USUAL_ACROSS
        placement = lay_grid(picture.copy.size, orientation, across)._replace(sure=False)
    if not (key or centres) and max(map(max, placement.positions)) > 99:
        read_with = replace(read_with, digits=3)
    grid = replace(placement.grid_like(read_with), anchor=keys_grid.anchor)
    numbered = frozenset(at for at in placement.positions if grid.numbers.spell(*at))
    lattice = _rounded(placement.lattice, picture.copy.size)
    return placement._replace(grid=grid, lattice=lattice, positions=numbered)


def fit_to(world: World, data: bytes, centres: Centres, like: MapPicture | None = None) -> Fit:
    """Where a world's hexes lie on a picture. `like` is another picture of the same land."""
    if like and like.image == data and not centres:
        return Fit(like.lattice, sure=True)
    picture, grid = analysed(data), world.grid
    copy, found = picture.copy, picture.found
    found = found if found and found.lattice.orientation == grid.orientation else None
    if centres:
        fit = number_by_clicks(copy, found, _clicks(centres, grid, copy.size), grid=grid)
        return Fit(_rounded(fit.lattice, copy.size), fit.sure)
    twin = _as_on(like, copy.size) if like else None
    if not found:
        return Fit(twin or _stretched_over(world, copy.size), sure=bool(twin))
    fit = number_by_key(copy, found, _key_of(world, like), grid)
    if twin and not found.sure:
        return Fit(twin, sure=True)
    apart = _hexes_apart(twin, fit.lattice, copy.size) if twin else None
    if twin and apart is not None and not (apart and fit.sure):
        return Fit(twin, sure=True)
    return Fit(_rounded(fit.lattice, copy.size), fit.sure)


def _printing(centres: Centres) -> Grid:
    if not (patterns := numberings_for(map(as_text, centres))):
        raise PlaceError(
            "Those are not hex numbers of one kind. Write each as it is printed, such as 0507, "
            "05.07 or E7."
        )
    return Grid(numbering=patterns[0])


def _clicks(
    centres: Centres, grid: Grid, size: tuple[int, int]
) -> list[tuple[Point, ColumnAndRow]]:
    try:
        points = {as_text(hex): (float(x), float(y)) for hex, (x, y) in centres.items()}
    except (AttributeError, TypeError, ValueError):
        example = '{"0101": (52, 48), "1209": (980, 810)}'
        raise PlaceError(f"Give each hex's centre as x and y: centres={example}.") from None
    for hex, (x, y) in points.items():
        if not (0 <= x <= size[0] and 0 <= y <= size[1]):
            raise PlaceError(f"Hex {hex} is off the picture, which is {size[0]} × {size[1]}.")
    return [(point, grid.read(hex)) for hex, point in points.items()]


def _key_of(world: World, like: MapPicture | None) -> TerrainKey:
    """Another picture tells the hexes apart better than terrain, which may be unpainted."""
    grid, hexes = world.grid, world.own.hexes
    if like:
        axial = {grid.position(cell): grid.axial(cell) for cell in hexes}
        return look_classes(analysed(like.image).copy, like.lattice, axial)
    terrain = {grid.position(cell): world.hex(cell).terrain for cell in hexes}
    return {at: None if name == UNPAINTED else name for at, name in terrain.items()}


def _as_on(like: MapPicture, size: tuple[int, int]) -> Lattice | None:
    """The other picture's grid, if this one has the same shape and so may be a copy of it."""
    across, down = np.divide(size, analysed(like.image).copy.size).tolist()
    return like.lattice.scaled(across, down) if math.isclose(across, down, rel_tol=0.005) else None


def _hexes_apart(one: Lattice, other: Lattice, size: tuple[int, int]) -> int | None:
    """None unless their lines are the same."""
    corners = [(x, y) for x in (0, size[0]) for y in (0, size[1])]
    apart = np.array([np.subtract(one.axial(*at), other.axial(*at)) for at in corners])
    whole = apart[0].round()
    return int(np.abs(whole).max()) if np.abs(apart - whole).max() < 0.1 else None


def _stretched_over(world: World, size: tuple[int, int]) -> Lattice:
    """The world's hexes, filling the picture from edge to edge."""
    unit = regular_lattice(world.grid.orientation, 1)
    outline = np.array([unit.corners(*world.grid.axial(cell)) for cell in world.own.hexes])
    first, last = outline.min(axis=(0, 1)), outline.max(axis=(0, 1))
    return unit._replace(x=float(-first[0]), y=float(-first[1])).scaled(
        *(size / (last - first)).tolist()
    )


def _rounded(lattice: Lattice, size: tuple[int, int]) -> Lattice:
    """To a few hundredths of a hex, so that ink on an unseen hex's side seldom moves the rest."""
    step = 2.0 ** round(math.log2(lattice.spacing / 64))
    fine = step / 2.0 ** round(math.log2(max(size) / lattice.spacing / 2))
    # Drawings put a side at the very middle, and centres on half pixels. Neither may be a tie.
    q, r = lattice.hex_at(size[0] * 0.487, size[1] * 0.511)
    middle = ((round(n / step - 1 / 3) + 1 / 3) * step for n in lattice.centre(q, r))
    return Lattice(*middle, *(round(n / fine) * fine for n in lattice[2:])).starting_at(-q, -r)
