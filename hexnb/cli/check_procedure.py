"""What `hexnb check` says of a procedure."""

import textwrap
from collections.abc import Sequence

from hexnb.words import count, join
from hexnb.world import Procedure
from hexnb.world.rule_sentences import sentence
from hexnb.world.ruleset import ruleset_of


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
        "Rules": [f"{rule.id}: {sentence(rule, rules)}" for rule in rules.rules],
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
