"""M15: the telling of an encounter."""

import re

from hexnb.dice import Table, Told, tell
from hexnb.rules.events import EncounterOpened
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Encounter
from hexnb.rules.turn import Turn
from hexnb.world import Area

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "a": 1,
    "an": 1,
    "the": 1,
}


def roll_on(
    turn: Turn, name: str, table: Table, first_dice: str = "amount", *, retold: bool = True
) -> Told:
    cell = turn.state.cell
    return tell(
        turn.dice,
        name,
        table,
        lambda called: turn.world.table_called(called, cell),
        first_dice=first_dice,
        retold=retold,
    )


def _stated_number(text: str) -> int | None:
    first = re.match(r"\W*(\w*)", text.lower())
    word = first[1] if first else ""
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else _NUMBERS.get(word)


def open_encounter(
    turn: Turn, area: Area | None = None, table: Table | None = None, again: Encounter | None = None
) -> None:
    """Roll the region's table, then number, distance and reaction.

    An entry's first dice, or the number it opens with, say how many there are. Only an entry with
    neither rolls on the `number` table. `again` is the encounter that this one replaces.
    """
    world, state = turn.world, turn.state
    area = area or world.region_at(state.cell)
    table = table or world.table(area.table)
    told = roll_on(turn, "table", table, first_dice="number")
    number = _stated_number(told.text) if told.number is None else max(told.number, 0)
    if number is None:
        number = _stated_number(roll_on(turn, "number", world.table("number")).text)
    distance = roll_on(turn, "distance", world.table("distance"), retold=False).text
    reaction = roll_on(turn, "reaction", world.table("reaction"), retold=False).text
    stamp = (
        (again.id, again.day, again.watch, again.cell, again.region)
        if again
        else (
            state.encounters + 1,
            state.day,
            turn.rules.watches[state.watch],
            state.cell,
            area.name,
        )
    )
    encounter = Encounter(*stamp, table.name, told.text, number, distance, reaction)
    turn.emit(EncounterOpened(encounter), stopped(f"Encounter: {describe(encounter)}"))
    for note in told.notes:
        turn.say(stopped(f"The table's note: {note}"))


def describe(encounter: Encounter) -> str:
    lead = "Distance" if encounter.number is None else f"Number {encounter.number}, distance"
    return f"{stopped(encounter.result)} {lead} {encounter.distance}, reaction {encounter.reaction}"
