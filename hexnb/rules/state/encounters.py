"""An encounter, and the creatures in it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from hexnb.grid import Cell
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.aliases import once_called
from hexnb.world.creatures import Creature

Ending: TypeAlias = Literal["avoided", "parleyed", "fought", "fled", "omen"]
Surprise: TypeAlias = Literal["neither", "party", "creatures", "both"]


@dataclass(frozen=True, slots=True)
class CreatureGroup:
    """All of one kind of creature in an encounter. Without HP in its stats, `hp` is empty."""

    name: str
    number: int = 0
    hp: tuple[int, ...] = ()
    max_hp: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def down(self) -> int:
        return self.hp.count(0)

    def creature(self, world: World) -> Creature | None:
        """Its row of the bestiary, which may since have been renamed or removed."""
        found: Creature | None = once_called(world.own.creatures, self.key)
        return found


class Individual(NamedTuple):
    """One creature with HP. An encounter's are numbered from 1, through all of its groups."""

    number: int
    name: str
    hp: int
    max_hp: int


@dataclass(frozen=True)
class Encounter:
    id: int
    day: int
    watch: str
    cell: Cell
    region: str
    table: str
    result: str
    number: int | None
    distance: str
    reaction: str
    with_dice: str = ""
    """The result as it was rolled, with its dice: `5 (2d4) wolves`."""
    then: tuple[str, ...] = ()
    """Its entries' effects, which are carried out when it ends."""
    uses: tuple[str, ...] = ()
    """Its entries that have limited uses."""
    singular: str = ""
    """The result, reworded where a die came up 1: `1 wolf` for `1 wolves`."""
    surprise: Surprise = "neither"
    creatures: tuple[CreatureGroup, ...] = ()
    entry_threat: float = 0
    """The sum of its entries' own numbers. `encounter_threat` gives the whole."""
    rated: tuple[str, ...] = ()
    """The keys of the creatures that those numbers stand for."""
    believed: Cell | None = None
    """What a party that was astray took `cell` for."""

    @property
    def text(self) -> str:
        """The result as it should be read."""
        return self.singular or self.result

    @property
    def individuals(self) -> list[Individual]:
        each = ((g.name, *hp) for g in self.creatures for hp in zip(g.hp, g.max_hp, strict=True))
        return [Individual(number, *rest) for number, rest in enumerate(each, 1)]

    @property
    def any_hurt(self) -> bool:
        return any(group.hp != group.max_hp for group in self.creatures)
