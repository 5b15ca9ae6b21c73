"""What a `[[link]]` in the GM's text leads to."""

from typing import NamedTuple

from hexnb.errors import PlaceError
from hexnb.grid import Cell
from hexnb.words import fold, join
from hexnb.world.world import World


class Target(NamedTuple):
    """A row of a sheet. A hex's key is its label."""

    sheet: str
    key: str
    cell: Cell | None = None


def target_of(world: World, name: str) -> Target:
    """A hex's number, or the name of a hex, feature, person, creature or region, in that order.

    Raises `PlaceError` if it leads nowhere.
    """
    own, key = world.own, fold(name)
    try:
        cell = world.grid.parse(name.strip())
    except PlaceError:
        cell = None
    if cell and cell in world:
        return Target("hexes", world.grid.label(cell), cell)
    features = own.features.under(f"name:{key}") or [*filter(None, [own.features.get(key)])]
    places = [Target("features", feature.id, feature.hex) for feature in features]
    places += [Target("hexes", world.grid.label(named), named) for named in own.hexes.named(name)]
    if len(cells := {place.cell for place in places if place.cell}) > 1:
        labels = sorted(map(world.grid.label, cells))[:8]
        raise PlaceError(f"It could be {join(labels, 'or')}. Write [[{labels[0]}|{name}]].")
    if places:
        return places[0]
    if key in own.people or key in own.creatures:
        return Target("people" if key in own.people else "creatures", key)
    if region := own.regions.get(key):
        return Target("regions", key, region.centre or next(iter(world.region_hexes(key)), None))
    raise PlaceError(
        "It is off the map." if cell else "No place, creature or person has that name."
    )
