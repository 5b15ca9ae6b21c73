"""Which rolls players may be asked for. Being asked must itself tell them nothing."""

from functools import lru_cache

from hexnb.analysis.words_read import WordsRead
from hexnb.dice import Ask
from hexnb.formulas import every_effect, parse_effects
from hexnb.rules.engine.checks import UNNAMED
from hexnb.rules.engine.rulebook import rulebook
from hexnb.world import Ruleset
from hexnb.world.ruleset import MOMENTS

_SECRET = "secret"
_SECRET_SOURCES = ("region", "here", "has", "counter", "barrier", "moon", "moon phase")
_SECRET_BUILT_IN = {"region", "dangerous", "barrier"}
_UNSEEN_EFFECTS = {"roll", "hazard", "set", "delay"}
"""Their dice are a table's, or decide something that players aren't shown."""


def may_be_asked(rules: Ruleset, ask: Ask) -> bool:
    rule = rules.rules[ask.rule]
    if why_kept_secret(rules, rule.id):
        return False
    is_the_check = bool(rule.dice) and ask.name == (rule.roll or UNNAMED)
    return is_the_check or not rulebook(rules).verbs_of(rule) & _UNSEEN_EFFECTS


@lru_cache(maxsize=256)
def why_kept_secret(rules: Ruleset, id: str) -> str:
    """Why a rule's dice are the GM's, whatever its `rolled_by` says. Blank if they needn't be."""
    rule, book = rules.rules[id], rulebook(rules)
    effects = list(every_effect((*parse_effects(rule.then), *parse_effects(rule.otherwise))))
    if {"lost", "veer"} & book.verbs_of(rule) and rules.config.lost_map != "held":
        return "it decides whether the party is lost, and lost_map isn't “held”"
    if event := next((on for on in rule.on if on not in MOMENTS and on not in rules.actions), ""):
        return f"asking would tell that a table gave “{event}”"
    reads = WordsRead(book, frozenset())
    reads.add(rule.when, rule.who, rule.dice)
    for effect in effects:
        reads.add(effect.when, effect.amount)
    conditions = {*reads["condition"], *(name for effect in effects for name in effect.names)}
    secrets = [
        *(word for source in _SECRET_SOURCES for word in reads[source]),
        *reads["built in"] & _SECRET_BUILT_IN,
        *(name for name in conditions if name.startswith(_SECRET)),
    ]
    return f"asking would tell of “{min(secrets)}”, which players don't see" if secrets else ""
