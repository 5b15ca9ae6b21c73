"""Finds rules and tables whose effects can lead, through any others, back to themselves."""

from collections.abc import Iterator
from functools import cache

from hexnb.dice import calls
from hexnb.formulas import every_effect, parse_effects
from hexnb.words import fold
from hexnb.world.records import WILDS
from hexnb.world.ruleset import Ruleset
from hexnb.world.table_events import event_word, event_words


def looping_rows(rules: Ruleset) -> Iterator[tuple[str, str]]:
    """The sheet and the key of each."""
    terrains = rules.terrain_names

    def tables(name: str) -> set[tuple[str, str]]:
        return {("tables", key) for key in (terrains if name == "terrain" else [name])}

    @cache
    def usual_tables(verb: str) -> set[str]:
        """Those that an effect can roll on where it names none."""
        if verb == "encounter":
            met = {WILDS, *(fold(r.table or r.name) for r in rules.names.region_rows)}
            return met | {*map(fold, rules.names.regions), "number", "distance", "reaction"}
        hazards = {key for key in rules.tables if key.endswith("hazards")}
        return {"hazard": hazards, "find": {"feature"}}.get(verb, set())

    def rolled_by(*written: str) -> set[tuple[str, str]]:
        return {
            node
            for effect in every_effect(each for text in written for each in parse_effects(text))
            for name in ([effect.table] if effect.table else usual_tables(effect.verb))
            for node in tables(name)
        }

    # Only a rule that is on a table's result can be led back to.
    on_results = (row for row in rules.rules if not event_words(rules).isdisjoint(row.on))
    by_effect = {("rules", row.key): rolled_by(row.then, row.otherwise) for row in on_results}
    by_effect |= {
        ("tables", key): rolled_by(*thens)
        for key, written in rules.tables.items()
        if (thens := [row.then for row in written.rows if row.then])
    }

    @cache
    def onward(node: tuple[str, str]) -> set[tuple[str, str]]:
        rows = rules.tables[node[1]].rows if node[0] == "tables" and node[1] in rules.tables else ()
        called = {each for row in rows for name in calls(row.result) for each in tables(name)}
        events = {event_word(row.result) for row in rows if not row.then} & event_words(rules)
        ruled = {("rules", rule.key) for rule in rules.rules if events.intersection(rule.on)}
        return by_effect.get(node, set()) | called | ruled

    for node, first in by_effect.items():
        reached, waiting = set(first), list(first)
        while waiting and node not in reached:
            waiting += (new := onward(waiting.pop()) - reached)
            reached |= new
        if node in reached:
            yield node
