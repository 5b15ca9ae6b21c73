"""Supplies that are paid for from the loot. One entry has both, so one undo takes both back."""

from hexnb.commands.arguments import Name, NameOrBlank
from hexnb.commands.play.party import supply_name
from hexnb.errors import RuleError
from hexnb.rules import loot, supplies
from hexnb.rules.turn import Turn
from hexnb.usage_dice import larger_die
from hexnb.world.settings import Amount


def buy_supplies(
    turn: Turn, supply: Name, amount: Amount, price: Amount = 0, currency: NameOrBlank = ""
) -> None:
    """For a usage die, `amount` is how many sizes it grows."""
    name = supply_name(turn, supply)
    if not amount:
        raise RuleError("Say how many are bought.")
    if price and currency not in turn.state.loot:
        raise RuleError(f"The party's loot has no “{currency}” to pay with.")
    if supplies.is_die(turn.rules, name):
        had = supplies.carried(turn, name)
        if not (amount := larger_die(had, amount) - had):
            raise RuleError(f"{name.capitalize()} is the largest usage die already.")
    turn.title = f"Buy {name}"
    loot.record_items(turn, [(-price, currency)], f"bought {name}")
    supplies.change(turn, name, amount, "bought")
