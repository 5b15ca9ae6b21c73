"""Recording a change of supplies."""

from hexnb.errors import RuleError
from hexnb.rules.engine.supply_use import USAGE_DICE
from hexnb.rules.events import SupplyChanged
from hexnb.rules.turn import Turn
from hexnb.words import join
from hexnb.world import Ruleset


def is_die(rules: Ruleset, supply: str) -> bool:
    return supply in rules.supplies and rules.supplies[supply].die


def change(turn: Turn, supply: str, by: int, reason: str) -> None:
    rules, balance = turn.rules, turn.state.supplies.get(supply, 0) + by
    if is_die(rules, supply):
        if balance not in USAGE_DICE:
            sizes = join(map(str, USAGE_DICE), "or")
            raise RuleError(
                f"{supply.capitalize()} is a usage die: make it {sizes}, not {balance}."
            )
        text = f"{supply.capitalize()} ({reason}): {f'now d{balance}' if balance else 'none left'}."
    else:
        sign = "+" if by >= 0 else "−"
        text = f"{sign}{rules.amount_of(abs(by), supply)} ({reason}): {balance} in all."
    turn.emit(SupplyChanged(supply, by, balance, reason), text)
