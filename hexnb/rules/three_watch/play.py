"""The watches of three-watch, as they are played and told."""

from collections.abc import Sequence

from hexnb.errors import PlaceError, RuleError
from hexnb.rules import discovery, encounters, supplies, watch
from hexnb.rules.core import Outcome, Situation, check_hunters
from hexnb.rules.events import FatigueChanged, FeatureOffered, HazardMet, MarchForced
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Unfinished
from hexnb.rules.three_watch import core
from hexnb.rules.turn import Turn
from hexnb.words import join


def _begin(turn: Turn, action: str, title: str = "") -> Situation:
    watch.begin(turn, action, title or action.capitalize())
    return Situation.of(turn.state)


def _tell(turn: Turn, outcome: Outcome, *, rested: bool = False) -> None:
    """B6."""
    watch.tell_movement(turn, outcome)
    watch.tell_gain(turn, outcome, "supply")
    world, action = turn.world, turn.state.today.actions[-1]
    if outcome.event == "encounter":
        encounters.open_encounter(turn)
    elif outcome.event == "hazard":
        table = world.terrain_table(world.terrain_at(turn.state.cell), "hazards")
        result = encounters.roll_on(turn, "hazard", table).text
        turn.emit(HazardMet(result), stopped(f"Hazard: {result}"))
    elif outcome.event == "location":
        _discover(turn)
    elif turn.config.quiet_relief == "any" or action == "camp":
        _clear_fatigue(turn)
    watch.end(turn, rested=rested)


def _discover(turn: Turn) -> None:
    """B6, B7: the first hidden feature, or else a new minor one for the GM to take or leave."""
    if hidden := discovery.hidden_here(turn.world, turn.state):
        discovery.reveal(turn, hidden[0], "Found")
    elif turn.state.offer is None:
        name = encounters.roll_on(turn, "feature", turn.world.table("feature")).text
        text = f"Nothing hidden is left here. A new feature is on offer: {name}"
        turn.emit(FeatureOffered(name), stopped(text))


def _directions(turn: Turn, steps: Sequence[str | int]) -> list[str]:
    """Each step is a direction, or a hex that adjoins the one before."""
    grid, here, found = turn.world.grid, turn.state.cell, []
    for step in steps:
        try:
            direction = grid.direction(str(step))
        except PlaceError:
            if len(str(step)) <= 2:
                raise
            direction = grid.heading(here, turn.world.cell(step))
        found.append(direction)
        if (here := grid.step(here, direction)) not in turn.world:
            break  # The course will be refused at this step.
    return found


def travel(turn: Turn, steps: Sequence[str | int] = ()) -> None:
    """B2–B5."""
    now = _begin(turn, "travel")
    directions = _directions(turn, steps)
    turn.title = f"Travel {', '.join(directions)}"
    _tell(turn, core.travel(turn.world, now, turn.dice, directions))


def explore(turn: Turn, go_to: str | None = None) -> None:
    """B7: discover one feature, or go to one."""
    now = _begin(turn, "explore")
    if go_to is None:
        _discover(turn)
    else:
        feature = discovery.destination(turn, go_to)
        turn.title = f"Go to {feature.name}"
        discovery.visit(turn, feature)
    _tell(turn, core.stay(turn.world, now, turn.dice, "explore"))


def supply(turn: Turn, favourable: bool = False) -> None:
    """B7."""
    now = _begin(turn, "supply")
    check_hunters(now.company)
    if not (terrain := turn.world.terrain_at(turn.state.cell)).supply:
        turn.say(f"There is no food to be had in this terrain ({terrain.name}).")
    _tell(turn, core.supply(turn.world, now, turn.dice, favourable))


def camp(turn: Turn, rested: bool = False) -> None:
    """B7, M17."""
    now = _begin(turn, "camp")
    if turn.night and discovery.haven_here(turn.world, turn.state):
        watch.end(turn, rested=True)
    else:
        _tell(turn, core.stay(turn.world, now, turn.dice, "camp"), rested=rested)


def interact(turn: Turn, at: str | None = None, rested: bool = False) -> None:
    """B7: a watch spent on a place, which rolls nothing."""
    _begin(turn, "interact")
    if at is None:
        turn.say("The party spends the watch where it is.")
    else:
        discovery.visit(turn, discovery.destination(turn, at))
    watch.end(turn, rested=rested)


def force_march(turn: Turn) -> None:
    """B8: the GM's word that tonight tires the party, whatever it does."""
    watch.check_ready(turn)
    if turn.state.today.forced:
        raise RuleError("Today already counts as a forced march.")
    turn.title = "Forced march"
    turn.emit(MarchForced(), "Today counts as a forced march: each PC gains Fatigue tonight.")


def finish(turn: Turn, last: Unfinished, ending: str) -> None:
    """B8: after the event and its encounter come clearing, the night's Fatigue, and rations."""
    at_rest = last.action in {"camp", "interact"}
    if at_rest and last.rested:
        _clear_fatigue(turn)
    if not turn.night:
        return
    slept = last.action == "camp" or (at_rest and last.rested)
    pcs = [member for member in turn.state.out if member.kind == "pc"]
    if (last.forced or not slept) and (gained := turn.config.night_fatigue):
        for pc in pcs:
            turn.emit(FatigueChanged(pc.id, pc.fatigue + gained))
        why = "The forced march" if last.forced else "A night without camp"
        turn.say(f"{why} gives each PC {gained} Fatigue.")
    supplies.pay_night(turn, "night", free=at_rest and watch.take_shelter(turn))


def _clear_fatigue(turn: Turn) -> None:
    if tired := [member for member in turn.state.out if member.fatigue]:
        for member in tired:
            turn.emit(FatigueChanged(member.id, 0))
        turn.say(f"All Fatigue is lost: {join(member.name for member in tired)}.")
