"""Hexes that are added to a map where its picture has only a title, a legend or blank paper."""

from collections.abc import Collection

from hexnb.grid import Cell
from hexnb.world.edits import Change, amend
from hexnb.world.map_picture import MapPicture
from hexnb.world.world import World


def margin_of(world: World) -> set[Cell]:
    return {cell for picture in _pictures(world).values() for cell in picture.margin}


def margin_changes(world: World, added: Collection[Cell]) -> list[Change]:
    """Have each picture list those of these hexes that lie on it, but outside its own grid."""
    changes = []
    for audience, picture in _pictures(world).items():
        if added and (new := _in_margin(picture, added) - picture.margin):
            labels = sorted(map(world.grid.label, picture.margin | new))
            changes.append(
                amend(world, "pictures", audience, {"margin": world.grid.numbers.join(labels)})
            )
    return changes


def _pictures(world: World) -> dict[str, MapPicture]:
    both = {"gm": world.picture, "players": world.players_picture}
    return {audience: picture for audience, picture in both.items() if picture}


def _in_margin(picture: MapPicture, cells: Collection[Cell]) -> set[Cell]:
    # Only now, as SciPy takes a while to load.
    from hexnb.pictures.analysed import analysed

    known = analysed(picture.image)
    if not ((found := known.found) and found.sure):
        return set()
    centres = {cell: picture.lattice.centre(*picture.grid.axial(cell)) for cell in cells}
    return {
        cell
        for cell, centre in centres.items()
        if all(0 <= at <= side for at, side in zip(centre, known.copy.size, strict=True))
        and found.lattice.hex_at(*centre) not in found.hexes
    }
