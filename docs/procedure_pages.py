"""A stock procedure's page, from its sheets. `make_reference.py` writes it out."""

import re

import hexnb
from hexnb.formulas import parse_effects, syntax
from hexnb.rules.engine import runner
from hexnb.world import Settings, stock_procedure, vocabulary
from hexnb.world.formula_sentences import Wording
from hexnb.world.procedure_list import about
from hexnb.world.procedure_sheets import procedure_sheets
from hexnb.world.rule_sentences import effects_phrase, sentence
from hexnb.world.ruleset import ruleset_of
from hexnb.world.settings import is_general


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
    lead = "These take real dice, as do [the common rolls](../reference/rolls.md).\n\n"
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


def first_watch(name):
    """The report of a watch of travel in the sample."""
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules=name, seed=1)
    game.place("0308")
    step = game.plan("0307").next_action(game.state, 0)
    on_course = {"navigation": 20 if name == "5e" else 6}
    return f"```text\n{game.act(step.name, **step.params, rolls=on_course)}\n```\n"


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
        f"To play it, pick **{name}** under **Rules** when you begin a campaign, or pass "
        f'`rules="{name}"`. Here is a party heading north through a forest:\n\n'
        f"{first_watch(name)}\n"
        "[Some rules](../reference/common-rules.md) hold under every procedure, and "
        "[house rules](../house-rules.md) can change any on this page. "
        "`docs/make_reference.py` writes the page from the procedure's sheets.\n\n"
    )
    return lead + f"{rest}\n" + "".join(f"\n## {k}\n\n{v}" for k, v in sections.items() if v)
