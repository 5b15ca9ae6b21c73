"""M7, M8: placing, changing and removing 19-hex regions."""

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.rules.commands.arguments import Name, Where
from hexnb.rules.commands.records import Details, columns, drop, save_named
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint, join
from hexnb.world import WILDS, Region, World, amend

RINGS = 2


def _find(world: World, name: str) -> Region:
    if found := world.own.regions.get(fold(name)):
        return found
    names = [region.name for region in world.own.regions]
    raise RuleError(f"No region is called “{name}”.{hint(name, names) or ' Place it first.'}")


def _own_regions(world: World) -> dict[Cell, str]:
    """The hexes that name a region of their own."""
    hexes, names = world.own.hexes, world.own.hexes.base.columns["region"]
    first = dict(zip(hexes.base.row_of, names, strict=True)) if any(names) else {}
    edited = {cell: edit.region if edit else "" for cell, edit in hexes.edits.items()}
    return {cell: name for cell, name in (first | edited).items() if name}


def _assign(turn: Turn, cells: list[Cell], name: str) -> None:
    turn.edit([amend(turn.world, "hexes", turn.label(cell), {"region": name}) for cell in cells])


def _claim(turn: Turn, centre: Cell) -> None:
    """A hex's own region would override the one just laid over it."""
    inside = filter(None, map(turn.world.own.hexes.get, disk(centre, RINGS)))
    _assign(turn, [found.cell for found in inside if found.region], "")


def place_region(turn: Turn, name: Name, centre: Where, details: Details) -> None:
    cell, first = turn.world.locate(centre), not turn.world.own.regions
    row = columns(turn, "regions", "", details) | {"name": name, "centre": turn.label(cell)}
    turn.title = f"Place {name}"
    save_named(turn, "regions", "", row, f"Placed {name} around {row['centre']}.")
    _claim(turn, cell)
    if first:
        _check_no_strays(turn.world)


def _check_no_strays(world: World) -> None:
    names = set(_own_regions(world).values())
    strays = sorted(n for n in names if fold(n) != WILDS and fold(n) not in world.own.regions)
    if strays:
        raise RuleError(
            f"This world's hexes name their own regions, such as {join(strays[:3])}, and once one "
            "region has a centre they all need one. List them in the world's `regions` sheet, "
            "and update the campaign from it."
        )


def update_region(turn: Turn, region: Name, details: Details) -> None:
    found = _find(turn.world, region)
    given = columns(turn, "regions", found.key, details)
    name = given.get("name", found.name)
    renamed = fold(name) != found.key
    if renamed and not (found.table or "table" in given) and found.key in turn.world.own.tables:
        given["table"] = found.name  # It had this table by going under the same name.
    turn.title = f"Change {found.name}"
    save_named(turn, "regions", found.key, given, f"Changed {found.name}.")
    if renamed:
        _assign(turn, _members(turn.world, found), name)
    if (centre := _find(turn.world, name).centre) != found.centre:
        _claim(turn, centre)


def remove_region(turn: Turn, region: Name) -> None:
    found = _find(turn.world, region)
    turn.title = f"Remove {found.name}"
    _assign(turn, _members(turn.world, found), "")
    drop(turn, "regions", [found.key], f"Removed {found.name}.")


def _members(world: World, region: Region) -> list[Cell]:
    return sorted(cell for cell, name in _own_regions(world).items() if fold(name) == region.key)
