"""Writes procedures/*.md, and the marked lists in other pages, from the sheets and the code."""

import re
from pathlib import Path

import hexnb
from hexnb.formulas import effects, parse_effects, syntax
from hexnb.rules.engine import runner
from hexnb.words import join
from hexnb.world import Settings, formula_checks, ruleset_checks, stock, stock_procedure, vocabulary
from hexnb.world.formula_sentences import Wording
from hexnb.world.house_rules import house_rules
from hexnb.world.procedure import NONE
from hexnb.world.procedure_list import about
from hexnb.world.procedure_sheets import procedure_sheets
from hexnb.world.rule_sentences import effects_phrase, sentence
from hexnb.world.ruleset import ruleset_of
from hexnb.world.settings import is_general

HERE = Path(__file__).parent
MARKED = re.compile(r"(<!-- make_rules\.py: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)

EFFECTS = {
    "gain": "Adds to a supply. A usage die goes up that many sizes",
    "spend": "Takes from each supply in turn. A shortfall gives the first one's lack",
    "forgo": "Takes nothing, and gives the supply's lack",
    "add": "Raises a condition on each member",
    "remove": "Lowers a condition, down to 0",
    "clear": "Sets a condition to 0",
    "harm": "Takes HP from each member, down to 0",
    "heal": "Gives HP to each member, up to their greatest",
    "lost": "Stops this watch's movement. After moving, or in a stay, it is a delay of 1",
    "veer": "As `lost`, but a party about to enter a hex enters the one to its left or right",
    "delay": "That many watches of movement make no progress. Their other rules still run",
    "encounter": "Opens an encounter from the region's table, or from the one named",
    "hazard": "Logs a hazard from the terrain's hazards table, or from the one named",
    "roll": "Rolls on a table, with any modifier, and does what the entry says",
    "find": "The party finds the first hidden feature in its hex",
    "set": "Keeps a whole number for the party, under any name. It starts at 0",
    "tell": "Puts a line in the GM's report. `{…}` in it is a formula",
    "refuse": "Refuses the action. It stands alone, in a rule on an action that has no dice",
    "ask": "Opens a question for the GM, with effects for each answer. It blocks the next watch",
}
FUNCTIONS = {
    "min": ("min(a, b, …)", "The least"),
    "max": ("max(a, b, …)", "The greatest"),
    "floor": ("floor(a)", "Rounded down"),
    "ceil": ("ceil(a)", "Rounded up"),
    "abs": ("abs(a)", "Without its sign"),
    "count": ("count(pc and able)", "How many members it holds for"),
    "highest": ("highest(fatigue)", "Its greatest value among the members"),
    "lowest": ("lowest(hp)", "Its least value among the members"),
    "total": ("total(hp)", "Its sum over the members"),
}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    cells = ([str(cell).replace("|", "\\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def filled_table(header, rows):
    """Without the columns that are empty."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    header, *rows = zip(*columns, strict=True)
    return table(header, rows)


def code(text):
    return f"`{text}`" if text else ""


# A stock procedure's page


def actions_of(rules):
    wording = Wording(rules)
    rows = [
        (
            *(code(row.key), row.title, row.kind, row.notes),
            f"If {wording.condition(row.when)}" if row.when else "",
            *(", ".join(map(code, row.asks)), code(row.distance)),
        )
        for row in rules.actions
    ]
    return filled_table(["Action", "Button", "Kind", "Does", "Allowed", "Asks", "Distance"], rows)


def choices_of(rules):
    def answer(value, label):
        name = {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
        return code(name) + f" ({label})" * (label != name)

    rows = [
        (code(row.key), ", ".join(answer(*each) for each in rules.answers(row).items()), row.notes)
        for row in rules.choices
    ]
    return "The first answer is the default.\n\n" + filled_table(
        ["Choice", "Answers", "Notes"], rows
    )


def rules_of(rules):
    rows = [(code(row.id), sentence(row, rules), row.notes) for row in rules.rules]
    lead = "In order, with the settings at their defaults. A name such as *the lost chance* is a "
    lead += "[formula](#formulas).\n\n"
    return lead + filled_table(["Id", "Rule", "Notes"], rows)


def supplies_of(rules):
    rows = [(code(name), str(row.start or 0), row.lack) for name, row in rules.supplies.items()]
    return table(["Supply", "At the start", "Going without"], rows)


def settings_of(rules, *, formulas):
    rows = []
    for row in procedure_sheets(rules.procedure)["settings"].rows():
        name, value = row["setting"], row["value"]
        if is_general(name):
            meaning = Settings.model_fields[name.split(".")[0]].description
            rows += [] if formulas else [(code(name), value, "", meaning)]
        elif formulas == (not (declared := rules.settings[name]).allowed):
            shown = code(value) if formulas else value
            rows.append((code(name), shown, declared.allowed, declared.meaning))
    header = ["Setting", "Formula" if formulas else "Default", "Allowed", "Meaning"]
    return filled_table(header, rows)


def terrains_of(rules):
    """With the columns that the procedure reads."""
    words = {word for formula in formulas_of(rules) for word in formula.words}
    words = {word.split(".")[-1] for word in words if word != "weather.sight"}
    words |= {"class"} if "going" in words else set()
    words |= {"height"} if "sight_by_height" in words else set()
    words -= set() if "terrain.supply" in rules.procedure.to_json() else {"supply"}
    rows = list(rules.procedure.rows("terrains"))
    own = [name for row in rules.procedure.terrains for name in row.extra]
    usual = [name for name in ("class", *vocabulary.TERRAIN_COLUMNS) if name in words]
    columns = list(dict.fromkeys(["terrain", "like", *usual, *own]))
    return filled_table(columns, [[row.get(column, "") for column in columns] for row in rows])


def formulas_of(rules):
    texts = [text for row in rules.rules for text in (row.when, row.who, row.dice) if text]
    amounts = (part for each in rules.effects for part in (each.amount, each.when) if part)
    found = [*map(syntax.parse_formula, texts), *amounts]
    values = (each.value for each in rules.settings.values())
    return [*found, *(value for value in values if isinstance(value, syntax.Formula))]


def tables_of(rules):
    modifiers = ("travel", "navigation", "sight", "lean")
    rows = [
        (
            *(row["table"], code(row["when"]), row["dice"], row["roll"], row["result"]),
            effects_phrase(row["then"], rules) if row["then"] else "",
            *(row[name] for name in modifiers),
        )
        for row in procedure_sheets(rules.procedure)["tables"].rows()
    ]
    header = ["Table", "When", "Dice", "Roll", "Result", "Then", *modifiers]
    return rows and filled_table(header, rows)


def rolls_of(rules):
    named = {}
    for row in rules.rules:
        own = [row.roll] if row.roll else []
        amounts = (
            runner.ROLL_NAMES.get(effect.verb, "amount")
            for text in (row.then, row.otherwise)
            for effect in parse_effects(text)
            if rolls_dice(effect, rules) and (row.dice or not row.roll)
        )
        for name in (*own, *amounts):
            named.setdefault(name, []).append(row)
    rows = [
        (code(name), ", ".join(dict.fromkeys(code(row.id) for row in found)))
        for name, found in named.items()
    ]
    lead = "These take real dice, as do [the common rolls](../rules.md#rolls-and-real-dice).\n\n"
    return lead + table(["Roll", "In the rules"], rows)


def rolls_dice(effect, rules):
    def has_dice(formula):
        values = (rules.settings[w].value for w in formula.words if w in rules.settings)
        return re.search(r"\b\d*d\d", formula.text) or any(
            has_dice(value)
            if isinstance(value, syntax.Formula)
            else re.match(r"\d*d\d", str(value))
            for value in values
        )

    return effect.verb in {"hazard", "roll"} or (effect.amount and has_dice(effect.amount))


def procedure_page(name):
    rules = ruleset_of(stock_procedure(name))
    summary, _, rest = about(name).partition("\n\n")
    sections = {
        "Actions": actions_of(rules),
        "Choices": rules.choices and choices_of(rules),
        "Rules": rules_of(rules),
        "Supplies": supplies_of(rules),
        "Settings": settings_of(rules, formulas=False),
        "Formulas": settings_of(rules, formulas=True),
        "Terrains": terrains_of(rules),
        "Tables": tables_of(rules),
        "Rolls": rolls_of(rules),
    }
    lead = (
        f"# {name}\n\n{summary}\n\n"
        f'Play it with `rules="{name}"`. [The rules](../rules.md) has what holds under every '
        "procedure, and [House rules](../house-rules.md) says how to change this one. "
        "`docs/make_rules.py` writes this page from the procedure's sheets.\n\n"
    )
    return lead + f"{rest}\n" + "".join(f"\n## {k}\n\n{v}" for k, v in sections.items() if v)


# The marked lists


def procedures():
    rows = [
        (f"[{row.name}](procedures/{row.name}.md)", row.watches, row.summary)
        for row in hexnb.procedures().itertuples()
    ]
    return table(["Procedure", "Watches", "In short"], rows)


def settings():
    rules = ruleset_of(stock_procedure(NONE))
    rows = [
        (code(name), value, meaning)
        for name, value, meaning in rules.config.listed()
        if not (name.startswith("travel.") and value == "no")
    ]
    rows.append((code("supplies.rope"), "", "Any other supply at the start, under its own name"))
    rows += [(code(name), code(s.text), s.meaning) for name, s in rules.settings.items()]
    return table(["Setting", "Default", "Meaning"], rows)


def ready_made():
    fitting = {}
    for name in stock.PROCEDURES:
        for rule in house_rules(stock_procedure(name)):
            fitting.setdefault(rule, []).append(name)
    rows = [(rule.label, rule.summary, ", ".join(names)) for rule, names in fitting.items()]
    return table(["House rule", "Does", "Under"], rows)


def words():
    meanings = {name: meaning for name, (_, meaning) in vocabulary.BUILT_IN.items()}
    rows = [(code(name), meaning) for name, meaning in (meanings | vocabulary.MEMBER_WORDS).items()]
    return table(["Word", "Meaning"], rows)


def functions():
    rows = (FUNCTIONS[name] for name in (*syntax.FUNCTIONS, *syntax.OVER_MEMBERS))
    return table(["Function", "Gives"], [(code(example), gives) for example, gives in rows])


def effect_list():
    rows = [
        (join(map(code, examples.split(", or: ")), "or"), EFFECTS[verb])
        for verb, (_, examples) in effects.FORMS.items()
    ]
    return table(["Effect", "Does"], rows)


def limits():
    rows = [
        ("Rules, actions and choices together", ruleset_checks.MAX_RULES),
        ("Characters in a formula or a hit", syntax.MAX_LENGTH),
        ("Parts (numbers, words and operations) in a formula", syntax.MAX_PARTS),
        ("The same, with its named formulas written out", formula_checks.MAX_WRITTEN_OUT),
        ("Named formulas inside one another", formula_checks.MAX_NAMED_DEPTH),
        ("Parts inside one another, with those written out", formula_checks.MAX_DEPTH),
        ("`count` and its like inside one another", formula_checks.MAX_MEMBER_DEPTH),
        ("Answers to a question", effects.MAX_ANSWERS),
        ("Effects in one cell", effects.MAX_EFFECTS),
        ("Characters in those effects", effects.MAX_LENGTH),
        ("Effects carried out in one watch", runner.MAX_EFFECTS),
        ("Watches of delay at a time", runner.MAX_DELAY),
        ("Different totals of a setting's dice", ruleset_checks.MAX_TOTALS),
    ]
    return table(["What", "At most"], [(what, f"{most:,}") for what, most in rows])


LISTS = {
    make.__name__: make
    for make in (procedures, settings, ready_made, words, functions, effect_list, limits)
}


def pages():
    """Each page that this writes, in whole or in part, as it should be."""
    found = {HERE / "procedures" / f"{name}.md": procedure_page(name) for name in stock.PROCEDURES}
    for page in sorted(HERE.glob("*.md")):
        if MARKED.search(text := page.read_text(encoding="utf-8")):
            found[page] = MARKED.sub(lambda m: f"{m[1]}\n{LISTS[m[2]]()}\n{m[3]}", text)
    return found


if __name__ == "__main__":
    (HERE / "procedures").mkdir(exist_ok=True)
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8", newline="\n")
