"""M16: gaining and spending supplies. `pay` takes numbers or NumPy arrays alike."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from hexnb.rules.core import Company
from hexnb.rules.events import NightPaid, SupplyChanged, SupplyLacked
from hexnb.rules.ruleset import Ruleset
from hexnb.rules.state import State
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world import World

Fire: TypeAlias = Literal["any", "wood", "none"]
"""A17: burn wood and then torches, spare the torches, or camp cold."""

_FUELS = {"any": ("wood", "torches"), "wood": ("wood",), "none": ()}


class Demand(NamedTuple):
    """An amount to take from the first of `sources` that has it, and the word for going without."""

    amount: int
    sources: tuple[str, ...]
    lack: str
    resource: str


def pay(stock: Mapping[str, Any], demand: Demand) -> tuple[dict[str, Any], Any]:
    """What is left, and the shortfall. Supplies stop at zero, and what there is gets used."""
    left, short = dict(stock), demand.amount
    for resource in demand.sources:
        have = left.get(resource, 0)
        used = have - (have - short) * (have > short)
        left[resource], short = have - used, short - used
    return left, short


def night_demands(
    rules: Ruleset, world: World, company: Company, fire: Fire = "any"
) -> tuple[Demand, ...]:
    """A17, B8: what a night away from a haven costs."""
    food = Demand(company.eaters * world.config.night_rations, ("rations",), "hungry", "rations")
    fuel = Demand(world.config.fire, _FUELS[fire], "no fire", "wood")
    return (food, fuel) if rules.fire else (food,)


def nights_left(rules: Ruleset, world: World, state: State) -> dict[str, int]:
    """How many nights each need can be met, under the name of its main resource."""
    return {
        demand.resource: sum(state.supplies.get(r, 0) for r in demand.sources) // demand.amount
        for demand in night_demands(rules, world, Company.of(state))
        if demand.amount
    }


def amount_of(number: int, resource: str) -> str:
    one = {"rations": "ration", "torches": "torch"}.get(resource, resource)
    return count(number, one, resource)


def used_up(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    """`5 rations and 3 wood`."""
    return join(amount_of(had - after[r], r) for r, had in before.items() if after[r] < had)


def change(turn: Turn, resource: str, by: int, reason: str) -> None:
    balance = turn.state.supplies.get(resource, 0) + by
    text = f"{'+' if by >= 0 else '−'}{amount_of(abs(by), resource)} ({reason}): {balance} in all."
    turn.emit(SupplyChanged(resource, by, balance, reason), text)


def spend(turn: Turn, demand: Demand, reason: str) -> bool:
    """Whether the demand was met in full."""
    stock = turn.state.supplies
    left, short = pay(stock, demand)
    for resource in demand.sources:
        if by := left[resource] - stock.get(resource, 0):
            change(turn, resource, by, reason)
    if short:
        turn.emit(
            SupplyLacked(demand.resource, short, left.get(demand.resource, 0), demand.lack),
            f"{demand.lack.capitalize()}"
            + (f": {amount_of(short, demand.resource)} short." if demand.sources else "."),
        )
    return not short


def pay_night(turn: Turn, reason: str, fire: Fire = "any", *, free: bool = False) -> None:
    demands = () if free else night_demands(turn.rules, turn.world, Company.of(turn.state), fire)
    turn.emit(NightPaid(tuple(d.lack for d in demands if not spend(turn, d, reason))))
