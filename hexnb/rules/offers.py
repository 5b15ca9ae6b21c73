"""The actions on offer now, each with its cost and risk, or its refusal."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import reach as distances
from hexnb.rules.action import Action, Option
from hexnb.rules.engine import Situation, Step, Surroundings, journeys, movement
from hexnb.rules.engine.choices import NONE, answer
from hexnb.rules.engine.destinations import reachable_here
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.step import check_allowed
from hexnb.rules.preview import Preview, Uneventful, preview
from hexnb.rules.readiness import check_ready
from hexnb.rules.state import State
from hexnb.words import count, hint
from hexnb.world import World
from hexnb.world.procedure_records import ActionRow, Choice
from hexnb.world.ruleset_checks import FIND

_BY_MAP = ("travel", "fast travel")


def answers_to(world: World, state: State, choice: Choice) -> dict[Any, str]:
    """Each answer with its label. A choice of members offers no one, and then each who is out."""
    return world.ruleset.answers(choice) or {NONE: "no one"} | {m.name: m.name for m in state.out}


def _option(world: World, state: State, choice: Choice) -> Option:
    label = choice.label or choice.key.replace("_", " ").capitalize()
    answers, role = answers_to(world, state, choice), choice.role or "caller"
    return Option(choice.key, label, tuple(answers), role, tuple(answers.values()))


def options(world: World, state: State) -> list[Option]:
    """The choices that are always shown."""
    return [_option(world, state, c) for c in world.ruleset.choices if c.shown == "always"]


def asked_again(world: World, state: State) -> list[tuple[Option, Any]]:
    """The choices that the GM may change as the open encounter ends, with their answers now."""
    held, rules = state.unfinished, world.ruleset
    row = rules.actions.get(held.action) if held and state.encounter else None
    if not (held and row):
        return []
    offers, given = Offers(world, state), dict(held.choices)
    choices = (rules.choices[name] for name in row.asks if name in rules.choices and name in given)
    return [
        (_option(world, state, c), given[c.key])
        for c in choices
        if c.shown == "after" and offers.is_asked(c)
    ]


class Offers:
    """`chosen` has the standing choices, and any `steps` picked so far on the compass."""

    def __init__(self, world: World, state: State, chosen: Mapping[str, Any] | None = None) -> None:
        self.world, self.state, self.rules = world, state, world.ruleset
        self.land, self.now = Surroundings(world, state), Situation.of(state)
        given = dict(chosen or {})
        self.steps: list[str] = list(given.pop("steps", ()))
        scope = self._scope()
        for name, value in given.items():
            if name in self.rules.choices and self.rules.answers(self.rules.choices[name]):
                given[name] = answer(scope, name, value)
        self.chosen = {o.name: o.values[0] for o in options(world, state)} | given
        moving = [row for row in self.rules.actions if row.kind in {"cross", "travel"}]
        self.compass = self.rules.action_for("travel") or next(iter(moving), None)

    def _scope(self, row: ActionRow | None = None) -> Runner:
        """With a row, as that action would begin. Raises `RuleError` if it couldn't."""
        run = Runner(self.land, self.now, Uneventful())
        if row:
            check_ready(self.state)
            check_allowed(run, row, self._params(row))
        return run

    def _params(self, row: ActionRow) -> dict[str, Any]:
        return {name: self.chosen[name] for name in row.asks if name in self.chosen}

    def all(self) -> list[Action]:
        found = [action for row in self.rules.actions for action in self._offers(row)]
        kinds = (self.rules.actions[action.name].kind for action in found)
        resume = next((a for a, kind in zip(found, kinds, strict=True) if kind == "resume"), None)
        if not (resume and resume.available):
            return found
        return [a if a is resume else self._ending_the_journey(a, resume) for a in found]

    def _ending_the_journey(self, action: Action, resume: Action) -> Action:
        """Any other watch gives up a broken journey, so the GM is asked first."""
        if not action.available or self.rules.actions[action.name].kind == "declare":
            return action
        choices = resume, replace(action, label=f"End it: {action.label}")
        return replace(action, question="That would end the journey.", choices=choices)

    def _offers(self, row: ActionRow) -> Iterator[Action]:
        plain = Action(row.key, row.title, self._params(row))
        if row.kind in {"cross", "travel"}:
            so_far = self.steps if row is self.compass else []
            ways = [self._way(row, so_far, way) for way in self.world.grid.directions]
            yield from ways if row is self.compass else ()
            if so_far and row.kind == "travel":
                yield self._way(row, so_far)
            elif row is not self.compass or row.kind == "travel":
                yield self._any_way(row, plain, ways)
        elif row.kind == "fast travel":
            try:
                journeys.check_start(self._scope(row))
                yield replace(plain, cost="whole days", needs="destination")
            except RuleError as refusal:
                yield replace(plain, cost="whole days", needs="destination", refusal=str(refusal))
        elif row.kind == "resume":
            if journey := self.state.journey:
                yield self._priced(
                    row, replace(plain, route=journey.route, gm_rolls=(journeys.WHEN,))
                )
        else:
            yield self._priced(row, plain, *self._focus(row, plain))

    def _any_way(self, row: ActionRow, plain: Action, ways: Sequence[Action]) -> Action:
        if not (open_ways := [way for way in ways if way.available]):
            return replace(plain, refusal=ways[0].refusal)
        if row.kind == "cross":
            choices = tuple(replace(way, direction=None) for way in open_ways)
            return replace(plain, cost="1 watch", question="Which way?", choices=choices)
        tiring = preview(self.land, self.now, Step(row.key, dict(open_ways[0].params))).conditions()
        return replace(plain, cost="1 watch", risk=", ".join(tiring), needs="destination")

    def _way(self, row: ActionRow, so_far: Sequence[str], direction: str | None = None) -> Action:
        steps = [*so_far, direction] if direction else list(so_far)
        crosses = row.kind == "cross"
        params = {"direction": direction} if crosses else {"steps": steps}
        label = f"{row.title} {direction if crosses else ', '.join(steps)}"
        action = Action(row.key, label, params | self._params(row), direction=direction)
        try:
            scope = self._scope(row)
            if crosses:
                at = movement.crossing(scope, direction)
                action = replace(
                    action, cost=count(at.cost - at.progress, "watch"), route=(at.cell,)
                )
            else:
                route, left = movement.course(scope, row, steps)
                more = self._steps_left(scope, route[-1], left) if route and direction else 0
                cost = (
                    f"hex {len(route)} of {len(route) + more}"
                    if direction
                    else count(len(route), "hex")
                )
                action = replace(
                    action, cost=cost if route else "part of a hex", route=tuple(route)
                )
                action = replace(action, needs="steps") if more else action
        except RuleError as refusal:
            return replace(action, refusal=str(refusal))
        return self._priced(row, action)

    def _steps_left(self, scope: Runner, at: Cell, left: float) -> int:
        """Roughly, but never 0 if one more step can be taken."""
        around = (c for c in self.world.grid.neighbours(at) if not scope.obstacle(at, c))
        left += movement.NEARLY
        return math.floor(left) or int(
            left > movement.LEAST_COST
            and any(movement.step_cost(scope, at, c) <= left for c in around)
        )

    def _focus(self, row: ActionRow, plain: Action) -> tuple[str, list[Action]]:
        """For a search or a visit: the question of where, and its answers."""

        def way(label: str, **params: Any) -> Action:
            return replace(plain, label=label, params={**plain.params, **params})

        if row.kind not in {"search", "visit"}:
            return "", []
        here = reachable_here(self.world, self.state)
        if row.kind == "visit":
            ways = [way(f"In {f.name}", at=f.id) for f in here if "at" in row.asks]
            return "Where do they spend the watch?", [*ways, way("Where they are")]
        ways = [way(f"Go to {f.name}", go_to=f.id) for f in here]
        if FIND not in row.asks:
            return "What do they explore?", [way("Discover a feature"), *ways]
        ways += [way(f"Find {f.name}", find=f.id) for f in self._scope().hidden()]
        chances = tuple(way(f"{n}-in-6", chance=n) for n in range(1, 6))
        ways.append(replace(way("Roll to find"), question="At what chance?", choices=chances))
        return "What do they explore?", [*ways, way("Find nothing", find=False)]

    def _preview(self, action: Action) -> Preview:
        return preview(self.land, self.now, Step(action.name, dict(action.params)))

    def _priced(
        self, row: ActionRow, action: Action, question: str = "", ways: Sequence[Action] = ()
    ) -> Action:
        """With its cost and risk, and what has to be asked before it is done."""
        try:
            check_ready(self.state)
            seen = self._preview(action)
        except RuleError as refusal:
            return replace(action, refusal=str(refusal))
        named = [name.strip() for name in row.risk.split(",") if name.strip()]
        risks = [seen.chances.get(n, "") if n.isidentifier() else n for n in named]
        risk = ", ".join(dict.fromkeys(filter(None, [*risks, *seen.conditions()])))
        action = replace(action, cost=self._cost(row, action, seen), risk=risk)
        if len(ways) < 2:
            return self._asking(row, action, row.asks)
        priced = (self._asking(row, self._with_extras(way), row.asks) for way in ways)
        return replace(action, question=question, choices=tuple(priced))

    def _extras(self, seen: Preview) -> str:
        """What an action uses up by itself. At night, that can't be told from the upkeep."""
        spent = () if self.rules.is_night(self.now.watch) else seen.spent
        return ", ".join(self.rules.amount_of(each.amount, each.supply) for each in spent)

    def _with_extras(self, way: Action) -> Action:
        visits = way.params.get("go_to") or way.params.get("at")
        try:
            return replace(way, cost=self._extras(self._preview(way))) if visits else way
        except RuleError as refusal:
            return replace(way, refusal=str(refusal))

    def _cost(self, row: ActionRow, action: Action, seen: Preview) -> str:
        if row.price == "supplies":
            return ", ".join(filter(None, (action.cost, seen.supplies(self.rules) or "free")))
        if action.cost or row.kind == "declare":
            return action.cost
        watches = self.now.position.progress if row.kind == "turn back" else 1
        return ", ".join(filter(None, (count(watches, "watch"), self._extras(seen))))

    def is_asked(self, choice: Choice) -> bool:
        return choice.shown != "always" and (
            not choice.when or bool(self._scope().value(choice.when))
        )

    def _asking(self, row: ActionRow, action: Action, names: Sequence[str]) -> Action:
        """Ask the first of these choices that needs asking, and the rest under each answer."""
        for nth, choice in enumerate(map(self.rules.choices.get, names), 1):
            if (
                not choice
                or choice.key in action.params
                or action.choices
                or not self.is_asked(choice)
            ):
                continue
            answers = list(answers_to(self.world, self.state, choice).items())
            ways = [
                replace(action, label=label, params={**action.params, choice.key: value})
                for value, label in answers
            ]
            tried = self._tried(ways[:2])
            if choice.shown == "if it differs" and len(tried) == 2 and tried[0][1] == tried[1][1]:
                continue
            tried += self._tried(ways[2:])
            if len(tried) > 1:
                told = [
                    self._answer(row, way, seen, [each for _, each in tried]) for way, seen in tried
                ]
                choices = tuple(self._asking(row, way, names[nth:]) for way in told)
                question = choice.label or f"Which {choice.key.replace('_', ' ')}?"
                return replace(action, question=question, choices=choices)
        return action

    def _tried(self, ways: Sequence[Action]) -> list[tuple[Action, Preview]]:
        """Those that aren't refused."""
        tried = []
        for way in ways:
            try:
                tried.append((way, self._preview(way)))
            except RuleError:
                continue
        return tried

    def _answer(
        self, row: ActionRow, way: Action, seen: Preview, every: Sequence[Preview]
    ) -> Action:
        """An answer's cost is what sets it apart from the others."""
        odds = [
            text for n, text in seen.chances.items() if any(p.chances.get(n) != text for p in every)
        ]
        differs = len({each.supplies(self.rules) for each in every}) > 1
        price = [seen.supplies(self.rules) or "free"] if differs else []
        return replace(
            way, cost=", ".join([*price, *odds]), risk="", direction=None, needs="nothing"
        )

    # Destinations picked on the map

    def _by_map(self, name: str | None) -> ActionRow | None:
        rows = {row.key: row for kind in _BY_MAP for row in self.rules.actions if row.kind == kind}
        if name is not None and name not in rows:
            raise RuleError(f"“{name}” is no action that takes a destination.{hint(name, rows)}")
        usual = self.compass if self.compass and self.compass.key in rows else None
        return rows[name] if name else usual or next(iter(rows.values()), None)

    def reach(self, action: str | None = None) -> set[Cell]:
        """The hexes that `journey_to` can reach."""
        if not (row := self._by_map(action)):
            return set()
        scope = self._scope()
        scope.choices = scope.choices | {
            k: answer(scope, k, v) for k, v in self._params(row).items()
        }
        return journeys.reach(scope) if row.kind == "fast travel" else distances.reach(scope, row)

    def journey_to(self, cell: Cell, action: str | None = None) -> Action:
        """The action that takes the party to a hex, or why none can."""
        label, row = self.world.grid.label(cell), self._by_map(action)
        if not row:
            why = "These rules have no action that goes further than the next hex."
            return Action("", f"Go to {label}", refusal=why)
        plain = Action(row.key, f"{row.title} to {label}", self._params(row))
        try:
            scope = self._scope(row)
            if row.kind == "fast travel":
                journeys.check_start(scope)
                route, watches, *_ = journeys.plan(scope, row, cell)
                days = count(watches // len(self.rules.watches), "day")
                length = f"{count(len(route), 'hex')}, {days}"
                params = {"to": label, **plain.params}
                going = replace(
                    plain, params=params, cost=length, route=route, gm_rolls=(journeys.WHEN,)
                )
                return self._priced(row, going)
            if cell == self.state.cell:
                raise RuleError(f"The party is already in {label}.")
            if steps := distances.steps_to(scope, row, cell):
                return self._way(row, steps)
            most = movement.allowance(scope, row, self.now.position.heading) + movement.NEARLY
            hexes = count(max(math.floor(most), 1), "hex")
            raise RuleError(f"No way leads to {label} within this watch's {hexes}.")
        except RuleError as refusal:
            return replace(plain, refusal=str(refusal))
