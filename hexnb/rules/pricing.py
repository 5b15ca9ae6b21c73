"""Gives an action its cost and risk, and the questions that must be answered before it is done."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexnb.errors import RuleError
from hexnb.rules.action import Action
from hexnb.rules.engine import Situation, Step
from hexnb.rules.engine.choices import answer
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.step import check_allowed
from hexnb.rules.options import answers_to, is_asked
from hexnb.rules.preview import (
    Preview,
    Uneventful,
    cost_of,
    preview,
    preview_surroundings,
    risks_of,
)
from hexnb.rules.readiness import check_ready
from hexnb.rules.state import State
from hexnb.words import count
from hexnb.world import World
from hexnb.world.procedure_records import ActionRow, Choice


class Pricing:
    """`chosen` has the answers to the standing choices. One that is left out has its first."""

    def __init__(self, world: World, state: State, chosen: Mapping[str, Any]) -> None:
        self.world, self.state, self.rules = world, state, world.ruleset
        self.land, self.now = preview_surroundings(world, state), Situation.of(state)
        self.scope = Runner(self.land, self.now, Uneventful())
        """As things stand, before any action has begun."""
        self.chosen: dict[str, Any] = {}
        for choice in self.rules.choices:
            if choice.key in chosen:
                value, fixed = chosen[choice.key], self.rules.answers(choice)
                self.chosen[choice.key] = answer(self.scope, choice.key, value) if fixed else value
            elif choice.shown == "always":
                self.chosen[choice.key] = next(iter(answers_to(world, state, choice)))

    def params(self, row: ActionRow) -> dict[str, Any]:
        return {name: self.chosen[name] for name in row.asks if name in self.chosen}

    def beginning(self, row: ActionRow) -> Runner:
        """The scope in which this action would begin. Raises `RuleError` if it couldn't."""
        check_ready(self.state)
        run = Runner(self.land, self.now, Uneventful())
        check_allowed(run, row, self.params(row))
        return run

    def preview(self, action: Action) -> Preview:
        return preview(self.land, self.now, Step(action.name, dict(action.params)))

    def priced(
        self, row: ActionRow, action: Action, question: str = "", ways: Sequence[Action] = ()
    ) -> Action:
        """`ways` are the answers to a `question` that comes before the action's own choices."""
        try:
            check_ready(self.state)
            seen = self.preview(action)
        except RuleError as refusal:
            return action.changed(refusal=str(refusal))
        risks = [seen.chances.get(n, "") if n.isidentifier() else n for n in risks_of(row)]
        risk = ", ".join(dict.fromkeys(filter(None, [*risks, *seen.conditions()])))
        action = action.changed(cost=self._cost(row, action, seen), risk=risk)
        if len(ways) < 2:
            return self._asking(action, row.asks, seen)
        ways = list(map(self._with_extras, ways)) if self._may_charge(row) else ways
        asking = tuple(self._asking(way, row.asks) for way in ways)
        return action.changed(question=question, choices=asking)

    def _may_charge(self, row: ActionRow) -> bool:
        """Whether any rule could spend supplies on this action, or refuse it."""
        book, moments = self.land.book, (row.key, "watch", "night")
        spends = (
            book.verbs_of(rule) & {"spend", "forgo"} for rule in book.matching(moments[:2], "any")
        )
        return bool(book.matching(moments, "check")) or any(spends)

    def _cost(self, row: ActionRow, action: Action, seen: Preview) -> str:
        if row.price == "supplies":
            supplies = seen.supplies(self.rules)
            # A night passes whatever the party does, but by day a stay uses up a watch.
            if row.kind == "stay" and not self.rules.is_night(self.now.watch):
                return ", ".join(filter(None, ("1 watch", supplies)))
            return ", ".join(filter(None, (action.cost, supplies or "free")))
        if action.cost or row.kind == "declare":
            return action.cost
        watches = self.now.position.progress if row.kind == "turn back" else 1
        return ", ".join(filter(None, (count(watches, "watch"), self._extras(seen))))

    def _extras(self, seen: Preview) -> str:
        """What an action uses up by itself. At night, that can't be told from the upkeep."""
        spent = () if self.rules.is_night(self.now.watch) else seen.spent
        return ", ".join(cost_of(self.rules, each.amount, each.supply) for each in spent)

    def _with_extras(self, way: Action) -> Action:
        visits = way.params.get("go_to") or way.params.get("at")
        try:
            return way.changed(cost=self._extras(self.preview(way))) if visits else way
        except RuleError as refusal:
            return way.changed(refusal=str(refusal))

    def _asking(self, action: Action, names: Sequence[str], seen: Preview | None = None) -> Action:
        """Ask the first of these choices that needs asking, and the rest under each answer."""
        for nth, choice in enumerate(map(self.rules.choices.get, names), 1):
            if not choice or action.choices or choice.key in action.params:
                continue
            asked = is_asked(self.scope, choice, action.name)
            tried = self._answers(action, choice, seen) if asked else []
            if len(tried) > 1:
                every = [each for _, each in tried]
                ways = (self._asking(self._apart(w, p, every), names[nth:], p) for w, p in tried)
                question = choice.label or f"Which {choice.key.replace('_', ' ')}?"
                return action.changed(question=question, choices=tuple(ways))
        return action

    def _answers(
        self, action: Action, choice: Choice, seen: Preview | None
    ) -> list[tuple[Action, Preview]]:
        """Those that aren't refused. `seen` is the preview for the first, if it has been made."""
        tried: list[tuple[Action, Preview]] = []
        for nth, (value, label) in enumerate(answers_to(self.world, self.state, choice).items()):
            way = action.changed(label=label, params={**action.params, choice.key: value})
            try:
                tried.append((way, seen if seen and not nth else self.preview(way)))
            except RuleError:
                continue
            first_two = len(tried) == nth + 1 == 2 and choice.shown == "if it differs"
            if first_two and tried[0][1].same_as(tried[1][1], self.rules):
                return []
        return tried

    def _apart(self, way: Action, seen: Preview, every: Sequence[Preview]) -> Action:
        """An answer's cost is what sets it apart from the others."""
        odds = [
            text for n, text in seen.chances.items() if any(p.chances.get(n) != text for p in every)
        ]
        gains = [
            text for text in seen.conditions() if any(text not in p.conditions() for p in every)
        ]
        differs = len({each.supplies(self.rules) for each in every}) > 1
        price = [seen.supplies(self.rules) or "free"] if differs else []
        cost = ", ".join([*price, *odds, *gains])
        return way.changed(cost=cost, risk="", direction=None, needs="nothing")
