"""Recognises a gain that tops a supply up to a level, as in `gain 12 - supplies.water water`.

Its formula reads the amount, but a trip can apply it to stocks without the engine knowing them.
"""

import ast
from dataclasses import replace
from functools import lru_cache

from hexnb.formulas import Effect
from hexnb.formulas.syntax import word_of
from hexnb.world import Ruleset
from hexnb.world.vocabulary import lookup

TOP_UP = '"top up"'
"""The reason of a gain whose amount is the level. No rule's reason can have quotes."""


@lru_cache(maxsize=1024)
def as_top_up(effect: Effect, rules: Ruleset) -> Effect | None:
    """The same gain with the level as its amount, or None for any other effect."""
    if effect.verb != "gain" or effect.amount is None:
        return None
    match effect.amount.tree:
        case ast.BinOp(level, ast.Sub(), held) if name := word_of(held):
            word = lookup(rules, name)
            if word and (word.source, word.name) == ("supply", effect.names[0]):
                return replace(effect, amount=replace(effect.amount, tree=level), reason=TOP_UP)
    return None
