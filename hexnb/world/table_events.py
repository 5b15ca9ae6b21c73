"""Table results that a rule can be `on`, such as the `hazard` of a table of events."""

from functools import cache, lru_cache

from hexnb.words import fold
from hexnb.world import stock
from hexnb.world.ruleset import MOMENTS, Ruleset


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
    """Each stock procedure's tables of events, with the results that they may hold.

    Reading any world asks for these, so they come from the sheets without parsing each procedure.
    """
    found: dict[str, frozenset[str]] = {}
    for name in stock.PROCEDURES:
        on = {word for rule in stock.procedure_rows(name, "rules") for word in rule["on"].split()}
        results: dict[str, set[str]] = {}
        for row in stock.procedure_rows(name, "tables"):
            results.setdefault(fold(row["table"]), set()).add(fold(row["result"]))
        tables = [key for key, held in results.items() if on.issuperset(map(event_word, held))]
        found |= dict.fromkeys(tables, frozenset(r for key in tables for r in results[key]))
    return found
