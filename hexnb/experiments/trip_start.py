"""The starting point of a trip that is forecast."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

import pandas as pd

from hexnb.analysis import Odds, Policy, RouteLike, forecast
from hexnb.analysis.atlas import atlas
from hexnb.analysis.plan import trial_turn
from hexnb.campaign import Campaign
from hexnb.campaign.procedures import procedure_from
from hexnb.commands import perform
from hexnb.errors import PlaceError, RuleError, WorldError
from hexnb.experiments.procedures import ProcedureLike, same_procedure
from hexnb.grid import Cell
from hexnb.rules import Entry, Position, State
from hexnb.rules.engine import Traveller, obstacle
from hexnb.world import Ruleset, World

SEED = 1
"""A world is tried with fixed dice, so that its first day's weather is the same each time."""
_NEAR = 8
_NOT_POLICY = {"route", "start", "new_party"}


def as_campaign(source: Campaign | World, rules: ProcedureLike | None) -> Campaign:
    if isinstance(source, World):
        return Campaign.create(None, source, rules, SEED)
    if not isinstance(source, Campaign):
        raise WorldError(f"Give a campaign or a world, not {type(source).__name__}.")
    if rules is None or rules == source.rules.name:
        return source
    if not same_procedure(procedure_from(rules), source.world.procedure):
        raise RuleError(f"That campaign is under {source.rules.name}. Give its world instead.")
    return source


class TripStart(NamedTuple):
    """All that a trip needs of a campaign, in a form that can go to another process."""

    seed: int
    world: World
    state: State
    beginning: Entry | None
    """The campaign's first entry, if nothing has been played. It is run again with new settings."""

    @classmethod
    def of(cls, game: Campaign) -> Self:
        with game.journal.reading() as now:
            played = game.journal.undoable("play")
            beginning = None if played else game.journal.entries("play")[0]
        return cls(game.seed, now.prep.world, now.state, beginning)

    def rules_world_state(
        self, start: str | int | None = None, *, new_party: bool = False
    ) -> tuple[Ruleset, World, State]:
        """With `new_party`, the state is that of a new campaign in this world."""
        if not isinstance(new_party, bool):
            raise RuleError(f"“new_party” is True or False, not {new_party!r}.")
        state, first = self.state, self.beginning
        if first or new_party:
            params, rolls = (first.params, first.rolls) if first else ({}, {})
            perform(turn := trial_turn(self.world, State()), "begin", params, self.seed, rolls)
            state = turn.state
        if start is not None:
            chart = replace(state.chart, position=Position(self.world.cell(start)))
            state = replace(state, chart=chart)
        return self.world.ruleset, self.world, state

    def forecast(
        self,
        route: RouteLike,
        start: str | int | None = None,
        *,
        new_party: bool = False,
        **policy: Any,
    ) -> Odds:
        return forecast(*self.rules_world_state(start, new_party=new_party), route, **policy)

    def atlas(
        self, start: str | int | None = None, *, new_party: bool = False, **options: Any
    ) -> pd.DataFrame:
        return atlas(*self.rules_world_state(start, new_party=new_party), **options)

    def check_policy(self, trip: Mapping[str, Any]) -> None:
        policy = {name: value for name, value in trip.items() if name not in _NOT_POLICY}
        Policy.of(self.world, self.state, policy)

    def fitting(self, trip: Mapping[str, Any]) -> dict[str, Any]:
        """A trip's keywords, less any choice or answer that these rules lack."""
        return {name: value for name, value in trip.items() if self._takes(name, value)}

    def _takes(self, name: str, value: Any) -> bool:
        try:
            self.check_policy({name: value})
        except RuleError as error:
            # A waypoint that is gone must be reported, since without it the trip is another.
            return isinstance(error, PlaceError)
        return True


def repeatable_route(route: RouteLike) -> RouteLike:
    """A route is read once for each variant, so it can't stay an iterator."""
    return list(route) if isinstance(route, Iterable) and not isinstance(route, str) else route


def default_destination(game: Campaign) -> str | None:
    """Where to plot a trip to. A far major location with no road is preferred."""
    world, state = game.world, game.state
    traveller = Traveller.of(state)
    reached: dict[Cell, None] = {state.cell: None}
    for _ in range(_NEAR):
        steps = [(a, b) for a in reached for b in world.grid.neighbours(a) if b not in reached]
        reached |= {b: None for a, b in steps if not obstacle(world, traveller, a, b)}
    away = list(reached)[:0:-1]
    majors = [cell for cell in away if any(f.tier == "major" for f in world.features_at(cell))]
    wild = [cell for cell in majors if not world.links(cell, "road")]
    return world.grid.label((wild or majors or away)[0]) if away else None
