"""Runs the engine's `step` for a trip, on situations cut down to what the rules read.

Steps that the rules can't tell apart share a `Case.key`, so each is worked out only once. Their
outcomes name hexes by number, and so hold for the same step on alike ground anywhere.
"""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from hexnb.analysis.decisions import aim, choose_action
from hexnb.analysis.ground import Numbering
from hexnb.analysis.plan import Plan
from hexnb.analysis.supply_changes import Changes, changes_in
from hexnb.analysis.times import Time, TripTimes
from hexnb.dice import Dice, Table
from hexnb.grid import Cell
from hexnb.rules import Position, Weather
from hexnb.rules.engine import Scope, Situation, Step, dawn, step
from hexnb.rules.engine import happenings as h
from hexnb.world.procedure_records import ActionRow

_PLENTY = 10**15
_NOWHERE = Position("")


class Node(NamedTuple):
    """Where a trip stands between two steps, apart from the time and its stocks."""

    position: Position
    leg: int
    memory: int
    """The number of the rest of its situation: delay, conditions, counters and so on."""
    weather: Weather


class Case(NamedTuple):
    key: Hashable
    names: tuple[str | None, ...]
    """The hexes and directions that its outcomes refer to by number."""
    node: Node
    time: Time
    step: Step | None
    """None for the dawn."""


class Move(NamedTuple):
    """The part of an outcome that decides the next node. Hexes and the heading are numbers."""

    cell: int
    origin: int
    heading: int
    crossing: tuple[int, int, str]
    carry: float
    entered: tuple[int, ...]
    veered: bool
    memory: int
    weather: Weather | None


class Tally(NamedTuple):
    """The part of an outcome that is measured."""

    camps: int = 0
    encounters: tuple[Table, ...] = ()
    hazards: int = 0
    lost: int = 0
    costs: tuple[tuple[str, int], ...] = ()
    changes: Changes = ()

    @property
    def counts(self) -> tuple[int, int, int]:
        return len(self.encounters), self.hazards, self.lost


COUNTED = ("encounters", "hazards", "lost")
"""The names of `Tally.counts`."""


class Stepper:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.book, self.land = plan, plan.book, plan.land
        self.times = TripTimes(plan)
        self.memories, self.tallies = Numbering[Situation](), Numbering[Tally]()
        self.tallies(Tally())
        self.runs = 0
        """How often the engine has been run."""
        self._veers = self.book.has("veer")
        self._actions: dict[Hashable, ActionRow] = {}
        self._felt = cache(self.times.felt)
        self._place_kind = cache(self._kind_of_place)
        self._sides = cache(self._sides_of)
        self._supplies = dict.fromkeys(plan.rules.supplies, _PLENTY)
        self._held = sorted(self.book.held_supplies)

    def first(self, supplies: dict[str, int]) -> Node:
        now = Situation.of(self.plan.state)._replace(supplies=tuple(supplies.items()))
        return Node(now.position, 0, self._remember(now), self.times.kept(now.weather))

    def _remember(self, now: Situation) -> int:
        """Number a situation, less its place and time and whatever no rule reads."""
        book, reads, supplies = self.book, self.book.reads, dict(now.supplies)
        held = {name: supplies.get(name, 0) for name in self._held}
        return self.memories(Situation(
            _NOWHERE, now.day if self.times.counts_days else 0, 0, Weather(),
            now.party, now.means, now.encumbered,
            tuple((self._supplies | held).items()),
            now.lacks and tuple(sorted(reads["lack"].intersection(now.lacks))),
            now.counters and tuple(sorted(pair for pair in now.counters if pair[1])),
            now.used and tuple(sorted(now.used)),
            now.delay,
            tuple(sorted(name for name in now.today if name in reads["today"])),
            now.fought and book.reads_any("fought"),
            now.site,
            now.journey if now.journey and book.reads_any("on_journey") else None,
            now.found,
        ))  # fmt: skip

    def _situation(self, node: Node, time: Time) -> Situation:
        memory = self.memories.items[node.memory]
        day, watch = memory.day or time.day, time.watch or 0
        return Situation(node.position, day, watch, node.weather, *memory[4:])

    def _kind_of_place(self, cell: Cell, origin: Cell | None) -> int:
        ground = self.plan.ground
        return ground.of_crossing(origin, cell) if origin else ground.of_hex(cell)

    def _sides_of(self, cell: Cell, direction: str) -> list[Cell]:
        """The hex ahead, and those that a veer could lead to."""
        turn, turns = self.plan.world.grid.turn, (0, -1, 1) if self._veers else (0,)
        return [self.land.neighbour(cell, turn(direction, by)) for by in turns]

    def case(self, node: Node, time: Time, needs_food: bool = False) -> Case:
        """What the party does from this node, and the key that it shares with alike cases."""
        plan, here = self.plan, node.position
        weather = node.weather if time.watch is None else self._felt(node.weather)
        key = time, node.memory, weather, self._place_kind(*here[:2]), here[2:5], here.carry
        names = [None, "", here.cell, here.origin, here.heading]
        if time.watch is None:
            kind = plan.ground.of_hex(here.cell)
            return Case((key, kind, bool(here.heading)), tuple(names), node, time, None)

        now, back = self._situation(node, time), plan.turns_back(node.leg)
        choice = key, needs_food, back, plan.ground.of_hex(here.cell)
        if (action := self._actions.get(choice)) is None:
            action = choose_action(self.land, now, plan.policy, needs_food, back)
            self._actions[choice] = action
        chosen = aim(self.land, now, plan.policy, action, plan.way(here, node.leg))

        kinds, cell = [], here.cell
        if back and here.origin:
            kinds.append(plan.ground.of_crossing(cell, here.origin))
        for direction in chosen.params.get("steps") or [chosen.params.get("direction")]:
            if direction:
                sides = self._sides(cell, direction)
                kinds += [plan.ground.of_step(cell, side) for side in sides]
                names += sides
                cell = sides[0]
        if steps := chosen.params.get("steps"):
            names += steps[0], steps[-1]
        repeats = tuple(map(names.index, names))
        return Case((key, action.key, *kinds, repeats), tuple(names), node, time, chosen)

    def run(self, case: Case, dice: Dice) -> tuple[Move, int]:
        """Run the engine once. Returns the move, and the number of the tally."""
        self.runs += 1
        now, number = self._situation(case.node, case.time), case.names.index
        if case.step:
            after, happenings = step(self.land, now, case.step, dice, dawn=False)
        else:
            after, happenings = dawn(self.land, now, dice)
        entered: list[int] = []
        tables, costs, hazards, lost, veered = [], [], 0, 0, False
        for each in happenings:
            if isinstance(each, h.Moved):
                entered += map(number, each.entered)
            elif isinstance(each, h.Met):
                tables.append(each.table)
            elif isinstance(each, h.Spent):
                costs.append((each.supply, each.amount))
            elif isinstance(each, h.Lost):
                lost, veered = lost + 1, veered or each.veered
            elif isinstance(each, h.HazardMet):
                hazards += 1
        camps = after.day > now.day and not Scope(self.land, after).haven()
        changes = tuple(changes_in(happenings, self.book))
        at, weather = after.position, None if case.step else self.times.kept(after.weather)
        move = Move(
            *(number(at.cell), number(at.origin), number(at.heading), at[2:5], at.carry),
            *(tuple(entered), veered, self._remember(after), weather),
        )
        return move, self.tallies(Tally(camps, tuple(tables), hazards, lost, tuple(costs), changes))

    def after(self, case: Case, move: Move) -> Node:
        """The node that a move leads to from this case."""
        names: tuple[Cell, ...] = case.names  # type: ignore[assignment]
        cell, origin, heading, crossing, carry, entered, _, memory, weather = move
        position = Position(names[cell], names[origin], *crossing, names[heading], carry)
        leg = self.plan.leg_after(case.node.leg, [names[n] for n in entered], position)
        return Node(position, leg, memory, weather or case.node.weather)
