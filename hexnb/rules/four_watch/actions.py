"""What four-watch offers at any moment, as data."""

from dataclasses import replace
from typing import Any

from hexnb.dice import Ask, Dice
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import discovery, supplies, watch
from hexnb.rules.core import Situation
from hexnb.rules.events import NightPaid
from hexnb.rules.four_watch import core, journey, play
from hexnb.rules.ruleset import Action, Chosen, Option
from hexnb.rules.state import State
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world import World


def options(world: World) -> list[Option]:
    return [
        Option("pace", "Pace", tuple(world.config.paces)),
        Option("forage", "Forage", ("wood", "rations"), role="quartermaster"),
    ]


def rest_note(world: World, state: State) -> str:
    return "Can still heal today" if play.can_rest(world, state) else "No healing today"


def actions(turn: Turn, chosen: Chosen) -> list[Action]:
    world, state = turn.world, turn.state
    risk = f"encounter {core.encounter_chance(world, state.cell, state.watch)}-in-6"
    back = Action("turn_back", "Turn back", {"forage": chosen["forage"]})
    site = world.own.features.get(state.site or "")
    torch = supplies.amount_of(world.config.dark_torches, "torches")
    found = [
        *(_step(turn, direction, chosen) for direction in world.grid.directions),
        turn.offer(back, lambda: {"cost": count(state.position.progress, "watch")}),
        turn.offer(Action("camp", "Camp", cost="1 watch", risk=risk)),
        turn.offer(Action("hunt", "Hunt", cost="1 watch", risk=risk), lambda: _hunts(turn)),
        turn.offer(Action("explore", "Explore", cost="1 watch", risk=risk), lambda: _focus(turn)),
        turn.offer(
            Action(
                "interact",
                "Interact",
                cost=f"1 watch, {torch}" if site and site.dark else "1 watch",
            )
        ),
        _fast_travel(turn),
        _with_fire(turn, Action("night_camp", "Night camp")),
    ]
    if state.journey:
        resume = Action("resume", "Resume", route=state.journey.route, gm_rolls=("when",))
        resume = _with_fire(turn, resume)
        return [*(_ending_the_journey(action, resume) for action in found), resume]
    return found


def _ending_the_journey(action: Action, resume: Action) -> Action:
    """Any action but Resume gives up a broken journey, so the GM is asked first."""
    if not (action.available and resume.available):
        return action
    choices = resume, replace(action, label=f"End it: {action.label}")
    return replace(action, question="That would end the journey.", choices=choices)


def _step(turn: Turn, direction: str, chosen: Chosen) -> Action:
    def detail() -> dict[str, Any]:
        now = Situation.of(turn.state)
        crossing = core.course(turn.world, now, direction, chosen["pace"])
        lost = core.lost_chance(turn.world, now, crossing)
        return {
            "cost": count(crossing.cost - crossing.progress, "watch"),
            "risk": f"lost {lost}-in-6" if lost else "",
            "route": (crossing.cell,),
        }

    params = {"direction": direction, "forage": chosen["forage"], "pace": chosen["pace"]}
    return turn.offer(Action("move", f"Move {direction}", params, direction=direction), detail)


def _hunts(turn: Turn) -> dict[str, Any]:
    return {"question": "Where do they hunt?", "choices": watch.hunting_grounds(turn, "hunt")}


def _focus(turn: Turn) -> dict[str, Any]:
    torch = supplies.amount_of(turn.config.dark_torches, "torches")
    hidden = discovery.hidden_here(turn.world, turn.state)
    choices = [
        *(
            Action("explore", f"Go to {f.name}", {"go_to": f.id}, cost=torch if f.dark else "")
            for f in discovery.reachable_here(turn.world, turn.state)
        ),
        *(Action("explore", f"Find {f.name}", {"find": f.id}) for f in hidden),
        Action(
            "explore",
            "Roll to find",
            question="At what chance?",
            choices=tuple(Action("explore", f"{n}-in-6", {"chance": n}) for n in range(1, 6)),
        ),
        Action("explore", "Find nothing", {"find": False}),
    ]
    return {"question": "What do they explore?", "choices": tuple(choices)}


def _fast_travel(turn: Turn) -> Action:
    action = Action("fast_travel", "Fast travel", cost="whole days", needs="destination")
    try:
        journey.check_start(turn.trial())
    except RuleError as refusal:
        return replace(action, refusal=str(refusal))
    return action


def journey_to(turn: Turn, cell: Cell, chosen: Chosen) -> Action:
    label = turn.label(cell)
    action = Action("fast_travel", f"Fast travel to {label}", {"to": label}, gm_rolls=("when",))
    action = _with_fire(turn, action)
    if action.refusal:
        return action
    planned = journey.plan(turn.world, turn.state, cell)
    length = count(len(planned.route), "hex"), count(planned.watches // len(core.WATCHES), "day")
    return replace(action, route=planned.route, cost=", ".join([*length, action.cost]))


class _Uneventful(Dice):
    """Dice on which every check misses, to price an action by running it."""

    def check(self, name: str, chance: int, hit: str, miss: str) -> bool:
        return False

    def roll(self, ask: Ask, effect: Any, words: Any = None) -> Any:
        return effect(min(ask.dice.chances))


def _with_fire(turn: Turn, action: Action) -> Action:
    """A17: price an action's nights, and ask before it burns a torch."""

    def price(fire: str) -> tuple[str, bool]:
        trial = turn.trial(_Uneventful())
        turn.rules.commands[action.name](trial, **action.params, fire=fire)
        had, has = turn.state.supplies, trial.state.supplies
        nights = [fact.event for fact in trial.facts if isinstance(fact.event, NightPaid)]
        lacks = join(dict.fromkeys(lack for night in nights for lack in night.lacks))
        cost = "; ".join(filter(None, (supplies.used_up(had, has), lacks))) or "free"
        return cost, has.get("torches", 0) < had.get("torches", 0)

    def detail() -> dict[str, Any]:
        cost, burns_torches = price("any")
        labels = {"any": "Burn torches", "wood": "Spare the torches", "none": "Camp cold"}
        if not burns_torches:
            return {"cost": cost}
        choices = tuple(
            replace(
                action, label=label, params={**action.params, "fire": fire}, cost=price(fire)[0]
            )
            for fire, label in labels.items()
        )
        return {
            "cost": cost,
            "question": "There isn't enough wood for the fire.",
            "choices": choices,
        }

    return turn.offer(action, detail)
