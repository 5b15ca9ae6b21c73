"""What `hexnb check` says of a procedure."""

import textwrap
from collections.abc import Iterator, Sequence

from hexnb.words import count, join
from hexnb.world import Procedure, Ruleset, stock
from hexnb.world.own_columns import procedure_values, terrain_columns
from hexnb.world.rule_sentences import effects_phrase, sentence
from hexnb.world.ruleset import ruleset_of
from hexnb.world.terrain import resolve_terrain


def describe(procedure: Procedure, notices: Sequence[str]) -> None:
    rules = ruleset_of(procedure)
    sizes = {"watch": len(rules.watches), "action": len(rules.actions), "rule": len(rules.rules)}
    print(f"{rules.name}: {join(count(v, k) for k, v in sizes.items())}, with no faults.")
    advice = []
    if not rules.action_for("travel"):
        advice.append("No action has the use “travel”, so trips can't be forecast.")
    elif len(rules.watches) == 1 and rules.action_for("night"):
        advice.append("The only watch is the night, so a forecast never travels. Add a watch.")
    sections = {
        "Left out or mended on reading": notices,
        "Forecasts": advice,
        "Blank terrain cells, which count as 0": list(_blanks(rules)),
        "Rules": [f"{rule.id}: {sentence(rule, rules)}" for rule in rules.rules],
        "Tables": list(_tables(rules)),
    }
    for heading, lines in sections.items():
        if lines:
            print(f"\n{heading}")
        for line in lines:
            print(
                textwrap.fill(
                    line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
                )
            )


def _blanks(rules: Ruleset) -> Iterator[str]:
    terrains = rules.procedure.terrains
    filled = {row.key: dict(resolve_terrain(row.key, None, terrains).columns) for row in terrains}
    for column in terrain_columns(rules):
        blank = [name for name, cells in filled.items() if not cells.get(column)]
        if blank and procedure_values(rules, column):
            yield f"{column}: {join(blank)}"


def _tables(rules: Ruleset) -> Iterator[str]:
    """The procedure's own, each with its dice, so that a forgotten row shows."""
    usual = stock.tables()
    for written in rules.tables.values():
        if written.key in usual and written.rows == usual[written.key].rows:
            continue
        for when, table in (*written.variants, ("", written.table)):
            size = count(len(table.entries), "entry", "entries")
            yield f"{table.name}{when and f', when {when}'}: {table.dice}, {size}."
        for row in written.rows:
            if row.then:
                yield f"  {row.roll}, {row.result}: {effects_phrase(row.then, rules)}"
