"""M15: ending an encounter, and the GM's last word on one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from hexnb.dice import Entry, Table, parse_dice
from hexnb.errors import RuleError
from hexnb.rules import encounters, members, watch
from hexnb.rules.commands.arguments import Name, Text, Words
from hexnb.rules.events import EncounterCorrected, EncounterEnded
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Encounter, Ending
from hexnb.rules.turn import Turn
from hexnb.world.fields import Folded
from hexnb.world.settings import Amount


def _open(turn: Turn) -> Encounter:
    """The clock has moved on, but what is done about an encounter belongs to its own watch."""
    if (encounter := turn.state.encounter) is None:
        raise RuleError("No encounter is open.")
    turn.dated = encounter.day, turn.rules.watches.index(encounter.watch)
    return encounter


def _end(
    turn: Turn,
    ended: EncounterEnded,
    text: str,
    wounds: Iterable[tuple[str, int]] = (),
    *,
    rested: bool | None = None,
) -> None:
    last = turn.state.unfinished
    turn.emit(ended, stopped(text), ended.encounter.cell)
    for name, lost in wounds:
        member = members.find_member(turn.state, name)
        if member.status != "out":
            raise RuleError(f"{member.name} isn't out with the party, so can't be hurt here.")
        members.change_hp(turn, member, -lost)
    if last:
        with turn.backdated(last.day, last.watch):
            last = last if rested is None else last._replace(rested=rested)
            turn.rules.finish(turn, last, ended.outcome)


def resolve(
    turn: Turn,
    outcome: Annotated[Ending, Folded],
    damage: dict[Name, Amount] | None = None,
    seen_as: Text = "",
    rested: bool | None = None,
) -> None:
    encounter = _open(turn)
    turn.title = "Encounter taken as an omen" if outcome == "omen" else f"Encounter {outcome}"
    wounds = {name: lost for name, lost in (damage or {}).items() if lost}
    ended = EncounterEnded(encounter, outcome, seen_as, sum(wounds.values()))
    text = f"{outcome.capitalize()}: {encounter.result}"
    # Full rest is the GM's word only where there is Fatigue to clear; A19 has to be earned.
    _end(turn, ended, text, wounds.items(), rested=rested if turn.rules.fatigue else None)


def dismiss_encounter(turn: Turn) -> None:
    encounter = _open(turn)
    turn.title = "Encounter dismissed"
    text = f"It never happened: {encounter.result}"
    _end(turn, EncounterEnded(encounter, "dismissed", "", 0), text)


def force_encounter(turn: Turn, result: Words | None = None, table: Name | None = None) -> None:
    watch.check_no_encounter(turn)
    if result and table:
        raise RuleError("Give the encounter's words or a table to roll on, not both.")
    turn.title = "Encounter forced"
    source = turn.world.table(table) if table else None
    if result:
        source = Table("", parse_dice("1"), (Entry(((1, 1),), result),))
    turn.fresh_dice()
    encounters.open_encounter(turn, table=source)


def reroll_encounter(turn: Turn) -> None:
    encounter = _open(turn)
    turn.title = "Encounter rerolled"
    written = turn.world.written_table(encounter.table)
    turn.fresh_dice()
    encounters.open_encounter(turn, table=written.table if written else None, again=encounter)


def correct_encounter(
    turn: Turn,
    encounter: int,
    outcome: Annotated[Ending, Folded] | None = None,
    result: Words | None = None,
    number: Amount | None = None,
    distance: Name | None = None,
    reaction: Name | None = None,
    seen_as: Text | None = None,
) -> None:
    if turn.state.encounter and turn.state.encounter.id == encounter:
        raise RuleError(f"Encounter {encounter} is still open. Resolve or reroll it.")
    # The one meant is nearly always recent, which spares reading them all.
    records = (
        fact.event
        for last in (20, None)
        for fact in reversed(turn.history.facts(EncounterEnded, EncounterCorrected, last=last))
    )
    old = next((record for record in records if record.encounter.id == encounter), None)
    if old is None:
        raise RuleError(f"There is no encounter {encounter}. Take its number from the encounters.")
    was = old.encounter
    new = replace(
        was,
        result=result or was.result,
        with_dice="" if result else was.with_dice,
        number=was.number if number is None else number,
        distance=distance or was.distance,
        reaction=reaction or was.reaction,
    )
    ending = outcome or old.outcome
    turn.title = f"Encounter {encounter} corrected"
    turn.emit(
        EncounterCorrected(new, ending, old.seen_as if seen_as is None else seen_as, old.damage),
        f"Day {new.day}'s encounter ({ending}) now reads: {stopped(encounters.describe(new))}",
        new.cell,
    )
