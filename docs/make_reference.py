"""Writes every generated part of the manual: api.md, procedures/*.md and the marked tables.

A marked table stands between `<!-- generated: NAME -->` and `<!-- end -->`, where NAME is one of
the functions here, with any argument after it. The code gives the names, and `meanings.toml` gives
the words for those that the code doesn't describe. A name with no meaning is an error.
"""

import re
import tomllib
from pathlib import Path
from typing import Literal, get_args, get_origin

from api_page import reference
from limit_tables import limits
from procedure_pages import code, first_watch, procedure_page, table

import hexnb
from hexnb.cli import app
from hexnb.commands import roll_names
from hexnb.formulas import effects, syntax
from hexnb.widgets.console.key_bindings import bindings
from hexnb.words import join
from hexnb.world import stock, stock_procedure, vocabulary
from hexnb.world.house_rules import house_rules
from hexnb.world.procedure import NONE
from hexnb.world.procedure_records import ActionKind
from hexnb.world.raw import known_columns, required_columns
from hexnb.world.records import RECORDS
from hexnb.world.ruleset import MOMENTS, ruleset_of

HERE = Path(__file__).parent
MARKED = re.compile(r"(<!-- generated: ([\w -]+) -->\n).*?(<!-- end -->)", re.DOTALL)
MEANINGS = tomllib.loads((HERE / "meanings.toml").read_text(encoding="utf-8"))


def described(topic, names):
    """Each name with its cells in `meanings.toml`, which must have just these names."""
    written = MEANINGS[topic]
    if differing := set(names) ^ set(written):
        raise SystemExit(f"[{topic}] in docs/meanings.toml and the code differ in {differing}.")
    return [
        (name, *(cells if isinstance(cells, list) else [cells])) for name, cells in written.items()
    ]


def allowed_words(annotation):
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [word for part in get_args(annotation) for word in allowed_words(part)]


def columns(sheet):
    """With the words that a column takes, where its meaning has a `{}` for them."""
    record = RECORDS.get(sheet)
    fields = {c: record.model_fields[n] for c, n in record.columns().items()} if record else {}
    others = [(name, *cells) for name, cells in MEANINGS.get(f"{sheet}-others", {}).items()]
    rows = []
    for name, meaning, *blank in [*described(sheet, known_columns(sheet)), *others]:
        words = allowed_words(fields[name].annotation) if name in fields else []
        if_blank = "**Required**" if name in required_columns(sheet) else "".join(blank)
        listed = join(map(code, words), "or")
        rows.append((code(name), meaning.replace("{}", listed), if_blank))
    return table(["Column", "Meaning", "If blank"], rows)


def action_kinds():
    rows = [
        (code(kind), does, code(takes))
        for kind, does, takes in described("kinds", get_args(ActionKind))
    ]
    return table(["Kind", "The party", "In Python, it takes"], rows)


def moments():
    return table(
        ["`on`", "The rule runs"], [(code(m), runs) for m, runs in described("moments", MOMENTS)]
    )


def terrains():
    shown = ["terrain", "class", "event_modifier", "difficult", "height", "sight", "supply"]
    grid = hexnb.sample_world().grid
    rows = ([row.text(grid)[column] for column in shown] for row in stock.terrains())
    return table(shown, rows)


def rolls():
    names = roll_names(ruleset_of(stock_procedure(NONE)))
    return table(
        ["Roll", "Dice", "Decides"], [(code(n), *r) for n, *r in described("rolls", names)]
    )


def procedures():
    rows = [
        (f"[{row.name}](procedures/{row.name}.md)", row.summary)
        for row in hexnb.procedures().itertuples()
    ]
    return table(["Procedure", "In short"], rows)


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
    rows = described("functions", [*syntax.FUNCTIONS, *syntax.OVER_MEMBERS])
    return table(["Function", "Gives"], [(code(example), gives) for _, example, gives in rows])


def effect_list():
    rows = [
        (join(map(code, effects.FORMS[verb][1].split(", or: ")), "or"), does)
        for verb, does in described("effects", effects.FORMS)
    ]
    return table(["Effect", "Does"], rows)


def keys():
    """The console's own card of keys, for the sample."""
    rows = [
        (key.section, code(re.sub(r"\b[a-z]", lambda first: first[0].upper(), key.key)), key.label)
        for key in bindings(hexnb.sample_world())
    ]
    return table(["Group", "Key", "Does"], rows)


def commands():
    text = app.generate_docs(output_format="markdown")
    return (
        re.sub(r" \*\[default: (False|\"\")\]\*", "", text[text.index("## hexnb ") :]).strip()
        + "\n"
    )


TABLES = {
    make.__name__: make
    for make in (
        *(columns, action_kinds, moments, terrains, rolls, procedures, settings, ready_made),
        *(words, functions, effect_list, keys, commands, limits, first_watch),
    )
}


def filled(mark):
    name, *arguments = mark[2].split()
    return f"{mark[1]}\n{TABLES[name](*arguments)}\n{mark[3]}"


def pages():
    """Each page that this writes, in whole or in part, as it should be."""
    found = {HERE / "procedures" / f"{name}.md": procedure_page(name) for name in stock.PROCEDURES}
    found[HERE / "api.md"] = reference()
    for page in sorted(HERE.rglob("*.md")):
        if MARKED.search(text := page.read_text(encoding="utf-8")):
            found[page] = MARKED.sub(filled, text)
    return found


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8", newline="\n")
