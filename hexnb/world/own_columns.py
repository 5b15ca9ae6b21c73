"""The columns that the rules in force let a hex, a region or a terrain set for itself."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from hexnb.errors import NotationError
from hexnb.formulas import as_word
from hexnb.formulas.value_types import NUMBER, TEXT
from hexnb.words import fold, hint
from hexnb.world import stock
from hexnb.world.procedure import DEFAULT, stock_procedure
from hexnb.world.raw import known_columns
from hexnb.world.ruleset import Ruleset, ruleset_of
from hexnb.world.setting_values import read_value
from hexnb.world.vocabulary import (
    PLACE_COLUMNS,
    TERRAIN_COLUMNS,
    cell_value,
    lookup,
    type_of_values,
    words_in,
)


@lru_cache(maxsize=32)
def formula_text(rules: Ruleset) -> str:
    """Every formula and effect of the rules in force, folded and joined."""
    texts = [setting.text for setting in rules.settings.values()]
    for rule in rules.rules:
        texts += rule.when, rule.who, rule.dice, rule.hit, rule.then, rule.otherwise
    for action in rules.actions:
        texts += action.when, action.why, action.distance, action.carry
    texts += (choice.when for choice in rules.choices)
    for row in (row for table in rules.tables.values() for row in table.rows):
        texts += row.when, row.then
    return fold(" ".join(filter(None, texts)))


@lru_cache(maxsize=32)
def local_columns(rules: Ruleset) -> tuple[str, ...]:
    """The numbers that a hex or a region can set: each `x` that a formula reads as `here.x`."""
    taken = {*known_columns("hexes"), *known_columns("regions")}
    names = dict.fromkeys(re.findall(r"\b(?:here|has)\.(\w+)", formula_text(rules)))

    def is_number(name: str) -> bool:
        return name in PLACE_COLUMNS or bool((word := lookup(rules, name)) and word.type == NUMBER)

    return tuple(name for name in names if name not in taken and is_number(name))


def _allowed(rules: Ruleset, name: str) -> str:
    """A stock procedure with no such setting takes the default procedure's range."""
    declared = rules.settings.get(name)
    if not declared and name in PLACE_COLUMNS and rules.name in stock.PROCEDURES:
        declared = ruleset_of(stock_procedure(DEFAULT)).settings.get(name)
    return declared.allowed if declared else ""


def local_fault(rules: Ruleset, header: str, text: str) -> str | None:
    """What is wrong with a cell in one of a hex's or a region's own columns."""
    name = as_word(header)
    if not text or name not in local_columns(rules):
        return None
    is_number = not isinstance(cell_value(text), str)
    if not is_number and header != name:
        return None  # Words under a header such as `Encounter Chance` are the GM's own note.
    if allowed := _allowed(rules, name):
        try:
            read_value(name, text, allowed)
        except NotationError as error:
            return str(error)
    if not is_number:
        return f"{name} can't be “{text[:60]}”. It should be a number."
    return _terrain_fault(rules, name, text)


@lru_cache(maxsize=32)
def terrain_columns(rules: Ruleset) -> tuple[str, ...]:
    """The stock columns that a formula reads, then those that the procedure or the world adds."""
    read = set(re.findall(r"(?<![\w.])(?:terrain\.|here\.)?(\w+)", formula_text(rules)))
    rows = (*rules.procedure.terrains, *rules.own.terrains)
    added = (as_word(header) for row in rows for header in row.extra)
    return tuple(filter(None, dict.fromkeys([*(c for c in TERRAIN_COLUMNS if c in read), *added])))


def procedure_values(rules: Ruleset, column: str) -> list[str]:
    """What the procedure's terrains have in one of the columns that it adds."""
    cells = (cell for row in rules.procedure.terrains for cell in row.extra.items())
    return list(dict.fromkeys(text for header, text in cells if as_word(header) == column))


def terrain_faults(rules: Ruleset, cells: Mapping[str, str]) -> Iterator[str]:
    return filter(None, (_terrain_fault(rules, as_word(h), text) for h, text in cells.items()))


def _terrain_fault(rules: Ruleset, column: str, text: str) -> str | None:
    """A column of the procedure's takes the sort of value that the procedure puts in it."""
    if not (usual := procedure_values(rules, column)):
        return None
    value, values = cell_value(text), list(map(cell_value, usual))
    kind, wrong = type_of_values(values), f"{column} can't be “{text[:60]}”."
    if kind == TEXT:
        words = set(words_in(formula_text(rules)))
        unread = column in words and value not in values and not words.issuperset(words_in(text))
        return f"{wrong}{hint(text, usual)}" if unread else None
    if type_of_values([value]) not in {kind, NUMBER}:
        return f"{wrong} Write it like {usual[0]}."
    if text.startswith(("-", "−")) and not any(each.startswith(("-", "−")) for each in usual):
        return f"{wrong} It should be 0 or more."
    return None
