"""M17: where a night on the way costs nothing, which depends on what the party has found."""

from dataclasses import replace

from hexnb.analysis.plan import Plan, trial_turn
from hexnb.rules import Position, State, discovery
from hexnb.rules.knowledge import sighting_of

Found = frozenset[str]
"""Features come upon during the trip, in hexes where a haven is hidden."""


def _there(plan: Plan, position: Position, leg: int, found: Found) -> State:
    state = plan.state
    known = state.chart.known
    for id in found:
        known = known.insert(id, sighting_of(state, plan.world.own.features[id]))
    unmoved = leg == 0 and position == state.position
    chart = replace(state.chart, position=position, known=known)
    state = replace(state, chart=chart, site=state.site if unmoved else None)
    if not any(feature.haven for feature in plan.world.features_at(position.cell)):
        return state
    turn = trial_turn(plan.rules, plan.world, state)
    discovery.spot(turn, [position.cell], "")
    return turn.state


def sheltered(plan: Plan, position: Position, leg: int, found: Found) -> bool:
    return bool(discovery.haven_here(plan.world, _there(plan, position, leg, found)))


def after_location(plan: Plan, position: Position, leg: int, found: Found) -> Found:
    """B6: a location event finds the first hidden feature, which matters if a haven is to come."""
    if not any(feature.haven for feature in plan.world.features_at(position.cell)):
        return found
    hidden = discovery.hidden_here(plan.world, _there(plan, position, leg, found))
    return found | {hidden[0].id} if any(feature.haven for feature in hidden) else found
