"""Ending an encounter, and the GM's last word on one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from hexnb.commands.arguments import Name, Text, Words
from hexnb.commands.play.held_watch import go_on, runner_in, still_possible
from hexnb.commands.play.loot import typed_items
from hexnb.dice import Table
from hexnb.errors import RuleError
from hexnb.rules import members
from hexnb.rules.creature_groups import groups_in, resized
from hexnb.rules.engine import Situation
from hexnb.rules.events import EncounterCorrected, EncounterEnded, EncounterOpened
from hexnb.rules.loot import earners, record_items, record_xp
from hexnb.rules.narration import describe, runner_for
from hexnb.rules.phrases import stopped
from hexnb.rules.readiness import check_no_encounter
from hexnb.rules.state import Encounter, Ending, Surprise
from hexnb.rules.turn import Turn
from hexnb.world.fields import Folded
from hexnb.world.settings import Amount


def open_encounter(turn: Turn) -> Encounter:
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
    choices: Mapping[str, Any] | None = None,
    loot: str = "",
    xp: int = 0,
) -> None:
    held, met = turn.state.unfinished, ended.encounter
    turn.emit(ended, stopped(text), met.cell)
    for name, lost in wounds:
        member = members.find_member(turn.state, name)
        if member.status != "out":
            raise RuleError(f"{member.name} isn't out with the party, so can't be hurt here.")
        members.change_hp(turn, member, -lost)
    record_items(turn, typed_items(turn, loot) if loot else (), met=met)
    if xp:
        record_xp(turn, xp, earners(turn.state, turn.history), met=met)
    if turn.state.queued:
        waiting = turn.state.queued[0]
        turn.emit(EncounterOpened(waiting), stopped(f"Encounter: {describe(waiting)}"))
    held = held and held._replace(fought=held.fought or ended.was_fight)
    if (met.then or met.uses) and ended.outcome not in {"dismissed", "omen"}:
        with runner_in(turn, held) as run:
            run.reason = "encounter"
            run.end_encounter([each for each in met.then if still_possible(turn, each)], met.uses)
    if held:
        go_on(turn, held, choices or {})


def resolve(
    turn: Turn,
    outcome: Annotated[Ending, Folded],
    damage: dict[Name, Amount] | None = None,
    seen_as: Text = "",
    loot: Text = "",
    xp: Amount = 0,
    **choices: bool | int | str | None,
) -> None:
    encounter = open_encounter(turn)
    turn.title = "Encounter taken as an omen" if outcome == "omen" else f"Encounter {outcome}"
    wounds = {name: lost for name, lost in (damage or {}).items() if lost}
    ended = EncounterEnded(encounter, outcome, seen_as, sum(wounds.values()))
    text = f"{outcome.capitalize()}: {encounter.text}"
    _end(turn, ended, text, wounds.items(), choices, loot, xp)


def dismiss_encounter(turn: Turn) -> None:
    encounter = open_encounter(turn)
    turn.title = "Encounter dismissed"
    text = f"It never happened: {encounter.text}"
    _end(turn, EncounterEnded(encounter, "dismissed", "", 0), text)


def force_encounter(turn: Turn, result: Words | None = None, table: Name | None = None) -> None:
    check_no_encounter(turn.state)
    if result and table:
        raise RuleError("Give the encounter's words or a table to roll on, not both.")
    turn.title = "Encounter forced"
    turn.fresh_dice()
    run = runner_for(turn)
    if result:
        source = Table.of_text(result)
    else:
        source = run.table(turn.world.table(table or run.area.table).name)
    run.roll_encounter(source, run.area)


def reroll_encounter(turn: Turn) -> None:
    """The table is rolled as it stood in the encounter's own watch."""
    encounter = open_encounter(turn)
    turn.title = "Encounter rerolled"
    turn.fresh_dice()
    run = runner_for(turn, Situation.at_encounter(turn.state), again=encounter)
    for key in (key for waiting in turn.state.queued for key in waiting.uses):
        run.used[key] = run.used.get(key, 0) + 1
    name = encounter.table if turn.world.written_table(encounter.table) else run.area.table
    run.roll_encounter(run.table(name), run.area)


def correct_encounter(
    turn: Turn,
    encounter: int,
    outcome: Annotated[Ending, Folded] | None = None,
    result: Words | None = None,
    number: Amount | None = None,
    distance: Name | None = None,
    reaction: Name | None = None,
    seen_as: Text | None = None,
    surprise: Annotated[Surprise, Folded] | None = None,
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
        singular="" if result else was.singular,
        surprise=surprise or was.surprise,
        number=was.number if number is None else number,
        distance=distance or was.distance,
        reaction=reaction or was.reaction,
    )
    if result:
        new = replace(new, creatures=groups_in(turn, new), entry_threat=0, rated=())
    if number is not None and len(new.creatures) == 1:
        new = replace(new, creatures=(resized(turn, new, new.creatures[0], number),))
    ending = outcome or old.outcome
    turn.title = f"Encounter {encounter} corrected"
    turn.emit(
        EncounterCorrected(new, ending, old.seen_as if seen_as is None else seen_as, old.damage),
        f"Day {new.day}'s encounter ({ending}) now reads: {stopped(describe(new))}",
        new.cell,
    )
