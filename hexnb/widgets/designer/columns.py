"""The columns of each sheet in the grid, with the hints that their headings show."""

from typing import get_args

from hexnb.formulas.effects import FORMS
from hexnb.widgets.designer.grid import Column
from hexnb.words import join
from hexnb.world import Ruleset
from hexnb.world.checks import GLYPHS
from hexnb.world.procedure_records import Kind
from hexnb.world.ruleset import MOMENTS

_YES_NO = "yes or no"
_NOTES = Column("notes", 220, "For the GM alone", wraps=False)
EFFECTS = f"Effects, joined by semicolons: {', '.join(FORMS)}"
FORMULA = "A formula, such as swamp and not road"

COLUMNS = {
    "settings": (
        Column("setting", 150, "Add a row for a setting of your own, or for a new pace"),
        Column("value", 130, "A number, a word or a formula. Blank restores the default"),
        Column("default", 55, fixed=True),
        Column("about", 0, "What it means. A setting of your own needs this"),
    ),
    "terrains": (
        Column("terrain"),
        Column("like", 44, "A stock terrain to start from"),
        Column("class", 74, "clear, moderate, hard or water"),
        Column("event_modifier", 54, "Added to an event roll, where the rules make one"),
        Column("difficult", 52, f"For rules that ask: {_YES_NO}"),
        Column("height", 46, "In metres, for rules in which height gives sight"),
        Column("sight", 38, "Hexes seen from here, for rules that ask"),
        Column("supply", 46, f"Is there food to find, for rules that ask? {_YES_NO}"),
        Column("colour", 70, "Such as #8dba78 or olive"),
        Column("glyph", 70, ", ".join(GLYPHS)),
    ),
    "regions": (
        Column("name"),
        Column("centre", 70, "A hex. The region is the 19 around it, and any that name it"),
        Column("dangerous", 80, _YES_NO),
        Column("table", 0, "Its encounter table"),
    ),
    "actions": (
        Column("action", 84, "One word. Rules are “on” this name"),
        Column("kind", 74, join(get_args(Kind), "or")),
        Column("when", 100, f"When it is allowed. {FORMULA}"),
        Column("asks", 76, "Names from the choices sheet", wraps=True),
        Column("use", 50, "What a party on a route does with it: travel, night, food or wait"),
        Column("distance", 110, "For the kind travel: hexes in one watch"),
        Column("carry", 80, "For the kind travel: the distance that carries over"),
        Column("label", 90, "The words on its button"),
        Column("why", 160, "What the GM is told when it isn't allowed", wraps=False),
        Column("reason", 70, "What the ledger says that supplies were spent on"),
        Column("price", 64, "What its button gives as its cost: watch or supplies"),
        Column("risk", 80, "The rolls whose odds its button shows"),
        Column("public", 50, f"Do phones offer it? {_YES_NO}"),
        _NOTES,
    ),
    "supplies": (
        Column("supply", 100, "Its name, as effects write it"),
        Column("start", 50, "How much a new campaign has"),
        Column("lack", 84, "The word for going without, such as thirsty"),
        Column("one", 70, "What a single one is called"),
        Column("die", 40, f"Is its amount the size of a usage die? {_YES_NO}"),
        Column("notes", 0, "For the GM alone"),
    ),
    "choices": (
        Column("choice", 80, "One word. List it under an action's “asks”"),
        Column("answers", 170, "Such as quiet; loud. The first is the default"),
        Column("label", 110, "What the GM is asked"),
        Column("shown", 80, "always, ask, if it differs or after"),
        Column("when", 80, f"When it is asked. {FORMULA}"),
        Column("role", 90, "Who decides: caller, mapper, quartermaster or chronicler"),
        _NOTES,
    ),
}
WEATHER_COLUMNS = (
    Column("travel", 44, "How much it slows travel"),
    Column("navigation", 66, "Added to the chance of getting lost"),
    Column("sight", 44, "Added to the hexes seen"),
    Column("lean", 44, "Added to tomorrow's weather roll"),
)


def rule_columns(rules: Ruleset) -> tuple[Column, ...]:
    moments = dict.fromkeys([*(action.key for action in rules.actions), *MOMENTS])
    return (
        Column("id", 80, "Its name. A new rule is given one", wraps=True),
        Column("on", 82, f"One or more of {join(moments, 'and')}; or a table's result", wraps=True),
        Column("when", 94, FORMULA, wraps=True),
        Column("roll", 66, "A name for its roll, for reports and real dice"),
        Column("dice", 38, "Such as d6. Blank if it always happens"),
        Column("hit", 98, "Such as 1, 1-2 or >= 5", wraps=True),
        Column("then", 132, EFFECTS),
        Column("otherwise", 100, "Effects of a miss"),
        Column("who", 70, "The members that it is for, such as pc. Each rolls apart"),
        Column("stage", 46, "When in the watch: start, main or end"),
        Column("says", 90, "What reports call a hit and a miss, such as lost / on course"),
        Column("rolled_by", 90, "Who is asked for real dice: players, or a role. Blank is the GM"),
        _NOTES,
    )
