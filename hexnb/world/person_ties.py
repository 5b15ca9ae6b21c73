"""Where people are found, and who is found in a place or belongs to a faction."""

from contextlib import suppress

from hexnb.errors import PlaceError
from hexnb.grid import Cell
from hexnb.words import fold
from hexnb.world.people import Person, name_in
from hexnb.world.records import Faction, Feature
from hexnb.world.world import World


def feature_of(world: World, person: Person) -> Feature | None:
    """The one that `place` names or gives the id of. With a `hex`, it has to be in that hex."""
    features, name = world.own.features, name_in(person.place)
    named = features.named(name) or filter(None, [features.get(name)])
    found = [feature for feature in named if person.hex in {None, feature.hex}]
    return found[0] if len({feature.hex for feature in found}) == 1 else None


def cell_of(world: World, person: Person) -> Cell | None:
    """A `place` can also be a hex's name or number."""
    if person.hex or not person.place:
        return person.hex
    if feature := feature_of(world, person):
        return feature.hex
    with suppress(PlaceError):
        if (cell := world.grid.parse(name_in(person.place))) in world:
            return cell
    named = world.own.hexes.named(name_in(person.place))
    return named[0] if len(named) == 1 else None


def faction_of(world: World, person: Person) -> Faction | None:
    return world.own.factions.get(name_in(person.faction))


def naming_place(world: World, *names: str) -> list[Person]:
    """Those whose `place` is one of these names."""
    people = world.own.people
    return [
        each for name in dict.fromkeys(map(fold, names)) for each in people.under(f"place:{name}")
    ]


def people_at(world: World, feature: Feature) -> list[Person]:
    named = naming_place(world, feature.name, feature.id)
    return [p for p in named if (found := feature_of(world, p)) and found.id == feature.id]


def people_in(world: World, cell: Cell) -> list[Person]:
    """Those of a hex who are at none of its features."""
    here = world.hex(cell)
    named = (*world.own.people.under(cell), *naming_place(world, here.label, here.name))
    unique = {person.key: person for person in named}.values()
    return [p for p in unique if cell_of(world, p) == cell and not feature_of(world, p)]


def people_of(world: World, faction: Faction) -> list[Person]:
    return world.own.people.under(f"faction:{faction.key}")
