"""The actions on offer now, each with its cost and risk, or its refusal."""

from typing import Any

from hexnb.errors import RuleError
from hexnb.rules.action import Action
from hexnb.rules.engine import journeys
from hexnb.rules.engine.destinations import reachable_here
from hexnb.rules.travel_offers import BY_COMPASS, TravelOffers
from hexnb.world.procedure_records import ActionRow
from hexnb.world.ruleset_checks import FIND


class Offers(TravelOffers):
    def all(self) -> list[Action]:
        found = [action for row in self.rules.actions for action in self._offers(row)]
        resume = self.state.journey and next((a for a in found if self._is(a, "resume")), None)
        if not (resume and resume.available):
            return found
        return [a if a is resume else self._ending_the_journey(a, resume) for a in found]

    def _is(self, action: Action, kind: str) -> bool:
        return self.rules.actions[action.name].kind == kind

    def _ending_the_journey(self, action: Action, resume: Action) -> Action:
        """Any other watch gives up a broken journey, so the GM is asked first."""
        if not action.available or self._is(action, "declare"):
            return action
        choices = resume, action.changed(label=f"End it: {action.label}")
        return action.changed(question="That would end the journey.", choices=choices)

    def _offers(self, row: ActionRow) -> list[Action]:
        if row.kind in BY_COMPASS:
            return self.moves(row)
        plain = Action(row.key, row.title, self.params(row))
        if row.kind == "fast travel":
            by_map = plain.changed(cost="whole days", needs="destination")
            try:
                journeys.check_start(self.beginning(row))
            except RuleError as refusal:
                return [by_map.changed(refusal=str(refusal))]
            return [by_map]
        if row.kind == "resume":
            if not (journey := self.state.journey):
                return []
            return [self.priced(row, plain.changed(route=journey.route, gm_rolls=(journeys.WHEN,)))]
        return [self.priced(row, plain, *self._focus(row, plain))]

    def _focus(self, row: ActionRow, plain: Action) -> tuple[str, list[Action]]:
        """For a search or a visit: the question of where, and its answers."""

        def way(label: str, **params: Any) -> Action:
            return Action(plain.name, label, {**plain.params, **params})

        if row.kind not in {"search", "visit"}:
            return "", []
        here = reachable_here(self.world, self.state)
        if row.kind == "visit":
            ways = [way(f"In {f.name}", at=f.id) for f in here if "at" in row.asks]
            return "Where do they spend the watch?", [*ways, way("Where they are")]
        ways = [way(f"Go to {f.name}", go_to=f.id) for f in here]
        if FIND not in row.asks:
            return "What do they explore?", [way("Discover a feature"), *ways]
        ways += [way(f"Find {f.name}", find=f.id) for f in self.scope.hidden()]
        chances = tuple(way(f"{n}-in-6", chance=n) for n in range(1, 6))
        ways.append(way("Roll to find").changed(question="At what chance?", choices=chances))
        return "What do they explore?", [*ways, way("Find nothing", find=False)]
