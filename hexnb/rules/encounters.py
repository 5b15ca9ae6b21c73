"""M15: the telling of an encounter."""

from hexnb.dice import Table, Told, number_in, tell
from hexnb.rules.events import EncounterOpened
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Encounter
from hexnb.rules.turn import Turn
from hexnb.world import Area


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


def open_encounter(
    turn: Turn, area: Area | None = None, table: Table | None = None, again: Encounter | None = None
) -> None:
    """Roll the region's table, then number, distance and reaction.

    An entry's first count, or else its words, say how many there are. Only an entry that doesn't
    say rolls on the `number` table. `again` is the encounter that this one replaces.
    """
    world, state = turn.world, turn.state
    area = area or world.region_at(state.cell)
    table = table or world.table(area.table)
    told = roll_on(turn, "table", table, first_dice="number")
    number = number_in(told.text) if told.number is None else max(told.number, 0)
    if number is None:
        number = number_in(roll_on(turn, "number", world.table("number")).text)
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
    met = Encounter(*stamp, table.name, told.text, number, distance, reaction, told.with_dice)
    turn.emit(EncounterOpened(met), stopped(f"Encounter: {describe(met)}"))
    for note in told.notes:
        turn.say(stopped(f"The table's note: {note}"))


def describe(encounter: Encounter) -> str:
    lead = "Distance" if encounter.number is None else f"Number {encounter.number}, distance"
    what = stopped(encounter.with_dice or encounter.result)
    return f"{what} {lead} {encounter.distance}, reaction {encounter.reaction}"
