"""Loot and XP that no encounter brought: a hoard, a reward, or spending."""

from hexnb.commands.arguments import Name, NameOrBlank, SignedAmount, Words
from hexnb.errors import RuleError
from hexnb.rules import loot
from hexnb.rules.creature_groups import own_dice
from hexnb.rules.events import LootChanged
from hexnb.rules.members import find_member
from hexnb.rules.turn import Turn


def typed_items(turn: Turn, text: str) -> list[loot.LootItem]:
    """Any dice and tables in it are rolled afresh after each change to the loot."""
    last = turn.history.facts(LootChanged, last=1)
    earlier = sum(turn.state.loot.values()), *(fact.event.change for fact in last)
    dice = own_dice(turn.seed, *turn.clock, *earlier)
    rolled = (loot.rolled(turn.world, turn.state, dice, piece) for piece in loot.pieces_of(text))
    return [item for each in rolled for item in loot.items_in(each)]


def _record(turn: Turn, items: list[loot.LootItem], reason: str) -> None:
    loot.record_items(turn, items, reason)
    if not turn.facts:
        raise RuleError("That comes to nothing. Say what and how much, as in “120 gp, a ring”.")


def add_loot(turn: Turn, items: Words, reason: NameOrBlank = "") -> None:
    turn.title = "Loot"
    _record(turn, typed_items(turn, items), reason or "found")


def spend_loot(turn: Turn, items: Words, reason: NameOrBlank = "") -> None:
    turn.title = "Loot spent"
    _record(turn, [(-abs(n), name) for n, name in typed_items(turn, items)], reason or "spent")


def award_xp(
    turn: Turn, amount: SignedAmount, reason: NameOrBlank = "", members: list[Name] | None = None
) -> None:
    if not amount:
        raise RuleError("Say how much XP.")
    turn.title = "XP"
    named = dict.fromkeys(find_member(turn.state, name) for name in members or ())
    earners = loot.earners(turn.state, turn.history) if members is None else list(named)
    loot.record_xp(turn, amount, earners, reason or "awarded")
