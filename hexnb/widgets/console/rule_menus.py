"""Turns the picks in a house rule's menus into a row of the `rules` sheet, and back again."""

import ast
import keyword
import re
from collections.abc import Iterable
from typing import NamedTuple

from hexnb.errors import RuleError
from hexnb.formulas import Effect, as_word, parse_effects, parse_formula
from hexnb.words import fold
from hexnb.world import Ruleset
from hexnb.world.calendar_words import DATE_SOURCES
from hexnb.world.vocabulary import vocabulary

TYPED = "typed"
"""As a kind of condition or of effect: one that is written out."""
CONDITION_KINDS = {
    "terrain": "terrain",
    "watch": "watch",
    "season": "season",
    "month": "month",
    "weekday": "weekday",
    "moon": "moon",
    "weather": "weather",
    "path": "the way",
    "lack": "the party",
    "region": "region",
    "means": "travel",
}
"""Each source of words in the vocabulary that has a menu, with its label."""
_MOMENTS = {
    "move": "the party moves",
    "enter": "the party enters a hex",
    "watch": "any watch passes",
    "night": "night comes",
    "dawn": "dawn comes",
    "downtime": "a day of downtime passes",
}
_NO_WEATHER = {"a", "an", "the", "of", "to", "by", "at", "on", "all", "then", "that", "but", "off"}


class Verb(NamedTuple):
    label: str
    written: str
    hint: str = ""
    """What its `{name}` or `{text}` is."""


VERBS = {
    "add": Verb("add a condition", "add {amount} {name}", "Which condition"),
    "remove": Verb("ease a condition", "remove {amount} {name}", "Which condition"),
    "clear": Verb("clear a condition", "clear {name}", "Which condition"),
    "feed": Verb("spend, for each eater", "spend eaters * {amount} {name}", "Which supply"),
    "spend": Verb("spend", "spend {amount} {name}", "Which supply"),
    "gain": Verb("gain", "gain {amount} {name}", "Which supply"),
    "harm": Verb("lose HP", "harm {amount}"),
    "heal": Verb("regain HP", "heal {amount}"),
    "lost": Verb("get lost", "lost"),
    "delay": Verb("lose watches", "delay {amount}"),
    "encounter": Verb("have an encounter", "encounter"),
    "roll": Verb("roll on a table", "roll [{text}]", "Which table"),
    "tell": Verb("tell the GM", 'tell "{text}"', "The words"),
    TYPED: Verb("type an effect", "{text}", 'Such as: ask "Wade?" ("Yes": harm 1 | "No": delay 1)'),
}
_PARTS = {"amount": r"[0-9d]+", "name": r"\w+", "text": r'[^"\[\]{}]+'}


class ConditionPick(NamedTuple):
    kind: str = ""
    holds: bool = True
    word: str = ""
    formula: str = ""


class EffectPick(NamedTuple):
    verb: str = ""
    amount: str = "1"
    name: str = ""


def occasions(rules: Ruleset) -> list[tuple[str, str]]:
    """What a rule can be `on`: each one's label and word."""
    actions = [
        (f"the action is {row.title}", row.key) for row in rules.actions if row.key not in _MOMENTS
    ]
    return [(label, word) for word, label in _MOMENTS.items()] + actions


def condition_kinds(rules: Ruleset) -> list[tuple[str, str]]:
    """Each menu's label and source. A calendar's are there only if it has words for them."""
    kinds = CONDITION_KINDS.items()
    return [(label, k) for k, label in kinds if k not in DATE_SOURCES or words_of(rules, k)]


def words_of(rules: Ruleset, kind: str) -> list[tuple[str, str]]:
    """One menu's labels, each with its shortest spelling in a formula."""
    words, found = vocabulary(rules), []
    for key, word in words.items():
        if word.source != kind or "." not in key:
            continue
        bare = key.partition(".")[2]
        if keyword.iskeyword(bare) or (kind == "weather" and bare in _NO_WEATHER):
            continue
        last_watch = bare == "night" == rules.watches[-1]
        found.append((word.name, bare if words.get(bare) == word or last_watch else key))
    return found if kind in {"watch", "season", "path", *DATE_SOURCES} else sorted(found)


def names_for(rules: Ruleset, verb: str) -> list[str]:
    """Suggestions for an effect's name. Any other makes a new supply or condition."""
    lists = {
        "Which condition": rules.conditions,
        "Which supply": rules.supplies,
        "Which table": sorted(rules.tables),
    }
    return list(lists.get(VERBS[verb].hint, ()))


def write_when(conditions: Iterable[ConditionPick]) -> str:
    given = [
        each for each in conditions if each.kind and (each.kind != TYPED or each.formula.strip())
    ]
    typed = "({})" if len(given) > 1 else "{}"
    return " and ".join(
        typed.format(each.formula.strip())
        if each.kind == TYPED
        else "not " * (not each.holds) + each.word
        for each in given
    )


def read_when(rules: Ruleset, text: str, most: int) -> list[ConditionPick]:
    """A formula that the menus can't say is given whole, as it was typed."""
    if not text:
        return []
    kinds = {word: kind for kind in CONDITION_KINDS for _, word in words_of(rules, kind)}
    found = []
    for term in map(ast.unparse, parse_formula(text).terms):
        word = term.removeprefix("not ")
        found.append(ConditionPick(kinds.get(word, ""), word == term, word))
    fits = len(found) <= most and all(each.kind for each in found)
    return found if fits else [ConditionPick(TYPED, formula=text)]


def write_then(rules: Ruleset, outcomes: Iterable[EffectPick]) -> str:
    plurals = {row.one: name for name, row in rules.supplies.items() if row.one}
    written = []
    for verb, typed, name in (each for each in outcomes if each.verb):
        label, form, hint = VERBS[verb]
        if hint and not name.strip():
            raise RuleError(f"Fill in the box beside “{label}”.")
        amount = typed.strip() or "1"
        written.append(
            form.format(
                amount=amount if re.fullmatch(r"\w+", amount) else f"({amount})",
                name=as_word(plurals.get(fold(name), name) if hint == "Which supply" else name),
                text=name.strip() if verb == TYPED else re.sub('["“”]', "'", name.strip()),
            ).replace("eaters * 1 ", "eaters ")
        )
    return "; ".join(written)


def read_then(text: str, most: int) -> list[EffectPick]:
    effects = parse_effects(text)
    return list(map(_outcome, effects)) if len(effects) <= most else [EffectPick(TYPED, name=text)]


def _outcome(effect: Effect) -> EffectPick:
    written = re.sub(r"^spend eaters (?=\w+$)", "spend eaters * 1 ", effect.written)
    for verb, (_, form, _) in VERBS.items():
        pattern = re.sub(r"\\{(\w+)\\}", lambda m: f"(?P<{m[1]}>{_PARTS[m[1]]})", re.escape(form))
        if verb != TYPED and (found := re.fullmatch(pattern, written)):
            parts = found.groupdict()
            name = parts.get("text") or parts.get("name", "").replace("_", " ")
            return EffectPick(verb, parts.get("amount", "1"), name)
    return EffectPick(TYPED, name=effect.written)
