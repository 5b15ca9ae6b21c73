"""The rules, actions, supplies and choices in force, as rows of text."""

from functools import lru_cache
from typing import Any

from hexnb.grid import Grid
from hexnb.world import Ruleset
from hexnb.world.comparing import Row
from hexnb.world.procedure import overlaid
from hexnb.world.rows import Rows
from hexnb.world.rule_sentences import sentence


def records_in_force(rules: Ruleset, sheet: str) -> Rows[Any]:
    return overlaid(getattr(rules.procedure, sheet), getattr(rules.own, sheet))


def rule_rows(rules: Ruleset, sheet: str) -> dict[str, Row]:
    """By key, in the sheet's order."""
    grid = Grid()
    return {record.key: record.text(grid) for record in records_in_force(rules, sheet)}


@lru_cache(maxsize=1024)
def sentence_for(rules: Ruleset, id: str) -> str:
    return sentence(rules.rules[id], rules)
