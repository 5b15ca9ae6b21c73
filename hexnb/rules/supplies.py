"""Recording a change of supplies."""

from hexnb.errors import RuleError
from hexnb.rules.events import SupplyChanged
from hexnb.rules.turn import Turn
from hexnb.usage_dice import USAGE_DICE
from hexnb.words import join
from hexnb.world import Ruleset


def is_die(rules: Ruleset, supply: str) -> bool:
    return supply in rules.usage_dice


def carried(turn: Turn, supply: str) -> int:
    return turn.rules.carried(turn.state.supplies).get(supply, 0)


def change(turn: Turn, supply: str, by: int, reason: str) -> None:
    rules, balance = turn.rules, carried(turn, supply) + by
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
    # The ledger adds up even where a count has just become a die.
    recorded = balance - turn.state.supplies.get(supply, 0)
    turn.emit(SupplyChanged(supply, recorded, balance, reason), text)
