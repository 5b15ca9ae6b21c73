"""Recording a change of supplies."""

from hexnb.rules.events import SupplyChanged
from hexnb.rules.turn import Turn
from hexnb.world import Ruleset


def is_die(rules: Ruleset, supply: str) -> bool:
    return supply in rules.supplies and rules.supplies[supply].die


def change(turn: Turn, supply: str, by: int, reason: str) -> None:
    rules, balance = turn.rules, turn.state.supplies.get(supply, 0) + by
    if is_die(rules, supply):
        text = f"{supply.capitalize()} ({reason}): {f'now d{balance}' if balance else 'none left'}."
    else:
        sign = "+" if by >= 0 else "−"
        text = f"{sign}{rules.amount_of(abs(by), supply)} ({reason}): {balance} in all."
    turn.emit(SupplyChanged(supply, by, balance, reason), text)
