"""M7, M8: placing, changing and removing 19-hex regions."""

from collections.abc import Mapping

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk, distance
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


def _land(world: World, centre: Cell) -> list[Cell]:
    return [cell for cell in disk(centre, RINGS) if cell in world]


def _regions_over(world: World, cell: Cell) -> list[Region]:
    """Those whose 19 hexes hold this one, the nearest first."""
    found = [region for near in disk(cell, RINGS) for region in world.own.regions.under(near)]
    return sorted(found, key=lambda region: (distance(cell, region.centre), region.key))


def _name_regions(turn: Turn, names: Mapping[Cell, str]) -> None:
    world = turn.world
    changed = {cell: name for cell, name in names.items() if name != world.hex(cell).region}
    turn.edit([amend(world, "hexes", turn.label(c), {"region": n}) for c, n in changed.items()])


def _make_room(turn: Turn, centre: Cell) -> None:
    """Regions may overlap only where hexes name their own, so write down those in force."""
    world = turn.world
    if others := world.own.regions.under(centre):
        raise RuleError(
            f"“{others[0].name}” already has its centre in {turn.label(centre)}. "
            "Change that region, or pick another hex."
        )
    covered = [cell for cell in _land(world, centre) if _regions_over(world, cell)]
    _name_regions(turn, {cell: world.region_at(cell).name for cell in covered})


def _claim(turn: Turn, name: str, centre: Cell) -> None:
    """Give a region all its hexes. Only those that it shares need to name it."""
    world = turn.world
    shared = {cell: len(_regions_over(world, cell)) > 1 for cell in _land(world, centre)}
    _name_regions(turn, {cell: name if is_shared else "" for cell, is_shared in shared.items()})


def _release(turn: Turn, region: Region) -> None:
    """Give the hexes that a region had around its old centre back to the regions that remain."""
    world, names = turn.world, {}
    for cell in _land(world, region.centre):
        over, own = _regions_over(world, cell), world.hex(cell).region
        if fold(own) in {"", region.key} or [r.name for r in over] == [own]:
            names[cell] = over[0].name if len(over) > 1 else ""
    _name_regions(turn, names)


def place_region(turn: Turn, name: Name, centre: Where, details: Details) -> None:
    cell, first = turn.world.locate(centre), not turn.world.own.regions
    row = columns(turn, "regions", "", details) | {"name": name, "centre": turn.label(cell)}
    turn.title = f"Place {name}"
    _make_room(turn, cell)
    save_named(turn, "regions", "", row, f"Placed {name} around {row['centre']}.")
    _claim(turn, name, cell)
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
    centre = turn.world.locate(given["centre"]) if given.get("centre") else found.centre
    if centre != found.centre:
        _make_room(turn, centre)
    save_named(turn, "regions", found.key, given, f"Changed {found.name}.")
    if renamed:
        _name_regions(turn, dict.fromkeys(_members(turn.world, found), name))
    if centre != found.centre:
        _release(turn, found.model_copy(update={"name": name}))
        _claim(turn, name, centre)


def remove_region(turn: Turn, region: Name) -> None:
    found = _find(turn.world, region)
    turn.title = f"Remove {found.name}"
    _name_regions(turn, dict.fromkeys(_members(turn.world, found), ""))
    drop(turn, "regions", [found.key], f"Removed {found.name}.")
    _release(turn, found)


def _members(world: World, region: Region) -> list[Cell]:
    return sorted(cell for cell, name in _own_regions(world).items() if fold(name) == region.key)
