"""`step`: one action, from its refusals to the turn of the clock."""

from collections.abc import Mapping
from typing import Any

from hexnb.dice import Dice
from hexnb.errors import RuleError
from hexnb.formulas.effects import parse_text
from hexnb.rules.engine import clock, destinations, journeys, movement
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.choices import chosen
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.scope import Surroundings
from hexnb.rules.engine.situation import Outcome, Situation, Step
from hexnb.world import Feature
from hexnb.world.procedure_records import ActionRow

MOVING = ("cross", "turn back", "travel")
SEARCH_ROLL = "search"


def step(
    land: Surroundings,
    now: Situation,
    action: Step,
    dice: Dice,
    listener: h.HappeningListener | None = None,
    *,
    dawn: bool = True,
) -> Outcome:
    """Play an action. A `RuleError` refuses it, always before any die is rolled.

    A `listener` is told of each happening in turn, and stands for the GM: encounters and questions
    are left open. Without one, encounters are avoided and questions get their first answer.
    With `dawn=False`, a night ends before the weather is rolled, which is then left to `dawn`.
    """
    run = Runner(land, now, dice, listener)
    row, params = run.rules.actions[action.name], action.params
    check_allowed(run, row, params)
    if row.kind == "declare":
        _begin(run, row, row.title)
        run.run_moment(row.key)
        run.settle()
    elif row.kind in {"fast travel", "resume"}:
        _journey(run, row, params)
    else:
        take_watch(run, row, params)
        clock.finish_watch(run, dawn=dawn)
    return run.outcome


def dawn(land: Surroundings, now: Situation, dice: Dice) -> Outcome:
    """What `step` leaves out with `dawn=False`: the weather, and the dawn's rules."""
    run = Runner(land, now, dice)
    clock.run_dawn(run, clock.roll_weather(run))
    return run.outcome


def moments_of(run: Runner, row: ActionRow) -> tuple[str, ...]:
    """`move` stands for every action that moves the party, unless one has that very name."""
    also_move = row.kind in MOVING and "move" not in run.rules.actions
    return (row.key, "move") if also_move else (row.key,)


def check_allowed(run: Runner, row: ActionRow, params: Mapping[str, Any]) -> None:
    """Take the action's choices, and refuse it if its own row or any rule does."""
    run.action, run.reason = row.key, row.reason or row.title.lower()
    if params:
        run.choices = chosen(run, params)
    if row.kind in MOVING:
        movement.keep_pace(run)
    if row.when and not run.value(row.when):
        raise RuleError(run.text(parse_text(row.why)) or f"{row.title} isn't allowed now.")
    timed = () if row.kind == "declare" else ("watch", "night") if run.night else ("watch",)
    run.moments = (*moments_of(run, row), *timed)
    run.run_stage("check")


def _begin(run: Runner, row: ActionRow, title: str) -> None:
    run.today += (row.key,)
    if row.kind != "declare":
        run.journey = None
    if run.listener:
        run.happen(h.Begun(row.key, title, takes_time=row.kind != "declare"))


def take_watch(run: Runner, row: ActionRow, params: Mapping[str, Any]) -> None:
    """The action itself, with the rules of the start stage and of each hex entered."""

    def begin(title: str) -> None:
        _begin(run, row, title)
        clock.start_watch(run, *moments_of(run, row))

    match row.kind:
        case "cross":
            given, directions = params.get("direction"), run.world.grid.directions
            way = given if given is None or given in directions else run.world.grid.direction(given)
            begin(f"{row.title} {way or 'on'}{_pace_words(run)}")
            movement.cross(run, way)
        case "turn back":
            begin(row.title)
            movement.turn_back(run)
        case "travel":
            steps = movement.directions_of(run, params.get("steps", ()))
            begin(f"{row.title} {', '.join(steps)}{_pace_words(run)}")
            movement.travel(run, row, steps)
        case "search" if params.get("go_to") is None:
            wanted = _sought(run, params.get("find", True))
            begin(row.title)
            run.run_stage("start")
            _search(run, wanted, params.get("chance"))
        case _:
            if params.get("find", True) is not True or params.get("chance") is not None:
                raise RuleError(f"{row.title} has one focus: go to a feature, or find one.")
            name = params.get("go_to", params.get("at"))
            goal = (
                None if name is None else destinations.destination(run.world, run.land.state, name)
            )
            begin(f"Go to {goal.name}" if goal and row.kind == "search" else row.title)
            run.run_stage("start")
            if goal:
                run.site, run.visiting, run.found = goal.id, True, run.found | {goal.id}
                run.happen(h.Visited(goal.id))
            elif row.kind == "visit" and run.listener:
                site = run.world.own.features.get(run.site or "")
                where = f"at {site.name}" if site else "where it is"
                run.happen(h.Said(f"The party spends the watch {where}."))


def _pace_words(run: Runner) -> str:
    pace = run.choices.get(movement.PACE)
    return "" if pace == run.book.defaults.get(movement.PACE) else f", at a {pace} pace"


def _sought(run: Runner, find: bool | str) -> Feature | None:
    hidden = run.hidden() if find else []
    if not isinstance(find, str):
        return next(iter(hidden), None)
    wanted = destinations.feature_here(run.world, run.land.state, find)
    if wanted not in hidden:
        why = "the party knows of it already" if run.knows(wanted) else f"it is {wanted.visibility}"
        raise RuleError(f"A search can't find {wanted.name}: {why}.")
    return wanted


def _search(run: Runner, wanted: Feature | None, chance: int | None) -> None:
    # The die is rolled even with nothing to find, so that players can't tell.
    if chance is None or run.dice.check(SEARCH_ROLL, chance, "success", "failure"):
        run.find(wanted)
    else:
        run.happen(h.Found(None))


def _journey(run: Runner, row: ActionRow, params: Mapping[str, Any]) -> None:
    if row.kind == "resume":
        journey = run.journey
        if journey is None or journey.action not in run.rules.actions:
            raise RuleError("There is no broken journey to resume.")
        journeys.check_road(run, journey)
        _begin(run, row, f"{row.title} the journey")
        row = run.rules.actions[journey.action]
        run.action, run.reason = row.key, row.reason or row.title.lower()
    else:
        journeys.check_start(run)
        goal = run.world.cell(params["to"])
        journey = journeys.plan(run, row, goal)
        _begin(run, row, f"{row.title} to {run.world.grid.label(goal)}")
        run.happen(h.SetOut(journey))
    journeys.follow(run, row, journey)
