"""The map and the story as players have them, which while the party is astray is not the truth."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from hexnb.grid import Cell, disk, distance
from hexnb.journal.fact_cache import Facts
from hexnb.persistent import Map
from hexnb.rules import State
from hexnb.rules.believed_hexes import belief_shown
from hexnb.rules.events import (
    BearingsFound,
    ExpeditionStarted,
    HexesHidden,
    MovedAstray,
    PartyPlaced,
    WentAstray,
)
from hexnb.rules.state import Belief, Chart
from hexnb.world import World


@dataclass(frozen=True)
class PlayersChart:
    chart: Chart
    veered: int | None = None
    """The id of the fact at which the party went astray, if it still is."""
    belief: Belief | None = None
    """None unless it is astray and players aren't told."""

    @property
    def held(self) -> bool:
        return self.veered is not None and not self.belief

    def count_placed(self, facts: Facts) -> int:
        """How many happened while the party knew where it was."""
        if self.veered is None:
            return len(facts)
        return bisect_left(facts, self.veered, key=attrgetter("id"))

    def told(self, true: Facts, believed: Facts) -> Facts:
        """The true facts up to the veer, and any believed ones since."""
        since = believed[self.count_placed(believed) :] if self.belief else ()
        return true[: self.count_placed(true)] + since

    def moves(self, true: Facts, believed: Facts) -> Facts:
        """As `told`. An expedition that began while astray began at the believed hex."""
        moves = list(self.told(true, believed))
        for at in range(self.count_placed(true) + 1, len(moves)):
            if isinstance(moves[at].event, ExpeditionStarted):
                last = moves[at - 1]
                cell = last.event.position.cell if type(last.event) is MovedAstray else last.cell
                moves[at] = replace(moves[at], cell=cell)
        return tuple(moves)


def players_chart(world: World, state: State, bearings: Facts) -> PlayersChart:
    if not state.astray:
        return PlayersChart(state.chart)
    veered = len(bearings)
    for at in reversed(range(len(bearings))):
        if isinstance(bearings[at].event, BearingsFound | PartyPlaced):
            break
        if isinstance(bearings[at].event, WentAstray):
            veered = at
    if belief := belief_shown(world, state):
        return PlayersChart(belief.chart, bearings[veered].id, belief)
    chart = state.astray.chart
    for fact in bearings[veered:]:
        if isinstance(fact.event, HexesHidden):
            chart = _without_area(chart, fact.cell, fact.event.cells)
    return PlayersChart(chart, bearings[veered].id)


def _without_area(chart: Chart, centre: Cell, cells: Sequence[Cell]) -> Chart:
    """Hiding land spares the hex that the party is really in, which would stand out."""
    area = set(disk(centre, max(distance(centre, cell) for cell in cells)))
    return replace(
        chart,
        seen=chart.seen.removing(area),
        crossed=chart.crossed.removing(area),
        known=Map({id: seen for id, seen in chart.known.items() if seen.cell not in area}),
    )
