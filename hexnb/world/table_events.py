"""Table results that a rule can be `on`, such as the `hazard` of a table of events."""

from functools import cache, lru_cache

from hexnb.words import fold
from hexnb.world import stock
from hexnb.world.procedure import stock_procedure
from hexnb.world.ruleset import MOMENTS, Ruleset, ruleset_of


def event_word(result: str) -> str:
    return "_".join(fold(result).split())


@lru_cache(maxsize=32)
def event_words(rules: Ruleset) -> frozenset[str]:
    """The results of the tables that a `roll` names. A rule can be `on` any of them."""
    rolled = (rules.tables.get(e.table) for e in rules.effects if e.verb == "roll")
    results = {event_word(row.result) for table in filter(None, rolled) for row in table.rows}
    return frozenset(results - {*MOMENTS, *(action.key for action in rules.actions)})


@cache
def stock_event_tables() -> dict[str, frozenset[str]]:
    """Each stock procedure's tables of events, with the results that they may hold."""
    found = {}
    for rules in (ruleset_of(stock_procedure(name)) for name in stock.PROCEDURES):
        events = event_words(rules) & {word for rule in rules.rules for word in rule.on}
        for key, written in rules.tables.items():
            if all(event_word(row.result) in events for row in written.rows):
                found[key] = frozenset(word.replace("_", " ") for word in events)
    return found
