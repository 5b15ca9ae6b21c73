"""Turns what a player proposed into one of the GM's ordinary actions, or says why it can't be."""

from collections.abc import Sequence
from typing import Any

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.grid.offset import Offset
from hexnb.markup import without_links
from hexnb.players.submissions.caller import MAX_ROUTE_HEXES, ActionProposal, RouteProposal
from hexnb.players.submissions.quartermaster import Purchase
from hexnb.rules.action import Action
from hexnb.rules.believed_hexes import belief_shown, players_cell, true_route
from hexnb.rules.engine.destinations import reachable_here
from hexnb.rules.engine.journeys import WHEN
from hexnb.rules.knowledge import as_known
from hexnb.rules.offers import Offers
from hexnb.rules.route_entries import FOLLOW_ACTION
from hexnb.rules.state import Prep, State
from hexnb.world.procedure_records import ActionRow


class ProposedActions(Offers):
    """`chosen` has the answer to every choice that needn't be asked."""

    def __init__(self, prep: Prep, state: State, chosen: dict[str, Any]) -> None:
        super().__init__(prep.world, state, chosen)
        self._prep = prep

    def action_for(self, sent: object) -> Action:
        """Raises `RuleError` if the rules refuse it."""
        match sent:
            case Purchase():
                params = sent.model_dump(include={"supply", "amount", "price", "currency"})
                return Action("buy_supplies", sent.summary, params)
            case RouteProposal():
                return self._route(sent)
            case ActionProposal(action=name) if name in self.rules.actions:
                action = self._action(self.rules.actions[name], sent)
                if action.refusal:
                    raise RuleError(action.refusal)
                return action
        raise RuleError("The rules no longer have that action.")

    def _action(self, row: ActionRow, sent: ActionProposal) -> Action:
        plain = Action(row.key, row.title, self.params(row))
        match row.kind:
            case "cross":
                return self._way(row, self.beginning(row), (), self._heading(sent.direction))
            case "travel":
                return self._straight_on(row, sent.direction, sent.hexes)
            case "fast travel":
                (goal,) = self._true_cells([self.world.grid.parse(sent.to or "")])
                if goal not in self.world:
                    raise RuleError(f"{sent.to} is off the map.")
                return self.journey_to(goal, row.key)
            case "resume":
                return self.priced(row, plain.changed(gm_rolls=(WHEN,)))
            case "search" | "visit" if sent.place:
                where = {"go_to" if row.kind == "search" else "at": self._feature(sent.place)}
                return self.priced(row, plain.changed(params={**plain.params, **where}))
            case "search":
                # What a search turns up is still the GM's to say.
                question, ways = self._focus(row, plain)
                return self.priced(
                    row, plain, question, [w for w in ways if "go_to" not in w.params]
                )
        return self.priced(row, plain)

    def _heading(self, direction: str) -> str:
        """Part-way across a hex, the way that the party believes it is going means going on."""
        grid, true = self.world.grid, self.state.position
        if not true.origin:
            if not direction:
                raise RuleError("The party isn't part-way across a hex, so it needs a direction.")
            return direction
        belief = belief_shown(self.world, self.state)
        believed = belief.chart.position if belief else true
        onward = believed.origin and grid.heading(believed.origin, believed.cell)
        return grid.heading(true.origin, true.cell) if direction in {"", onward} else direction

    def _straight_on(self, row: ActionRow, direction: str, hexes: int | None) -> Action:
        """With no number of hexes, as far as the watch and the land allow."""
        scope = self.beginning(row)
        if hexes:
            return self._way(row, scope, [direction] * hexes)
        furthest = self._way(row, scope, [direction])
        for length in range(2, MAX_ROUTE_HEXES):
            if furthest.refusal or (longer := self._way(row, scope, [direction] * length)).refusal:
                break
            furthest = longer
        return furthest

    def _feature(self, name: str) -> str:
        prep, state = self._prep, self.state
        for feature in reachable_here(self.world, state):
            seen = as_known(prep, state, state.chart, feature.id)
            if seen and without_links(seen.name) == name:
                return feature.id
        raise RuleError(f"The party knows of no “{name}” in the hex where it really is.")

    def _true_cells(self, cells: Sequence[Cell]) -> list[Cell]:
        world, state = self.world, self.state
        if state.astray and not belief_shown(world, state):
            # Their map is held at the last hex that they knew, so only the directions count.
            return list(map(Offset(state.cell, players_cell(world, state)).true_of, cells))
        return true_route(world, state, cells)

    def _route(self, sent: RouteProposal) -> Action:
        world, state, label = self.world, self.state, self.world.grid.label
        start, *ahead = map(world.grid.parse, sent.hexes)
        if start != players_cell(world, state):
            raise RuleError(f"The route begins in {sent.hexes[0]}, which the party has left.")
        cells = self._true_cells(ahead)
        if beyond := next((cell for cell in cells if cell not in world), None):
            raise RuleError(f"The route leaves the map at {label(beyond)}.")
        # A route that begins with the hex that the party came from turns back at once.
        listed = cells if cells[0] == state.position.origin else [state.cell, *cells]
        params = {"route": list(map(label, listed)), "choices": self.chosen}
        return Action(FOLLOW_ACTION, f"Route to {label(cells[-1])}", params, route=tuple(cells))
