"""What makes a trip more than one way: the way back, a stay at the destination, and resupply."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.usage_dice import USAGE_DICE
from hexnb.words import fold, hint, join
from hexnb.world import Ruleset, World
from hexnb.world.settings import MAX_AMOUNT

Places: TypeAlias = Iterable[str | int]

TRIP_OPTIONS = ("via", "back", "stay", "resupply")
MAX_ROUTE = 5_000
MAX_STAY = 1_000


def places(given: str | int | Places | None) -> list[str | int]:
    """One place, several or none."""
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def cells_of(world: World, route: Places) -> list[Cell]:
    listed = list(islice(route, MAX_ROUTE + 1))
    if len(listed) > MAX_ROUTE:
        raise RuleError(f"That route is too long. The limit is {MAX_ROUTE:,} hexes.")
    return [world.cell(place) for place in listed]


class TripOptions(NamedTuple):
    back: Cell | tuple[Cell, ...] | None = None
    """Where the trip ends after its destination, or else the hexes that lead there."""
    stay: int = 0
    """The watches spent at the destination, not counting nights in camp."""
    resupply: Mapping[str, int] | None = {}
    """What a haven tops each supply up to. None for what the party set out with."""

    @classmethod
    def of(cls, world: World, state: State, given: Mapping[str, Any]) -> Self:
        for place in places(given.get("via")):
            world.cell(place)
        back, resupply = _back(world, state, given.get("back")), given.get("resupply")
        resupply = back is not None if resupply is None else resupply
        return cls(back, _stay(given.get("stay")), _resupply(world.ruleset, resupply))

    def levels(self, rules: Ruleset, start: Mapping[str, int]) -> dict[str, int]:
        """What havens top supplies up to, for a party that sets out with these."""
        levels = start if self.resupply is None else self.resupply
        return {name: levels[name] for name in rules.supplies if levels.get(name)}


def _is_flag(value: object) -> bool:
    return isinstance(value, bool | np.bool_)


def _is_whole(value: Any, most: int) -> bool:
    return isinstance(value, Integral) and not _is_flag(value) and 0 <= int(value) <= most


def _back(world: World, state: State, given: Any) -> Cell | tuple[Cell, ...] | None:
    if given is None or _is_flag(given):
        return state.cell if given else None
    if isinstance(given, str) or not isinstance(given, Iterable):
        return world.cell(given)
    return tuple(cells_of(world, given))


def _stay(given: Any) -> int:
    if not (given is None or _is_whole(given, MAX_STAY)):
        raise RuleError(f"“stay” is a whole number of watches, 0 to {MAX_STAY:,}, not {given!r}.")
    return int(given or 0)


def _resupply(rules: Ruleset, given: Any) -> dict[str, int] | None:
    if _is_flag(given):
        return None if given else {}
    if not isinstance(given, Mapping):
        raise RuleError(
            f'“resupply” is True, False or amounts such as {{"rations": 20}}, not {given!r}.'
        )
    levels = {fold(str(name)): amount for name, amount in given.items()}
    for name, amount in levels.items():
        if name not in rules.supplies:
            raise RuleError(f"There is no supply “{name}”.{hint(name, rules.supplies)}")
        if not _is_whole(amount, MAX_AMOUNT):
            raise RuleError(
                f"Resupply {name} to a whole number, 0 to {MAX_AMOUNT:,}, not {amount!r}."
            )
        if rules.supplies[name].die and amount not in USAGE_DICE:
            sizes = join(map(str, USAGE_DICE), "or")
            raise RuleError(f"{name.capitalize()} is a usage die: resupply it to {sizes}.")
    return {name: int(amount) for name, amount in levels.items()}
