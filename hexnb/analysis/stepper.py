"""Runs the engine for a trip, on situations cut down to what the rules read.

A watch is run in the engine's two halves: an `Opening`, in which the party moves, and a `Closing`,
with the encounters, the supplies and the clock. Halves that the rules can't tell apart have the
same `key`, so each is worked out once and holds for alike ground anywhere.
"""

from collections.abc import Hashable
from copy import copy
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.decisions import aim, choose_action, is_day_watch
from hexnb.analysis.encounter_threats import EncounterThreats
from hexnb.analysis.ground import GroundKinds
from hexnb.analysis.numbering import ItemNumbers
from hexnb.analysis.party_states import PartyStates
from hexnb.analysis.plan import Plan
from hexnb.analysis.resupply import at_haven, passes_haven, shortfalls
from hexnb.analysis.supply_changes import Changes, SupplyChange
from hexnb.analysis.tallies import Tally
from hexnb.analysis.times import Time, TripTimes
from hexnb.dice import Dice
from hexnb.grid import Cell
from hexnb.rules import Position, Weather
from hexnb.rules.engine import Situation, Step, dawn
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.halves import Halfway, first_half, second_half
from hexnb.rules.engine.step import MOVING
from hexnb.world.procedure_records import ActionRow


class Node(NamedTuple):
    """Where a trip stands, apart from the time and its stocks."""

    position: Position
    leg: int
    party_state: int
    weather: Weather
    found: frozenset[str] = frozenset()
    """The features that it has found on the way."""


class Opening(NamedTuple):
    key: Hashable
    node: Node
    time: Time
    step: Step | None
    """None for the dawn, which is all closing."""
    names: list[Any]
    """The hexes and directions that its moves refer to by number."""


class Move(NamedTuple):
    """What comes of an opening. Hexes and the heading are numbers in `Opening.names`."""

    place: tuple[int, int, int]
    """The position's hex, origin and heading."""
    progress: tuple[int, int, str] | None
    """None if it is as it was."""
    carry: float
    entered: tuple[int, ...]
    veered: bool
    party_state: int
    halfway: int
    hexes: tuple[int, ...]
    """Those that `first_half` returns."""
    found: frozenset[str]


Resupply: TypeAlias = Literal["no", "yes", "if at a haven"]


class Closing(NamedTuple):
    key: Hashable
    node: Node
    time: Time
    halfway: int
    hexes: list[Cell]
    resupply: Resupply


class WatchEnd(NamedTuple):
    """What comes of a closing. Only a dawn has a weather."""

    party_state: int
    weather: Weather | None
    found: frozenset[str]


_DAWN = -1


class Stepper:
    def __init__(self, plan: Plan, run_weight: float = 1) -> None:
        self.plan, self.book, self.land = plan, plan.book, plan.land
        self._unrolled = copy(plan.land)
        self._unrolled.unrolled = frozenset(plan.rules.supplies.keys() - plan.book.held_supplies)
        self.times = TripTimes(plan)
        self.party_states = PartyStates(plan, counts_days=self.times.counts_days)
        self.ground = GroundKinds(self.land, self.book)
        self.tallies = ItemNumbers[Tally]()
        self.tallies(Tally())
        self._threats = EncounterThreats(plan.world, plan.book)
        self.runs, self._run_weight = 0.0, run_weight
        """How often the engine has been run, times `run_weight`. Limits on work go by it."""
        self._halfways = ItemNumbers[Halfway]()
        self._actions: dict[Hashable, ActionRow] = {}
        self._origins: dict[tuple[Cell, int], Cell] = {}
        self._courses, self._in_reach = ItemNumbers[Hashable](), dict[int, bool]()
        """Each run of kinds of step from where a party stands, and whether a watch covers it."""
        self._felt, self._kept = cache(self.times.felt), cache(self.times.kept)
        self._heading = cache(self.land.heading)
        self._ahead = cache(self._hexes_ahead)
        self._turns = (0, -1, 1) if self.book.has("veer") else (0,)
        self._last_legs = {cell: leg for leg, cell in enumerate(plan.route, 1)}
        late = self.book.closing_reads
        self._closing_reads_weather = bool(late["weather"] or late["weather modifier"])
        self._closing_reads_distance = bool(late["built in"] & {"carried", "straight", "left"})
        self.levels: dict[str, int] = {}
        """What havens top supplies up to, for the supplies last given to `first`."""
        self._resupplies = plan.options.resupply != {}
        spent = {name for e in self.book.kept if e.verb == "spend" for name in e.names}
        refilled = spent if plan.options.resupply is None else plan.options.resupply.keys()
        self._refills = tuple(
            (SupplyChange(name, refill=True), 1)
            for name in plan.rules.supplies
            if name in refilled and name not in self.book.held_supplies
        )

    def first(self, supplies: dict[str, int]) -> Node:
        self.levels = self.plan.options.levels(self.plan.rules, supplies)
        now = Situation.of(self.plan.state)._replace(supplies=tuple(supplies.items()))
        return Node(now.position, 0, self.party_states.number(now), self.times.kept(now.weather))

    def _situation(self, node: Node, time: Time) -> Situation:
        party_state = self.party_states[node.party_state]
        day, watch = party_state.day or time.day, time.watch or 0
        return Situation(node.position, day, watch, node.weather, *party_state[4:-1], node.found)

    def _found_in(self, found: frozenset[str], hexes: list[Any]) -> frozenset[str]:
        if not found:
            return found
        features = self.plan.world.own.features
        return frozenset(id for id in found if features[id].hex in hexes)

    def _hexes_ahead(self, cell: Cell, direction: str) -> tuple[list[Cell], tuple[int, ...]]:
        """The next hex and any that a veer could lead to, with the kind of each step."""
        turn = self.plan.world.grid.turn
        hexes = [self.land.neighbour(cell, turn(direction, by)) for by in self._turns]
        return hexes, tuple(self.ground.of_step(cell, each) for each in hexes)

    def opening(self, node: Node, time: Time, needs_food: bool = False) -> Opening:
        """What the party sets out to do from this node."""
        plan, ground, here = self.plan, self.ground, node.position
        checkpoint()
        names = [None, "", here.cell, here.origin, here.heading]
        if time.watch is None:
            return Opening(
                (node.party_state, bool(here.heading), bool(here.origin), here.carry),
                node,
                time,
                None,
                names,
            )

        back, staying = plan.turns_back(node.leg), plan.stays(node.leg)
        kind = ground.of_crossing(here.origin or here.cell, here.cell)
        place = kind, bool(here.origin), here.pace, here.carry
        found = self._found_in(node.found, [here.cell])
        standing = time, node.party_state, self._felt(node.weather), place, back, staying, found
        choice = standing, needs_food and (ground.with_table(here.cell),)
        if (action := self._actions.get(choice)) is None:
            now = self._situation(node, time)
            action = choose_action(self.land, now, plan.policy, needs_food, back, staying)
            self._actions[choice] = action
        if action.kind == "travel":
            chosen = self._travel(node, time, action, standing)
        else:
            chosen = self._aim(node, time, action)

        kinds: list[Hashable] = [back and here.origin and ground.of_crossing(*here[:2])]
        kinds.append(action.kind in MOVING and (here.progress, here.cost))
        cell, steps = here.cell, chosen.params.get("steps", ())
        for direction in filter(None, steps or [chosen.params.get("direction")]):
            hexes, ahead = self._ahead(cell, direction)
            cell = hexes[0]
            names += hexes
            kinds.append(ahead)
        names += (steps[0], steps[-1]) if steps else ()
        repeats = tuple(map(names.index, names))
        key = standing, action.key, repeats, self._found_in(node.found, names), *kinds
        return Opening(key, node, time, chosen, names)

    def _aim(self, node: Node, time: Time, action: ActionRow) -> Step:
        way = self.plan.way(node.position, node.leg)
        return aim(self.land, self._situation(node, time), self.plan.policy, action, way)

    def _travel(self, node: Node, time: Time, action: ActionRow, standing: Hashable) -> Step:
        """As `_aim`, which is asked how far a watch goes only on new kinds of ground."""
        here, aimed, steps = node.position, None, list[str]()
        cell, course = here.cell, self._courses((standing, action.key, node.found))
        for ahead in self.plan.way(here, node.leg):
            if ahead == cell:
                continue
            direction = self._heading(cell, ahead)
            straight_on = not steps and direction == here.heading
            course = self._courses((course, self.ground.of_step(cell, ahead), straight_on))
            if course not in self._in_reach:
                aimed = aimed or self._aim(node, time, action)
                self._in_reach[course] = len(steps) < len(aimed.params["steps"])
            if not self._in_reach[course]:
                break
            cell = ahead
            steps.append(direction)
        return Step(action.key, {"steps": steps} | self.plan.policy.params(action))

    def open(self, opening: Opening, dice: Dice, unrolled: bool = False) -> tuple[Move, Tally]:
        """Run an opening once. If `unrolled`, gains that no rule can feel are left as dice."""
        land = self._unrolled if unrolled else self.land
        number, at, party_state = (
            opening.names.index,
            opening.node.position,
            opening.node.party_state,
        )
        happenings: tuple[h.Happening, ...] = ()
        halfway, hexes, found = _DAWN, [at.cell, at.cell], frozenset[str]()
        if opening.step:
            self.runs += self._run_weight
            now = self._situation(opening.node, opening.time)
            (after, happenings), paused, hexes = first_half(land, now, opening.step, dice)
            at, party_state, found = (
                after.position,
                self.party_states.number(after),
                after.found - now.found,
            )
            if not self._closing_reads_distance:
                paused = paused._replace(straight=False, left=0)
            halfway = self._halfways(paused)
        move = Move(
            place=(number(at.cell), number(at.origin), number(at.heading)),
            progress=None if at is opening.node.position else at[2:5],
            carry=at.carry,
            entered=tuple(number(c) for e in happenings if type(e) is h.Moved for c in e.entered),
            veered=any(type(each) is h.Lost and each.veered for each in happenings),
            party_state=party_state,
            halfway=halfway,
            hexes=tuple(map(number, hexes)),
            found=found,
        )
        return move, self._tally(happenings)

    def _tally(self, happenings: tuple[h.Happening, ...], camps: int = 0) -> Tally:
        tally = Tally.of(happenings, self.book, camps)
        return tally._replace(met=self._threats.among(happenings)) if tally.encounters else tally

    def closing(self, opening: Opening, move: Move) -> Closing:
        """The rest of the watch, after this move."""
        node, time, names, ground = opening.node, opening.time, opening.names, self.ground
        cell, origin, heading = map(names.__getitem__, move.place)
        position = Position(
            cell, origin, *(move.progress or node.position[2:5]), heading, move.carry
        )
        plan, entered = self.plan, [names[n] for n in move.entered]
        if plan.stays(node.leg):
            leg = node.leg + is_day_watch(plan.rules, time.watch)
        else:
            leg = plan.leg_after(node.leg, entered, position)
        hexes = [names[n] for n in move.hexes]
        found = node.found | move.found
        felt = self._closing_reads_weather and self._felt(node.weather)
        weather = node.weather if move.halfway == _DAWN else felt
        key = (
            *(time, move.party_state, weather, move.halfway, self._found_in(found, [cell])),
            *(bool(origin), self._closing_reads_distance and move.carry, ground.of_hex(cell)),
            *(ground.of_crossing(*hexes[:2]), *map(ground.with_table, hexes[1:])),
        )
        node = Node(position, leg, move.party_state, node.weather, found)
        resupply = self._resupply_after(node, time, entered) if self._resupplies else "no"
        return Closing((key, resupply), node, time, move.halfway, hexes, resupply)

    def _resupply_after(self, node: Node, time: Time, entered: list[Cell]) -> Resupply:
        night = time.watch is not None and self.plan.rules.is_night(time.watch)
        # A night's resupply follows its dawn, as it does in play.
        if node.leg == len(self.plan.route) or (night and self.times.has_dawn):
            return "no"
        passes_hexes = len(entered) > 1 and not night
        if passes_hexes and passes_haven(self.land, self._situation(node, time), entered):
            return "yes"
        return "if at a haven" if self.land.features_at(node.position.cell) else "no"

    def _resupplied(self, now: Situation) -> tuple[Situation, Changes]:
        """The engine keeps the amounts of some supplies, so those are topped up here."""
        held = {k: level for k, level in self.levels.items() if k in self.book.held_supplies}
        gains = shortfalls(dict(now.supplies), held)
        supplies = dict(now.supplies) | {name: held[name] for name in gains}
        changes = tuple((SupplyChange(name), amount) for name, amount in gains.items())
        return now._replace(supplies=tuple(supplies.items())), changes + self._refills

    def close(self, closing: Closing, dice: Dice, unrolled: bool = False) -> tuple[WatchEnd, Tally]:
        """Run a closing once, as `open` does an opening."""
        land = self._unrolled if unrolled else self.land
        self.runs += self._run_weight
        now, weather = self._situation(closing.node, closing.time), None
        if closing.halfway == _DAWN:
            after, happenings = dawn(land, now, dice)
            weather = self._kept(after.weather)
        else:
            paused = self._halfways.items[closing.halfway]
            after, happenings = second_half(land, now, paused, closing.hexes, dice)
        camps = after.day > now.day and not at_haven(self.land, after)
        tally = self._tally(happenings, camps)
        if closing.resupply == "yes" or (closing.resupply != "no" and at_haven(self.land, after)):
            after, changes = self._resupplied(after)
            tally = tally.then(Tally(changes=changes))
        return WatchEnd(self.party_states.number(after), weather, after.found - now.found), tally

    def after(self, closing: Closing, ending: WatchEnd) -> Node:
        position, leg, _, weather, found = closing.node
        found = found | ending.found if ending.found else found
        if found and len(self._turns) == 1:
            # A party that can't veer never sees again a hex that its route has done with.
            features, last_leg = self.plan.world.own.features, self._last_legs
            found = frozenset(id for id in found if last_leg.get(features[id].hex, 0) >= leg)
        if position.origin and not self.plan.turns_back(leg):
            # A party that goes on across a hex feels where it came from only as a kind of step.
            alike = position.cell, self.ground.of_crossing(position.origin, position.cell)
            position = position._replace(origin=self._origins.setdefault(alike, position.origin))
        return Node(position, leg, ending.party_state, ending.weather or weather, found)
