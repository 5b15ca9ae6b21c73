"""Checks effects against a ruleset: their formulas, their tables, and the names that they use."""

import difflib
from collections.abc import Iterator

from hexnb.formulas import Effect, as_word, every_effect, parse_effects
from hexnb.words import fold, hint
from hexnb.world.formula_checks import FormulaChecker
from hexnb.world.raw import known_columns
from hexnb.world.ruleset import Ruleset
from hexnb.world.vocabulary import BUILT_IN, MEMBER_WORDS

_LIKE_A_SLIP = 0.78
"""How close a new name must be to a known one to be taken for a misspelling of it."""
_WRITES = {
    **dict.fromkeys(("gain", "spend", "forgo"), "supply"),
    **dict.fromkeys(("add", "remove", "clear"), "condition"),
    "set": "counter",
}


def effect_faults(
    written: str, formulas: FormulaChecker, *, may_refuse: bool = False
) -> Iterator[str]:
    rules = formulas.rules
    for effect in every_effect(parse_effects(written)):
        yield from formulas.faults(effect.amount, "number", *["dice"] * (effect.verb != "roll"))
        yield from formulas.condition_faults(effect.when)
        for piece in effect.text:
            yield from () if isinstance(piece, str) else formulas.faults(piece)
        for name in effect.names:
            if fault := _taken(rules, effect, name) or _unknown(rules, effect, name):
                yield fault
        if effect.table not in {"", "terrain", *rules.tables}:
            yield f"There is no table “{effect.table}”.{hint(effect.table, rules.tables)}"
        if effect.verb == "refuse" and not may_refuse:
            yield "“refuse” must stand alone, in a rule on an action that rolls no dice."


def _taken(rules: Ruleset, effect: Effect, name: str) -> str:
    """Refuses `add 1 rations`, which would make a condition that hides the supply."""
    kind, word = _WRITES[effect.verb], as_word(name)
    if word in {"hp", "max_hp"}:
        return f"“{name}” is no {kind}. Change HP with harm or heal."
    if kind == "supply":
        is_condition = name in _listed_conditions(rules) and not rules.declares_supply(name)
        return f"“{name}” is a condition. Change it with add, remove or clear." * is_condition
    if kind == "condition" and name in _listed_conditions(rules):
        return ""
    if name in rules.supplies:
        return f"“{name}” is a supply. Change it with gain or spend."
    if kind == "counter" and name in rules.conditions:
        return f"“{name}” is a condition. Change it with add, remove or clear."
    taken = {*BUILT_IN, *MEMBER_WORDS, *rules.settings, *rules.member_stats}
    taken |= {as_word(rules.lack_of(supply)) for supply in rules.supplies}
    taken |= {*known_columns("party")} if kind == "condition" else {*rules.config.paths}
    return f"“{name}” already means something else. Give the {kind} another name." * (word in taken)


def _listed_conditions(rules: Ruleset) -> list[str]:
    return [name.replace("_", " ") for name in rules.config.conditions]


def _unknown(rules: Ruleset, effect: Effect, name: str) -> str:
    """A new supply or condition needs no declaring, unless it looks like a slip."""
    if effect.verb in {"remove", "clear"} and name not in rules.conditions:
        advice = hint(name, rules.conditions) or " List it in the setting “conditions”."
        return f"There is no condition “{name}”.{advice}"
    if _WRITES[effect.verb] == "supply":
        known = [*filter(rules.declares_supply, rules.supplies), *rules.config.supplies]
        fix = "add it to the supplies sheet"
        if plural := [key for key, row in rules.supplies.items() if fold(row.one) == name != key]:
            return f"Write the supply's name, “{plural[0]}”, whatever the amount."
    elif effect.verb == "add":
        known, fix = _listed_conditions(rules), "list it in the setting “conditions”"
    else:
        return ""
    near = [] if name in known else difflib.get_close_matches(name, known, 1, _LIKE_A_SLIP)
    return f"There is no “{name}”. Did you mean “{near[0]}”? If it is new, {fix}." if near else ""
