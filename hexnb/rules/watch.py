"""The telling that every watch shares, under either ruleset."""

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import days, discovery, factions, supplies
from hexnb.rules.core import Company, Outcome, hunt_chance
from hexnb.rules.events import (
    GotLost,
    JourneyChanged,
    PartyMoved,
    WatchBegun,
    WatchHeld,
    WentAstray,
)
from hexnb.rules.ruleset import Action
from hexnb.rules.state import Position, Unfinished
from hexnb.rules.turn import Turn
from hexnb.words import count


def check_no_encounter(turn: Turn) -> None:
    """M15."""
    if turn.state.encounter:
        raise RuleError("An encounter is open. Resolve or dismiss it first.")


def check_ready(turn: Turn) -> None:
    """M10, M15."""
    check_no_encounter(turn)
    if not any(member.kind == "pc" for member in turn.state.out):
        raise RuleError("No PC is out, so there are no watches. Start an expedition first.")


def begin(turn: Turn, action: str, title: str) -> None:
    check_ready(turn)
    turn.title = title
    turn.emit(WatchBegun(action))
    if turn.state.journey:
        turn.emit(JourneyChanged(None), "" if action == "resume" else "The journey ends here.")


def place_name(turn: Turn, cell: Cell) -> str:
    found = turn.world.hex(cell)
    name = found.name or next((f.name for f in turn.world.features_at(cell) if f.haven), "")
    return f"{found.label} ({name}{name and ', '}{found.terrain})"


def tell_movement(turn: Turn, outcome: Outcome) -> None:
    before, after = turn.state.position, outcome.position
    if outcome.lost:
        ending = "and veers off its course" if outcome.veered else "and makes no progress"
        ending = "and stops" if outcome.entered and not outcome.veered else ending
        if len(outcome.entered) > outcome.veered:
            # The steps before the way was lost are on the players' map too.
            sure = outcome.entered[: len(outcome.entered) - outcome.veered]
            arrive(turn, Position(sure[-1]), sure)
            outcome = outcome._replace(entered=outcome.entered[len(sure) :])
            before = turn.state.position
        turn.emit(GotLost(outcome.veered), f"The party loses its way, {ending}.")
    if outcome.veered:
        turn.emit(WentAstray())
    if after != before:
        arrive(turn, after, outcome.entered)


def arrive(turn: Turn, position: Position, entered: tuple[Cell, ...], text: str = "") -> None:
    """Move the party, seeing and meeting what there is in each hex on the way."""
    was = turn.state.position
    crossed = entered[:-1] + (() if position.origin else (position.cell,))
    turn.emit(
        PartyMoved(position, entered, crossed), text or _progress(turn, was, position, entered)
    )
    for cell in entered:
        discovery.look(turn, cell)
        discovery.check_bearings(turn, cell)
        factions.meet_at(turn, cell)
        for rumor in sorted(turn.state.rumors.values(), key=lambda rumor: rumor.order):
            if rumor.status == "pending" and cell in {rumor.cell, rumor.pin}:
                turn.say(f"A rumor points to {turn.label(cell)}: “{rumor.text}”")


def _progress(turn: Turn, was: Position, now: Position, entered: tuple[Cell, ...]) -> str:
    place = place_name(turn, now.cell)
    if now.origin:
        verb = "enters" if entered else "backs off in" if now.progress < was.progress else "is in"
        return f"The party {verb} {place}: {now.progress} of {count(now.cost, 'watch')}."
    if now.cell == was.origin:
        return f"The party is back in {place}."
    if not entered and not was.origin:
        miles = count(round(now.carry * turn.config.hex_miles, 1), "mile")
        return f"The party has made {miles} towards the hex {now.heading}." if now.carry else ""
    through = "".join(f"{place_name(turn, cell)}, then " for cell in entered[:-1])
    return f"The party crosses {through}{place}."


def tell_gain(turn: Turn, outcome: Outcome, reason: str) -> None:
    if outcome.gain and outcome.gain[1]:
        supplies.change(turn, *outcome.gain, reason)


def take_shelter(turn: Turn) -> bool:
    """M17: whether the night is spent at a haven."""
    if haven := discovery.haven_here(turn.world, turn.state):
        turn.say(f"The night at {haven.name} is safe, and costs nothing.")
    return haven is not None


def hunting_grounds(turn: Turn, action: str) -> tuple[Action, ...]:
    """A11, B7: the GM's choice of ground, with each one's chance. None if they are alike."""
    grounds = tuple(
        Action(
            action,
            f"{'Favourable' if favourable else 'Ordinary'} ground",
            {"favourable": favourable},
            cost=f"game {hunt_chance(turn.world, Company.of(turn.state), favourable)}-in-6",
        )
        for favourable in (False, True)
    )
    return grounds if grounds[0].cost != grounds[1].cost else ()


def end(turn: Turn, *, rested: bool = False) -> None:
    """Finish the watch, or hold its last steps until its encounter ends, and move the clock."""
    state = turn.state
    discovery.look(turn, state.cell)
    last = Unfinished(state.today.actions[-1], state.day, state.watch, rested, state.today.forced)
    if state.encounter:
        turn.emit(WatchHeld(last))
    else:
        turn.rules.finish(turn, last, "")
    days.tick(turn)
