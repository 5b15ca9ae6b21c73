"""What the party believes, which while it is astray is not what is so."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from hexnb.for_players.snapshots import Facts
from hexnb.grid import Cell, disk, distance
from hexnb.persistent import Map
from hexnb.rules import State
from hexnb.rules.events import BearingsFound, HexesHidden, PartyPlaced, WentAstray
from hexnb.rules.state import Chart


@dataclass(frozen=True)
class Belief:
    chart: Chart
    veered: int | None = None
    """The id of the fact at which the party went astray, if it still is."""

    def placed(self, facts: Facts) -> Facts:
        """What happened while the party knew where it was. Where the rest did is a secret."""
        if self.veered is None:
            return facts
        return facts[: bisect_left(facts, self.veered, key=attrgetter("id"))]


def belief_of(bearings: Facts, state: State) -> Belief:
    if not state.astray:
        return Belief(state.chart)
    veered = len(bearings)
    for at in reversed(range(len(bearings))):
        if isinstance(bearings[at].event, BearingsFound | PartyPlaced):
            break
        if isinstance(bearings[at].event, WentAstray):
            veered = at
    chart = state.astray.chart
    for fact in bearings[veered:]:
        if isinstance(fact.event, HexesHidden):
            chart = _without_area(chart, fact.cell, fact.event.cells)
    return Belief(chart, bearings[veered].id)


def _without_area(chart: Chart, centre: Cell, cells: Sequence[Cell]) -> Chart:
    """Hiding land spares the hex that the party is really in, which would stand out."""
    area = set(disk(centre, max(distance(centre, cell) for cell in cells)))
    return replace(
        chart,
        seen=chart.seen.removing(area),
        crossed=chart.crossed.removing(area),
        known=Map({id: seen for id, seen in chart.known.items() if seen.cell not in area}),
    )
