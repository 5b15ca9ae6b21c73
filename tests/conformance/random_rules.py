"""Rule sets made at random: house rules on a stock procedure, or a whole procedure.

All that is the GM's alone holds `MARKER`.
"""

import random

from hexnb.world import RawSheet, build_procedure, stock, stock_procedure
from hexnb.world.ruleset import ruleset_of
from tests.players.games import MARKER

WATCHES = ["first", "second", "third", "fourth", "fifth", "sixth", "last"]
CONDITIONS = [
    *("", "", "", "swamp", "forest or hills", "not road", "not night", "dangerous", "hard"),
    *("day_number % 2", "brine < 3", "ague > 0", "tally >= 2", "lowest(hp) < 3", "no_brine"),
]
ROLLS = [("", ""), ("d6", "1 to 2"), ("d6", ">=5"), ("2d6", "<= 5 + ague"), ("d20", "1, 20")]


def _effect(chance, supplies):
    supply = chance.choice(supplies)
    return chance.choice(
        [
            f"spend {chance.choice(['1', '1d3', 'count(pc)'])} {supply}",
            f"spend 2 {supply} or brine" if supply != "brine" else "spend 2 brine",
            f"gain {chance.choice(['1', '1d4'])} {supply}",
            *("add 1 ague if ague < 2", "remove 1 ague", "clear ague", "harm 1", "heal 1d2"),
            *("set tally to min(tally + 1, 3)", "set tally to 0", "encounter", "hazard"),
            *("encounter [beasts]", "roll [omens]", f'tell "{MARKER} {{brine}}"'),
            f'ask "{MARKER}?" ("{MARKER} yes": spend 1 {supply} | "{MARKER} no": add 1 ague)',
        ]
    )


def _rule(chance, nth, supplies):
    on = chance.choice(["move", "move", "watch", "night", "enter", "dawn"])
    dice, hit = chance.choice(ROLLS)
    then = [_effect(chance, supplies) for _ in range(chance.randint(1, 2))]
    who = chance.choice(["", "", "", "pc", "hp < 5"])
    if on == "move" and dice and chance.random() < 0.5:
        # At poor odds, and once for the party, so that it still arrives.
        then, dice, hit, who = [chance.choice(["lost", "veer", "delay 1"])], "d6", "1", ""
    return {
        "id": f"{MARKER} {nth}",
        "on": on,
        "when": chance.choice(CONDITIONS),
        "who": who,
        "roll": f"{MARKER}_{nth}" if dice else "",
        "dice": dice,
        "hit": hit,
        "then": "; ".join(then),
        "otherwise": _effect(chance, supplies) if dice and chance.random() < 0.2 else "",
        "notes": MARKER,
    }


def _tables(chance):
    def row(table, roll, **more):
        return {"table": table, "roll": roll, "result": f"{MARKER} {table} {roll}", **more}

    return [
        row("beasts", "1", uses="1", then="harm 1"),
        row("beasts", "2 to 4", then=chance.choice(["", "spend 1 brine"])),
        row("beasts", "1 to 2", when="night", then="add 1 ague if ague < 2"),
        row("omens", "1", then=chance.choice(["encounter", "gain 2 brine"])),
        row("omens", "2", then=chance.choice(["spend 1 brine", "set tally to 2"])),
        row("omens", "3 to 6"),
    ]


def _from_nothing(chance):
    watches = WATCHES[-chance.randint(2, len(WATCHES)) :]
    march = {"action": "march", "kind": "cross", "when": "not night", "use": "travel"}
    if chance.random() < 0.5:
        distance = chance.choice(["1 + carried", "2 + carried", "(1 if ague else 3) + carried"])
        march |= {"kind": "travel", "distance": distance, "carry": "left"}
    if len(watches) > 3 and chance.random() < 0.5:
        march["when"] = "not night and today.march < 2"
    return {
        "settings": [
            {"setting": "watches", "value": " ".join(watches)},
            {"setting": "step_cost", "value": chance.choice(["1", "1 if road else 1 + hard"])},
        ],
        "supplies": [{"supply": "bread", "start": "5", "lack": "starving"}],
        "actions": [
            march,
            {"action": "halt", "kind": "stay", "when": "not night", "use": "wait"},
            {"action": "sleep", "kind": "stay", "when": "night", "use": "night"},
            {"action": "look", "kind": "search", "when": "not night"},
        ],
        "rules": [{"id": "supper", "on": "night", "then": "spend count(pc) bread"}],
    }


def random_procedure(seed):
    chance = random.Random(seed)
    if seed % 2:
        sheets, food = _from_nothing(chance), "bread"
    else:
        base = stock.PROCEDURES[seed // 2 % len(stock.PROCEDURES)]
        sheets = {
            "settings": [{"setting": "procedure", "value": base}],
            "supplies": [],
            "rules": [],
        }
        food = next(iter(ruleset_of(stock_procedure(base)).supplies))
    brine = {"supply": "brine", "start": "6", "die": chance.choice(["", "", "yes"])}
    sheets["supplies"].append(brine)
    sheets["tables"] = _tables(chance)
    sheets["rules"] += [
        # So that formulas may read both, whatever else is drawn.
        {"id": "names", "on": "downtime", "then": "add 1 ague; set tally to 0"},
        *(_rule(chance, nth, [food, "brine"]) for nth in range(chance.randint(2, 6))),
    ]
    raw = {name: RawSheet.of_rows(rows, name) for name, rows in sheets.items()}
    return build_procedure(f"random {seed}", raw)
