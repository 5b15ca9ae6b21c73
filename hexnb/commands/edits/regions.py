"""Placing, painting, changing and removing regions.

A hex is in the region that it names, or else in the one with the nearest centre within two hexes.
So a hex names its region only where the centres would give it to another.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeAlias

from pydantic import Field

from hexnb.commands.arguments import Name, Where
from hexnb.commands.edits.own_columns import local_details
from hexnb.commands.edits.records import RowValues, drop, save_named
from hexnb.commands.edits.terrain import MAX_AT_ONCE, check_size
from hexnb.errors import RuleError
from hexnb.grid import Cell, disk
from hexnb.rules.turn import Turn
from hexnb.words import count, fold, hint
from hexnb.world import WILDS, Change, Region, World, amend
from hexnb.world.records import REGION_RINGS

ManyHexes: TypeAlias = Annotated[list[Where], Field(max_length=MAX_AT_ONCE)]


def _list_named_regions(turn: Turn) -> None:
    """Once the `regions` sheet has a row, it needs one for every region that a hex names."""
    if not turn.world.own.regions:
        names = turn.world.own.hexes.region_names()
        turn.edit([Change("regions", "", ({"name": n},)) for n in names if fold(n) != WILDS])


def _find(turn: Turn, name: str) -> Region:
    _list_named_regions(turn)
    if found := turn.world.own.regions.get(fold(name)):
        return found
    names = [region.name for region in turn.world.own.regions]
    raise RuleError(f"No region is called “{name}”.{hint(name, names) or ' Place it first.'}")


def _around(world: World, centre: Cell | None, rings: int = REGION_RINGS) -> list[Cell]:
    return [cell for cell in disk(centre, rings) if cell in world] if centre else []


def _assign(turn: Turn, regions: Mapping[Cell, str], text: str = "") -> None:
    """Put hexes in regions. A blank name leaves a hex to the nearest centre."""
    world, changes = turn.world, []
    for cell, name in regions.items():
        own = "" if fold(name) == fold(world.region_around(cell).name) else name
        if own != world.hex(cell).region:
            changes.append(amend(world, "hexes", turn.label(cell), {"region": own}))
    turn.edit(changes, text)


def _outside(world: World, region: Region, cells: Iterable[Cell]) -> dict[Cell, str]:
    """Where hexes go when they are taken out of a region."""
    return {c: WILDS if fold(world.region_around(c).name) == region.key else "" for c in cells}


def _tidy(turn: Turn, old_centre: Cell | None) -> None:
    """With a centre gone, some hexes around it no longer need to name their region."""
    _assign(turn, {cell: turn.world.hex(cell).region for cell in _around(turn.world, old_centre)})


def _check_free(world: World, centre: Cell | None) -> None:
    if centre and (others := world.own.regions.under(centre)):
        raise RuleError(
            f"“{others[0].name}” already has its centre in {world.grid.label(centre)}. "
            "Change that region, or pick another hex."
        )


def place_region(
    turn: Turn,
    name: Name,
    details: RowValues,
    centre: Where | None = None,
    hexes: ManyHexes | None = None,
) -> None:
    if centre is None and not hexes:
        raise RuleError(f"Say where “{name}” lies: give its centre, or its hexes.")
    middle = None if centre is None else turn.world.locate(centre)
    cells = [*_around(turn.world, middle), *map(turn.world.cell, hexes or ())]
    row = local_details(turn.world, "regions", "", details) | {"name": name}
    row["centre"] = turn.label(middle) if middle else ""
    where = f"around {row['centre']}" if middle else f"on {count(len(set(cells)), 'hex')}"
    turn.title = f"Place {name}"
    _check_free(turn.world, middle)
    first = not turn.world.own.regions
    _list_named_regions(turn)
    key = fold(name) if first and fold(name) in turn.world.own.regions else ""
    save_named(turn, "regions", key, row, f"Placed {name} {where}.")
    _assign(turn, dict.fromkeys(cells, name))


def paint_region(
    turn: Turn,
    hexes: Annotated[ManyHexes, Field(min_length=1)],
    region: Name,
    radius: Annotated[int, Field(ge=0, le=100)] = 0,
    remove: bool = False,
) -> None:
    check_size(len(hexes), radius)
    found = Region(name=WILDS) if fold(region) == WILDS and not remove else _find(turn, region)
    world = turn.world
    under = dict.fromkeys(c for hex in hexes for c in _around(world, world.cell(hex), radius))
    cells = [c for c in under if (fold(world.region_at(c).name) == found.key) == remove]
    where = turn.label(cells[0]) if len(cells) == 1 else count(len(cells), "hex")
    if remove:
        turn.title = f"Take {where} out of {found.name}"
        _assign(turn, _outside(world, found, cells), f"Took {where} out of {found.name}.")
    else:
        turn.title = f"Add {where} to {found.name}"
        _assign(turn, dict.fromkeys(cells, found.name), f"Added {where} to {found.name}.")


def update_region(
    turn: Turn, region: Name, details: RowValues, hexes: ManyHexes | None = None
) -> None:
    found, world = _find(turn, region), turn.world
    given = local_details(world, "regions", found.key, details)
    name = given.get("name", found.name)
    renamed = fold(name) != found.key
    if renamed and not (found.table or "table" in given) and found.key in world.own.tables:
        given["table"] = found.name  # It had this table by going under the same name.
    if hexes is not None:
        given.setdefault("centre", "")
    centre = found.centre
    if "centre" in given:
        centre = world.locate(given["centre"]) if given["centre"] else None
    if centre != found.centre:
        _check_free(world, centre)
    turn.title = f"Change {found.name}"
    save_named(turn, "regions", found.key, given, f"Changed {found.name}.")
    named = world.own.hexes.naming_region(found.key)
    if hexes is not None:
        kept = [*map(world.cell, hexes), *_around(world, centre)]
        text = f"{name} now has {count(len(set(kept)), 'hex')}."
        _assign(turn, dict.fromkeys(named, "") | dict.fromkeys(kept, name), text)
    elif centre == found.centre:
        _assign(turn, dict.fromkeys(named if renamed else (), name))
    elif centre is None:
        _assign(turn, dict.fromkeys(world.region_hexes(found.name), name))
    else:
        old = _around(world, found.centre)
        moved = {cell: "" if cell in old else name for cell in named}
        _assign(turn, moved | dict.fromkeys(_around(world, centre), name))
    if centre != found.centre:
        _tidy(turn, found.centre)


def remove_region(turn: Turn, region: Name) -> None:
    found = _find(turn, region)
    turn.title = f"Remove {found.name}"
    drop(turn, "regions", [found.key], f"Removed {found.name}.")
    _assign(turn, dict.fromkeys(turn.world.own.hexes.naming_region(found.key), ""))
    _tidy(turn, found.centre)
