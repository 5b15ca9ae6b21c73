"""`next_action`: what a party that follows a way does now, chosen by each action's `use`."""

import itertools
from collections.abc import Iterable, Iterator
from functools import partial

from hexnb.analysis.policy import Policy
from hexnb.dice.branching import branches, samples
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.rules.engine import Situation, Step, Surroundings, movement, step
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.step import check_allowed
from hexnb.rules.preview import Uneventful
from hexnb.world import Ruleset
from hexnb.world.procedure_records import ActionRow

_RANDOM_HUNTS, _MOST_HUNTS = 8, 2000


def next_action(
    land: Surroundings, state: State, way: Iterable[Cell], policy: Policy, staying: bool = False
) -> Step | None:
    """The party's next action, or None if it has arrived. `way` has the hexes still to enter.

    Part-way across a hex, `way` begins with that hex to go on, or with the last one to turn back.
    A party that is `staying` has no way, and passes the watch where it is.
    """
    if state.waiting:
        return open_business(state)
    ahead = iter(way)
    if (first := next(ahead, None)) is None and not staying:
        return None
    now, needs_food = Situation.of(state), state.supplies.get(policy.food, 0) < policy.hunt_below
    action = choose_action(land, now, policy, needs_food, first == now.position.origin, staying)
    return aim(land, now, policy, action, itertools.chain(filter(None, [first]), ahead))


def open_business(state: State) -> Step:
    """Avoid the open encounter, or else give the open question its first answer."""
    if state.encounter:
        return Step("resolve", {"outcome": "avoided"})
    return Step("answer", {"answer": state.questions[0].answers[0][0]})


def actions_for(rules: Ruleset, use: str) -> list[ActionRow]:
    """The actions with this use, in order. `back` stands for those that turn back."""
    if use == "back":
        return [row for row in rules.actions if row.kind == "turn back"]
    kinds = {"cross", "travel"} if use == "travel" else {"stay", "visit", "search"}
    return [row for row in rules.actions if row.use == use and row.kind in kinds]


def travel_action(rules: Ruleset) -> ActionRow:
    if not (found := actions_for(rules, "travel")):
        raise RuleError(
            f"The {rules.name} rules don't say how a party follows a route. In the actions "
            "sheet, give the use “travel” to an action of the kind “cross” or “travel”."
        )
    return found[0]


def is_day_watch(rules: Ruleset, watch: int | None) -> bool:
    """Any watch but a night for which there is a camp."""
    return watch is not None and not (rules.is_night(watch) and actions_for(rules, "night"))


def choose_action(
    land: Surroundings,
    now: Situation,
    policy: Policy,
    needs_food: bool,
    back: bool,
    staying: bool = False,
) -> ActionRow:
    """Camp at night, or look for food, or travel, or else wait: the first that the rules allow."""
    rules, refusals = land.book.rules, []
    uses = ["night"] * rules.is_night(now.watch) + ["food"] * (
        needs_food and is_day_watch(rules, now.watch)
    )
    uses += [] if staying else ["back" if back else "travel"]
    for use in (*uses, "wait", "night"):
        for action in actions_for(rules, use):
            try:
                check_allowed(Runner(land, now, Uneventful()), action, policy.params(action))
            except RuleError as refusal:
                refusals.append(str(refusal))
            else:
                if use != "food" or _can_find_food(land, now, policy, action):
                    return action
    raise RuleError(
        f"The party can neither travel nor wait in {land.world.grid.label(now.position.cell)}. "
        f"{''.join(refusals[:1])} Give the use “wait” to an action that is allowed then."
    )


def _can_find_food(land: Surroundings, now: Situation, policy: Policy, action: ActionRow) -> bool:
    hunt = partial(step, land, now, Step(action.key, policy.params(action)), dawn=False)
    # A few random hunts usually settle it, long before the branches come to a good one.
    hunts = itertools.chain(samples(hunt, _RANDOM_HUNTS), branches(hunt))
    return any(
        isinstance(each, h.Gained) and each.supply == policy.food
        for outcome, _ in itertools.islice(hunts, _MOST_HUNTS)
        for each in outcome.happenings
    )


def aim(
    land: Surroundings, now: Situation, policy: Policy, action: ActionRow, way: Iterator[Cell]
) -> Step:
    """The action with its parameters. One that moves goes as far along `way` as a watch can."""
    here, params = now.position, policy.params(action)
    if action.kind == "cross":
        direction = None if here.origin else land.heading(here.cell, next(way))
        return Step(action.key, {"direction": direction} | params)
    if action.kind != "travel":
        return Step(action.key, params)
    run = Runner(land, now, Uneventful())
    run.action, run.choices = action.key, run.choices | params
    run.today += (action.key,)
    pairs = itertools.pairwise(itertools.chain([here.cell], way))
    directions, tried = itertools.tee(land.heading(a, b) for a, b in pairs if a != b)
    hexes = len(movement.furthest(run, action, tried).route)
    return Step(action.key, {"steps": list(itertools.islice(directions, hexes or 1))} | params)
