"""A free roll: any dice or table, at any time."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from hexnb.dice import (
    Ask,
    Notation,
    PlayDice,
    Roll,
    Rolls,
    SeededDice,
    TableEntry,
    TypedDice,
    is_dice,
    parse_dice,
    tell,
)
from hexnb.dice.patterns import DIE
from hexnb.errors import RuleError
from hexnb.rules import Entry, Fact, Turn
from hexnb.rules.encounter_wording import in_singular
from hexnb.rules.engine import Situation
from hexnb.rules.events import FreeRoll, Rolled
from hexnb.rules.narration import runner_for
from hexnb.words import fold, hint
from hexnb.world import World

ROLL_NAME = "free roll"
"""What the `rolls` frame calls each die of a free roll."""

_MODIFIED = re.compile(r"(.+?) ?([-+−]) ?([0-9]{1,6})")


def free_roll(turn: Turn, what: str, seed: int, earlier: int, rolls: Rolls | None) -> Entry:
    """Its dice derive from the seed and the number of `earlier` free rolls, and nothing else."""
    state, seeded, moment = turn.state, SeededDice(seed), (earlier,)
    wanted = _wanted(turn.world, " ".join(what.split()))
    names = {"dice": wanted} if isinstance(wanted, Notation) else dict.fromkeys(("table", "amount"))
    typed = TypedDice({} if rolls is None else rolls, names)
    if isinstance(wanted, Notation):
        result = _roll_dice(wanted, seeded.entropy("dice", moment), typed)
    else:
        made: list[Roll] = []
        turn.dice = PlayDice(seeded, typed, lambda: moment, made.append)
        result = _roll_table(turn, *wanted, made)
    # The clock has moved on from an open encounter, but the table is still in its watch.
    met = state.encounter
    day, watch = (met.day, met.watch) if met else (state.day, turn.rules.watches[state.watch])
    stamp = day, watch, state.cell, state.session.current, state.expedition.current
    facts = (Fact(*stamp, result, str(result)),)
    return Entry("rolls", "roll", {"what": what}, typed.rolls, "Free roll", *stamp, facts)


def _wanted(world: World, what: str) -> Notation | tuple[str, int]:
    """Dice, or a table's name and a modifier. Square brackets pick a table that is named `d66`."""

    def is_table(name: str) -> bool:
        return fold(name) == "terrain" or world.written_table(name) is not None

    bare = what.replace("[", "").replace("]", "").strip()
    if is_table(what) and not is_dice(what):
        return what, 0
    if is_table(bare) and bare != what:
        return bare, 0
    if is_dice(bare):
        return parse_dice(bare)
    if (modified := _MODIFIED.fullmatch(bare)) and is_table(modified[1]):
        return modified[1], int(modified[3]) * (1 if modified[2] == "+" else -1)
    if DIE.search(bare):
        return parse_dice(bare)  # For its error.
    if not re.search(r"[^\W\d]", bare):
        raise RuleError("Give dice, such as 2d6+1, or a table's name.")
    advice = hint(bare, world.table_names) or " Give dice, such as 2d6+1, or a table's name."
    raise RuleError(f"No table is called “{bare[:60]}”.{advice}")


def _roll_dice(dice: Notation, entropy: Iterator[int], typed: TypedDice) -> FreeRoll:
    summed, shown = itertools.tee(entropy)
    given = typed.value(Ask("dice", dice))
    total = dice.total(summed) if given is None else given
    faces = dice.faces(shown) if given is None else str(total)
    text = faces if faces == str(total) else f"{total} ({faces})"
    rolled = Rolled(ROLL_NAME, str(dice), total, "", None, "", given is not None)
    return FreeRoll(str(dice), total, text, (), (rolled,))


def _roll_table(turn: Turn, name: str, modifier: int, made: list[Roll]) -> FreeRoll:
    find = runner_for(turn, Situation.at_encounter(turn.state)).table
    table = find(name)
    told = tell(turn.dice, "table", table, find, modifier=modifier)
    told = told._replace(text=in_singular(turn.world, told.text, told.with_dice)[0])
    face = made[0].value if table.dice.terms else min(table.dice.chances)
    notes = (*told.notes, *(note for _, entry in told.entries for note in _left_undone(entry)))
    rolled = tuple(
        Rolled(ROLL_NAME, str(ask.dice), value, ask.need, None, result, typed)
        for ask, value, result, typed in made
    )
    if table.dice.terms:
        rolled = (replace(rolled[0], result=told.text), *rolled[1:])
    what = f"{table.name} {modifier:+}" if modifier else table.name
    return FreeRoll(what, face + modifier, told.text, tuple(dict.fromkeys(notes)), rolled)


def _left_undone(entry: TableEntry) -> Iterator[str]:
    if entry.then:
        yield f"Not carried out: {entry.then}"
    if entry.uses:
        yield "This entry's uses are limited, and a free roll spends none."
