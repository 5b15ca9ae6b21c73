"""The offers that move the party: a step on the compass, or a destination on the map."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import reach as distances
from hexnb.rules.action import Action
from hexnb.rules.engine import Scope, journeys, movement
from hexnb.rules.engine.choices import chosen as with_defaults
from hexnb.rules.pricing import Pricing
from hexnb.rules.state import State
from hexnb.words import count, hint
from hexnb.world import World
from hexnb.world.procedure_records import ActionRow

BY_COMPASS = ("cross", "travel")
BY_MAP = ("travel", "fast travel")


class TravelOffers(Pricing):
    """`chosen` may also have the `steps` picked so far on the compass."""

    def __init__(self, world: World, state: State, chosen: Mapping[str, Any] | None = None) -> None:
        super().__init__(world, state, chosen or {})
        self.steps: list[str] = list((chosen or {}).get("steps", ()))
        moving = [row for row in self.rules.actions if row.kind in BY_COMPASS]
        self.compass = next(
            (row for row in moving if row.use == "travel"), next(iter(moving), None)
        )
        """The action that the compass does."""

    def moves(self, row: ActionRow) -> list[Action]:
        """An action's six compass points, if it has them, and its own button, if it has one."""
        so_far = self.steps if row is self.compass else []
        try:
            scope: Scope | RuleError = self.beginning(row)
        except RuleError as refusal:
            scope = refusal
        ways = [self._way(row, scope, so_far, way) for way in self.world.grid.directions]
        if row is not self.compass:
            return [self._any_way(row, ways)]
        if row.kind == "cross":
            return ways
        return [*ways, self._way(row, scope, so_far) if so_far else self._any_way(row, ways)]

    def _any_way(self, row: ActionRow, ways: Sequence[Action]) -> Action:
        plain = Action(row.key, row.title, self.params(row))
        if not (open_ways := [way for way in ways if way.available]):
            return plain.changed(refusal=ways[0].refusal)
        if row.kind == "cross":
            choices = tuple(way.changed(direction=None) for way in open_ways)
            return plain.changed(cost="1 watch", question="Which way?", choices=choices)
        first, *others = (way.risk.split(", ") for way in open_ways)
        risk = ", ".join(text for text in first if all(text in each for each in others))
        return plain.changed(cost="1 watch", risk=risk, needs="destination")

    def _way(
        self,
        row: ActionRow,
        scope: Scope | RuleError,
        so_far: Sequence[str],
        direction: str | None = None,
    ) -> Action:
        """`scope` is where the action begins, or why it can't."""
        steps = [*so_far, direction] if direction else list(so_far)
        crosses = row.kind == "cross"
        params = {"direction": direction} if crosses else {"steps": steps}
        label = f"{row.title} {direction if crosses else ', '.join(steps)}"
        action = Action(row.key, label, params | self.params(row), direction=direction)
        if isinstance(scope, RuleError):
            return action.changed(refusal=str(scope))
        try:
            if crosses:
                at = movement.crossing(scope, direction)
                action = action.changed(
                    cost=count(at.cost - at.progress, "watch"), route=(at.cell,)
                )
            else:
                action = self._along(action, scope, movement.course(scope, row, steps))
        except RuleError as refusal:
            return action.changed(refusal=str(refusal))
        return self.priced(row, action)

    def _along(self, action: Action, scope: Scope, course: movement.Course) -> Action:
        route = tuple(course.route)
        if not (route and action.direction):
            cost = count(len(route), "hex") if route else "part of a hex"
            return action.changed(cost=cost, route=route)
        more = self._steps_left(scope, route[-1], course.left)
        cost = f"hex {len(route)} of {len(route) + more}"
        return action.changed(cost=cost, route=route, needs="steps" if more else "nothing")

    def _steps_left(self, scope: Scope, at: Cell, left: float) -> int:
        """Roughly, but never 0 if one more step can be taken."""
        left += movement.NEARLY
        if left >= 1 or left <= movement.LEAST_COST:
            return math.floor(left)
        around = (c for c in self.world.grid.neighbours(at) if not scope.obstacle(at, c))
        return int(any(movement.step_cost(scope, at, c) <= left for c in around))

    def _by_map(self, name: str | None) -> ActionRow | None:
        rows = {row.key: row for kind in BY_MAP for row in self.rules.actions if row.kind == kind}
        if name is not None and name not in rows:
            raise RuleError(f"“{name}” is no action that takes a destination.{hint(name, rows)}")
        usual = self.compass if self.compass and self.compass.key in rows else None
        return rows[name] if name else usual or next(iter(rows.values()), None)

    def reach(self, action: str | None = None) -> set[Cell]:
        """The hexes that `journey_to` can reach."""
        if not (row := self._by_map(action)):
            return set()
        scope = Scope(self.land, self.now)
        scope.action, scope.choices = row.key, with_defaults(scope, self.params(row))
        return journeys.reach(scope) if row.kind == "fast travel" else distances.reach(scope, row)

    def journey_to(self, cell: Cell, action: str | None = None) -> Action:
        """The action that takes the party to a hex, or why none can."""
        label, row = self.world.grid.label(cell), self._by_map(action)
        if not row:
            why = "These rules have no action that goes further than the next hex."
            return Action("", f"Go to {label}", refusal=why)
        goal = {"to": label} if row.kind == "fast travel" else {}
        plain = Action(row.key, f"{row.title} to {label}", goal | self.params(row))
        try:
            scope = self.beginning(row)
            if goal:
                journeys.check_start(scope)
                route, watches, *_ = journeys.plan(scope, row, cell)
                days = count(watches // len(self.rules.watches), "day")
                length = f"{count(len(route), 'hex')}, {days}"
                going = plain.changed(cost=length, route=route, gm_rolls=(journeys.WHEN,))
                return self.priced(row, going)
            if cell == self.state.cell:
                raise RuleError(f"The party is already in {label}.")
            if steps := distances.steps_to(scope, row, cell):
                return self._way(row, scope, steps)
            raise RuleError(f"No way leads to {label} within this watch.")
        except RuleError as refusal:
            return plain.changed(refusal=str(refusal))
