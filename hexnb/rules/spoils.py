"""The loot and XP that an encounter's creatures offer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexnb.dice import Dice
from hexnb.errors import HexnbError
from hexnb.markup import without_links
from hexnb.rules import loot
from hexnb.rules.creature_groups import MOST_TRACKED, own_dice
from hexnb.rules.state import CreatureGroup, Encounter, State
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.creature_stats import xp_of

_NOTHING = {"", "none", "nil", "no", "nothing", "n/a", "0", "-", "–", "—"}
# Not `3 gems worth 50 gp each`, where it is the gems that are meant.
_EACH = re.compile(r"(\S+(?: [^\W\d]+){0,2}?) (?:each|apiece)", re.IGNORECASE)


class Spoils(NamedTuple):
    loot: str = ""
    xp: int = 0
    defeated: int = 0
    """How many creatures these are for."""


def defeated(met: Encounter, group: CreatureGroup, *, won: bool) -> int:
    """Those that are down. After a win with none marked as down, all of them."""
    if won and not (group.hp and any(each.down for each in met.creatures)):
        return group.number
    return group.number if group.down == MOST_TRACKED else group.down


def spoils_of(world: World, state: State, seed: int, *, fled: bool = False) -> Spoils:
    """For the open encounter. The same every time that it is asked, until the fight changes."""
    if not (met := state.encounter):
        return Spoils()
    dice, found, xp, total = own_dice(seed, met.day, met.id), list[str](), 0, 0
    for group in met.creatures:
        creature, number = group.creature(world), defeated(met, group, won=not fled)
        if creature and number:
            xp, total = xp + number * xp_of(creature), total + number
            if not fled and fold(creature.treasure) not in _NOTHING:
                found += _treasure(world, state, dice, creature.treasure, number)
    return Spoils("; ".join(found), xp, total)


def _treasure(world: World, state: State, dice: Dice, written: str, number: int) -> Iterator[str]:
    for piece in loot.pieces_of(written):
        try:
            if each := _EACH.fullmatch(piece):
                rolls = (
                    loot.rolled(world, state, dice, each[1])
                    for _ in range(min(number, MOST_TRACKED))
                )
                items = loot.added_up(item for text in rolls for item in loot.items_in(text))
                yield from (f"{amount} {name}" for amount, name in items)
            elif not re.match(r"0 ", text := loot.rolled(world, state, dice, piece)):
                yield from [without_links(text)] * (fold(text).rstrip(".") not in _NOTHING)
        except HexnbError:
            yield piece  # Such as a table that the world lacks. The GM can mend it in the box.
