"""What the party believes, which while it is astray is not what is so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexnb.grid import Cell, disk, distance
from hexnb.persistent import Map
from hexnb.rules import Fact, State
from hexnb.rules.events import (
    BearingsFound,
    EncounterCorrected,
    EncounterEnded,
    Event,
    ExpeditionEnded,
    ExpeditionStarted,
    FeatureFound,
    FeatureHidden,
    FeatureVisited,
    HexesHidden,
    PartyMoved,
    PartyPlaced,
    WentAstray,
)
from hexnb.rules.state import Chart

STORY: tuple[type[Event], ...] = (
    *(PartyMoved, PartyPlaced, WentAstray, BearingsFound, HexesHidden),
    *(FeatureFound, FeatureVisited, FeatureHidden, EncounterEnded, EncounterCorrected),
    *(ExpeditionStarted, ExpeditionEnded),
)


@dataclass(frozen=True)
class Belief:
    chart: Chart
    placed: Sequence[Fact[Event]]
    """What happened while the party knew where it was."""
    adrift: Sequence[Fact[Event]]
    """What has happened since it went astray. Where it happened is a secret."""


def belief_of(facts: Sequence[Fact[Event]], state: State) -> Belief:
    story = [fact for fact in facts if type(fact.event) in STORY]
    if not state.astray:
        return Belief(state.chart, story, ())
    veered = len(story)
    for at in reversed(range(len(story))):
        if isinstance(story[at].event, BearingsFound | PartyPlaced):
            break
        if isinstance(story[at].event, WentAstray):
            veered = at
    chart = state.astray.chart
    for fact in story[veered:]:
        if isinstance(fact.event, HexesHidden):
            chart = _without_area(chart, fact.cell, fact.event.cells)
    return Belief(chart, story[:veered], story[veered:])


def _without_area(chart: Chart, centre: Cell, cells: Sequence[Cell]) -> Chart:
    """Hiding land spares the hex that the party is really in, which would stand out."""
    area = set(disk(centre, max(distance(centre, cell) for cell in cells)))
    return replace(
        chart,
        seen=chart.seen.removing(area),
        crossed=chart.crossed.removing(area),
        known=Map({id: seen for id, seen in chart.known.items() if seen.cell not in area}),
    )
