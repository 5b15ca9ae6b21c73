"""The columns of each sheet in the grid, with the hints that their headings show."""

from typing import get_args

from hexnb.formulas.effects import FORMS
from hexnb.widgets.designer.grid import SheetColumn
from hexnb.words import join
from hexnb.world import Ruleset
from hexnb.world.checks import GLYPHS
from hexnb.world.procedure_records import ActionKind
from hexnb.world.ruleset import MOMENTS

_YES_NO = "yes or no"
_NOTES = SheetColumn("notes", 220, "For the GM alone", wraps=False)
EFFECTS = f"Effects, joined by semicolons: {', '.join(FORMS)}"
FORMULA = "A formula, such as swamp and not road"

COLUMNS = {
    "settings": (
        SheetColumn("setting", 150, "Add a row for a setting of your own, or for a new pace"),
        SheetColumn("value", 110, "A number, a word or a formula. Blank restores the default"),
        SheetColumn("default", 100, fixed=True),
        SheetColumn("about", 200, "What it means. A setting of your own needs this", grows=True),
    ),
    "terrains": (
        SheetColumn("terrain", 100, grows=True),
        SheetColumn("like", 44, "A stock terrain to start from"),
        SheetColumn("class", 74, "clear, moderate, hard or water"),
        SheetColumn("event_modifier", 54, "Added to an event roll, where the rules make one"),
        SheetColumn("difficult", 52, f"For rules that ask: {_YES_NO}"),
        SheetColumn("height", 46, "In metres, for rules in which height gives sight"),
        SheetColumn("sight", 38, "Hexes seen from here, for rules that ask"),
        SheetColumn("supply", 46, f"Is there food to find, for rules that ask? {_YES_NO}"),
        SheetColumn("colour", 70, "Such as #8dba78 or olive"),
        SheetColumn("glyph", 70, ", ".join(GLYPHS)),
    ),
    "regions": (
        SheetColumn("name", 110, grows=True),
        SheetColumn("centre", 70, "A hex. The region is the 19 around it, and any that name it"),
        SheetColumn("dangerous", 80, _YES_NO),
        SheetColumn("table", 110, "Its encounter table", grows=True),
    ),
    "actions": (
        SheetColumn("action", 84, "One word. Rules are “on” this name"),
        SheetColumn("kind", 74, join(get_args(ActionKind), "or")),
        SheetColumn("when", 100, f"When it is allowed. {FORMULA}"),
        SheetColumn("asks", 76, "Names from the choices sheet", wraps=True),
        SheetColumn("use", 50, "What a party on a route does with it: travel, night, food or wait"),
        SheetColumn("distance", 110, "For the kind travel: hexes in one watch"),
        SheetColumn("carry", 80, "For the kind travel: the distance that carries over"),
        SheetColumn("label", 90, "The words on its button"),
        SheetColumn("why", 160, "What the GM is told when it isn't allowed", wraps=False),
        SheetColumn("reason", 70, "What the ledger says that supplies were spent on"),
        SheetColumn("price", 64, "What its button gives as its cost: watch or supplies"),
        SheetColumn("risk", 80, "The rolls whose odds its button shows"),
        SheetColumn("public", 50, f"Do phones offer it? {_YES_NO}"),
        _NOTES,
    ),
    "supplies": (
        SheetColumn("supply", 100, "Its name, as effects write it"),
        SheetColumn("start", 50, "How much a new campaign has"),
        SheetColumn("lack", 84, "The word for going without, such as thirsty"),
        SheetColumn("one", 70, "What a single one is called"),
        SheetColumn("die", 40, f"Is its amount the size of a usage die? {_YES_NO}"),
        SheetColumn("notes", 110, "For the GM alone", grows=True),
    ),
    "choices": (
        SheetColumn("choice", 80, "One word. List it under an action's “asks”"),
        SheetColumn("answers", 170, "Such as quiet; loud. The first is the default"),
        SheetColumn("label", 110, "What the GM is asked"),
        SheetColumn("shown", 80, "always, ask, if it differs or after"),
        SheetColumn("when", 80, f"When it is asked. {FORMULA}"),
        SheetColumn("role", 90, "Who decides: caller, mapper, quartermaster or chronicler"),
        _NOTES,
    ),
}
WEATHER_COLUMNS = (
    SheetColumn("travel", 44, "How much it slows travel"),
    SheetColumn("navigation", 66, "Added to the chance of getting lost"),
    SheetColumn("sight", 44, "Added to the hexes seen"),
    SheetColumn("lean", 44, "Added to tomorrow's weather roll"),
)


def rule_columns(rules: Ruleset) -> tuple[SheetColumn, ...]:
    moments = dict.fromkeys([*(action.key for action in rules.actions), *MOMENTS])
    return (
        SheetColumn("id", 80, "Its name. A new rule is given one", wraps=True),
        SheetColumn(
            "on", 82, f"One or more of {join(moments, 'and')}; or a table's result", wraps=True
        ),
        SheetColumn("when", 94, FORMULA, wraps=True),
        SheetColumn("roll", 66, "A name for its roll, for reports and real dice"),
        SheetColumn("dice", 38, "Such as d6. Blank if it always happens"),
        SheetColumn("hit", 98, "Such as 1, 1-2 or >= 5", wraps=True),
        SheetColumn("then", 132, EFFECTS),
        SheetColumn("otherwise", 100, "Effects of a miss"),
        SheetColumn("who", 70, "The members that it is for, such as pc. Each rolls apart"),
        SheetColumn("stage", 46, "When in the watch: start, main or end"),
        SheetColumn("says", 90, "What reports call a hit and a miss, such as lost / on course"),
        SheetColumn(
            "rolled_by", 90, "Who is asked for real dice: players, or a role. Blank is the GM"
        ),
        _NOTES,
    )
