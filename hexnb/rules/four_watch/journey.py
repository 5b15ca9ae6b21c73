"""A14–A16: fast travel."""

import math

from hexnb.dice import Ask, parse_dice
from hexnb.errors import RuleError
from hexnb.grid import Cell, shortest_path
from hexnb.rules import days, encounters, watch
from hexnb.rules.events import JourneyChanged
from hexnb.rules.four_watch import core, play
from hexnb.rules.state import Journey, Position, State
from hexnb.rules.supplies import Fire
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world import Area, World

TRAVEL_WATCHES = core.NIGHT
WHEN = parse_dice(f"d{TRAVEL_WATCHES}")


def roads_on(world: World, state: State, cell: Cell) -> list[Cell]:
    """A14: fast travel keeps to roads, through crossed hexes."""
    return [other for other in world.links(cell, "road") if other in state.chart.crossed]


def reach(world: World, state: State) -> set[Cell]:
    """Every hex that fast travel can reach."""
    found, frontier = {state.cell}, [] if state.position.origin else [state.cell]
    while frontier:
        onward = set(roads_on(world, state, frontier.pop())) - found
        found |= onward
        frontier += onward
    return found - {state.cell}


def check_start(turn: Turn) -> None:
    play.begin_by_day(turn, "fast_travel", "Fast travel")
    if turn.state.position.origin:
        raise RuleError("Fast travel can't begin part-way across a hex.")
    if not roads_on(turn.world, turn.state, turn.state.cell):
        raise RuleError("Fast travel needs a road from here through hexes already crossed.")


def plan(world: World, state: State, goal: Cell) -> Journey:
    """A14: a hex a watch and three watches a day, rounded up to whole days."""
    label = world.grid.label(goal)
    if goal == state.cell:
        raise RuleError(f"The party is already in {label}.")
    route = shortest_path(
        world.grid, state.cell, goal, lambda a, b: 1 if b in roads_on(world, state, a) else None
    )
    if route is None:
        raise RuleError(f"No road leads to {label} through hexes that the party has crossed.")
    whole_days = math.ceil(len(route) / (TRAVEL_WATCHES * world.config.fast_hexes))
    return Journey(tuple(route), whole_days * len(core.WATCHES))


def fast_travel(turn: Turn, to: str | int, fire: Fire = "any") -> None:
    check_start(turn)
    goal = turn.world.cell(to)
    journey = plan(turn.world, turn.state, goal)
    turn.title = f"Fast travel to {turn.label(goal)}"
    turn.say(
        f"The party takes the road to {watch.place_name(turn, goal)}: "
        f"{count(len(journey.route), 'hex')}, {count(journey.watches // len(core.WATCHES), 'day')}."
    )
    _follow(turn, journey, fire)


def resume(turn: Turn, fire: Fire = "any") -> None:
    """A15: go on after an encounter, without rerolling the day or rounding again."""
    journey = turn.state.journey
    watch.begin(turn, "resume", "Resume the journey")
    if journey is None:
        raise RuleError("There is no broken journey to resume.")
    steps = zip((turn.state.cell, *journey.route), journey.route, strict=False)
    if not all(turn.world.road(here, there) for here, there in steps):
        raise RuleError("The journey's road is no longer on the map. Set out afresh.")
    _follow(turn, journey, fire)


def _follow(turn: Turn, journey: Journey, fire: Fire) -> None:
    route, watches, rolled = journey
    stride = turn.config.fast_hexes
    meeting, danger = 0, None
    while watches and not turn.state.encounter:
        watches -= 1
        if turn.night:
            play.spend_night(turn, "night on the road", fire)
        else:
            if not rolled:
                rolled = TRAVEL_WATCHES
                meeting, danger = _roll_day(turn, route[: rolled * stride])
            rolled, meeting = rolled - 1, meeting - 1
            way, route = route[:stride], route[stride:]
            if way:
                watch.arrive(turn, Position(way[-1]), way)
            if meeting == 0:
                encounters.open_encounter(turn, danger)
        days.tick(turn)
    if watches:
        turn.emit(JourneyChanged(Journey(route, watches, rolled)))


def _roll_day(turn: Turn, way: tuple[Cell, ...]) -> tuple[int, Area | None]:
    """A15: the travel watch of the day's encounter (0 for none), and its dangerous region."""
    danger = next((area for area in map(turn.world.region_at, way) if area.dangerous), None)
    chance = turn.config.fast_danger_chance if danger else turn.config.fast_chance
    if core.encounter(chance, turn.dice) != "encounter":
        return 0, None
    watches = (core.WATCHES[(turn.state.watch + n) % TRAVEL_WATCHES] for n in range(TRAVEL_WATCHES))
    choices = join((f"{name} ({face})" for face, name in enumerate(watches, 1)), "or")
    ask = Ask("when", WHEN, f"an encounter on the road, in the {choices}")
    return turn.dice.roll(ask, int), danger
