"""The watches of four-watch, as they are played and told."""

from typing import Annotated

from pydantic import Field

from hexnb.errors import RuleError
from hexnb.rules import discovery, encounters, members, supplies, watch
from hexnb.rules.core import Outcome, Situation
from hexnb.rules.four_watch import core
from hexnb.rules.four_watch.core import Forage
from hexnb.rules.state import State, Unfinished
from hexnb.rules.supplies import Demand, Fire
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Feature, World
from hexnb.world.fields import Folded

Sought = Annotated[Forage, Folded] | None


def begin_by_day(turn: Turn, action: str, title: str) -> Situation:
    """A1: the fourth watch must be Night camp."""
    on_the_road = turn.state.journey
    watch.begin(turn, action, title)
    if turn.night and on_the_road:
        raise RuleError("It is night. Resume the journey, which camps on the road.")
    if turn.night:
        raise RuleError("It is night. The party must make its night camp.")
    return Situation.of(turn.state)


def _tell(turn: Turn, outcome: Outcome, reason: str = "", *, rested: bool = False) -> None:
    watch.tell_movement(turn, outcome)
    watch.tell_gain(turn, outcome, reason)
    if outcome.event == "encounter":
        encounters.open_encounter(turn)
    watch.end(turn, rested=rested)


def move(
    turn: Turn, direction: str | None = None, forage: Sought = "wood", pace: str = "normal"
) -> None:
    """A2–A6, A8."""
    direction = None if direction is None else turn.world.grid.direction(direction)
    pace = fold(pace)
    kept = turn.state.position.pace or pace
    title = f"Move {direction or 'on'}" + ("" if kept == "normal" else f", at a {kept} pace")
    now = begin_by_day(turn, "move", title)
    _tell(turn, core.move(turn.world, now, turn.dice, direction, forage, pace), "forage")


def turn_back(turn: Turn, forage: Sought = "wood") -> None:
    """A7."""
    now = begin_by_day(turn, "turn_back", "Turn back")
    _tell(turn, core.turn_back(turn.world, now, turn.dice, forage), "forage")


def camp(turn: Turn) -> None:
    """A10."""
    _tell(turn, core.stay(turn.world, begin_by_day(turn, "camp", "Camp"), turn.dice))


def hunt(turn: Turn, favourable: bool = False) -> None:
    """A11."""
    now = begin_by_day(turn, "hunt", "Hunt")
    _tell(turn, core.hunt(turn.world, now, turn.dice, favourable), "hunt")


def explore(
    turn: Turn,
    go_to: str | None = None,
    find: bool | str = True,
    chance: Annotated[int, Field(ge=0, le=6)] | None = None,
) -> None:
    """A12, A13."""
    now = begin_by_day(turn, "explore", "Explore")
    if go_to is None:
        _search(turn, find, chance)
    elif find is not True or chance is not None:
        raise RuleError("An Explore watch has one focus: go to a feature, or find one.")
    else:
        feature = discovery.destination(turn, go_to)
        turn.title = f"Go to {feature.name}"
        discovery.visit(turn, feature)
        _burn_torch(turn, feature)
    _tell(turn, core.stay(turn.world, now, turn.dice))


def _search(turn: Turn, find: bool | str, chance: int | None) -> None:
    hidden = discovery.hidden_here(turn.world, turn.state) if find else []
    if isinstance(find, str):
        wanted = discovery.feature_here(turn, find)
        if wanted not in hidden:
            known = turn.state.chart.knows(wanted)
            why = "the party knows of it already" if known else f"it is {wanted.visibility}"
            raise RuleError(f"A search can't find {wanted.name}: {why}.")
        hidden = [wanted]
    # The die is rolled even with nothing to find, so that players can't tell.
    lucky = chance is None or turn.dice.check("search", chance, "success", "failure")
    if hidden and lucky:
        discovery.reveal(turn, hidden[0], "Found")
    else:
        turn.say("The search finds nothing.")


def interact(turn: Turn) -> None:
    """A13, B7: a watch spent on a place, which rolls nothing."""
    begin_by_day(turn, "interact", "Interact")
    site = turn.world.own.features.get(turn.state.site or "")
    turn.say(f"The party spends the watch {f'at {site.name}' if site else 'where it is'}.")
    if site:
        _burn_torch(turn, site)
    watch.end(turn)


def _burn_torch(turn: Turn, feature: Feature) -> None:
    if feature.dark:
        light = Demand(turn.config.dark_torches, ("torches",), "no light", "torches")
        supplies.spend(turn, light, "light")


def spend_night(turn: Turn, reason: str, fire: Fire) -> bool:
    """A16, A17, M17: pay for a night. Returns whether it was spent at a haven."""
    sheltered = watch.take_shelter(turn)
    supplies.pay_night(turn, reason, fire, free=sheltered)
    return sheltered


def night_camp(turn: Turn, fire: Fire = "any") -> None:
    """A17–A19."""
    watch.begin(turn, "night_camp", "Night camp")
    if not turn.night:
        raise RuleError("It isn't night yet. Camp passes a watch by day.")
    now = Situation.of(turn.state)
    sheltered = spend_night(turn, "night camp", fire)
    outcome = Outcome(now.position) if sheltered else core.stay(turn.world, now, turn.dice)
    _tell(turn, outcome, rested=can_rest(turn.world, turn.state))


def can_rest(world: World, state: State) -> bool:
    """A19: whether camping from now until dawn would make a day's rest."""
    camps = state.today.actions.count("camp") + len(core.WATCHES) - state.watch
    return camps >= world.config.rest_watches and not state.today.fights


def finish(turn: Turn, last: Unfinished, ending: str) -> None:
    """A19: healing comes once the night's encounter has ended."""
    if last.rested and last.action == "night_camp" and ending != "fought":
        turn.say("The party has rested for a whole day.")
        for member in turn.state.out:
            if member.kind != "mount":
                members.roll_healing(turn, member)
