"""Factions move, and their clocks advance, with the days."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from weakref import WeakKeyDictionary

from hexnb.errors import PlaceError
from hexnb.grid import Cell, distance, shortest_path
from hexnb.rules.engine import Traveller, obstacle
from hexnb.rules.events import FactionClockFilled, FactionMet, FactionsMoved
from hexnb.rules.reminders import remind_of_clock
from hexnb.rules.state import FactionState, State
from hexnb.rules.turn import Turn
from hexnb.world import Faction, World
from hexnb.world.aliases import keys_of
from hexnb.world.rows import Rows

_LONGEST_DETOUR = 30
_WAYS: WeakKeyDictionary[object, dict[tuple[Cell, Cell], dict[Cell, Cell]]] = WeakKeyDictionary()


def whereabouts(world: World, state: State) -> list[tuple[Faction, FactionState]]:
    """Every faction in the world, with how far it has got."""
    rows = world.own.factions
    return [(row, state.factions.get(row.key) or _before_rename(rows, row, state)) for row in rows]


def _before_rename(rows: Rows[Faction], faction: Faction, state: State) -> FactionState:
    """An undo can take play back to when the faction had another name."""
    moved = filter(None, map(state.factions.get, keys_of(rows, faction)))
    return next(moved, _at_start(faction))._replace(name=faction.name)


def _at_start(faction: Faction) -> FactionState:
    cell = faction.hex or next(iter(faction.route), None)
    return FactionState(faction.name, cell, step=faction.route.index(cell) if faction.route else 0)


def _step(world: World, faction: Faction, now: FactionState) -> FactionState:
    if now.cell is None:
        return now
    if route := faction.route:
        # A route that ends where it began is a loop. Any other is walked there and back.
        circuit = (route[:-1] if route[0] == route[-1] else route + route[-2:0:-1]) or route
        step = (now.step + (now.cell == circuit[now.step % len(circuit)])) % len(circuit)
        adjoins = distance(now.cell, circuit[step]) <= 1
        cell = circuit[step] if adjoins else _towards(world, now.cell, circuit[step])
        return now._replace(cell=cell, step=step)
    try:
        goal = world.cell(faction.goal)
    except PlaceError:
        return now  # Its goal is not a place.
    # Keeping to the way from where it set out spares a new search every day.
    planned = _way(world, faction.hex or now.cell, goal)
    return now._replace(cell=planned.get(now.cell) or _towards(world, now.cell, goal))


def _towards(world: World, start: Cell, goal: Cell) -> Cell:
    return _way(world, start, goal).get(start, start)


def _way(world: World, start: Cell, goal: Cell) -> dict[Cell, Cell]:
    """Each hex of the shortest way on foot, with the hex after it. Empty if there is no way."""
    found = _WAYS.setdefault(world.own, {})
    if (start, goal) not in found:
        found[start, goal] = dict(pairwise([start, *_search(world, start, goal)]))
    return found[start, goal]


def _search(world: World, start: Cell, goal: Cell) -> list[Cell]:
    reach = distance(start, goal) + _LONGEST_DETOUR

    def cost(here: Cell, there: Cell) -> float | None:
        too_far = distance(start, there) + distance(there, goal) > reach
        return None if too_far or obstacle(world, Traveller(), here, there) else 1

    return shortest_path(world.grid, start, goal, cost) or []


@lru_cache(maxsize=256)
def _pace_ratio(pace: float) -> tuple[int, int]:
    """So many days for so many steps."""
    return Fraction(pace).limit_denominator(1000).as_integer_ratio()


def advance(turn: Turn) -> None:
    """One day."""
    moved, arrived, filled = {}, [], []
    for faction, was in whereabouts(turn.world, turn.state):
        now = was._replace(name=faction.name, days=was.days + 1)
        days, steps = _pace_ratio(faction.pace)
        for _ in range(now.days * steps // days - was.days * steps // days):
            before, now = now.cell, _step(turn.world, faction, now)
            if now.cell == turn.state.cell != before:
                arrived.append(faction)
        if faction.clock and was.progress < faction.clock:
            now = now._replace(progress=was.progress + 1)
            filled += [faction] if now.progress == faction.clock else []
        moved[faction.key] = now
    if moved:
        turn.emit(FactionsMoved(moved))
    with turn.telling(aloud=True):
        for faction in arrived if turn.state.out else ():
            _meet(turn, faction)
        for faction in filled:
            goal = faction.goal and f": {faction.goal.rstrip('.')}"
            text = f"Day {turn.state.day}: the clock of {faction.name} is full{goal}."
            turn.emit(FactionClockFilled(faction.name), text, moved[faction.key].cell)
            remind_of_clock(turn, faction)


def meet_at(turn: Turn, cell: Cell) -> None:
    """The party has entered a hex."""
    for faction, now in whereabouts(turn.world, turn.state):
        if now.cell == cell:
            _meet(turn, faction, cell)


def _meet(turn: Turn, faction: Faction, cell: Cell | None = None) -> None:
    where = turn.label(cell or turn.state.cell)
    text = f"Day {turn.state.day}: the party meets {faction.name} in {where}."
    turn.emit(FactionMet(faction.name), text, cell)
