"""The features in its hex that the party can go to."""

from hexnb.errors import RuleError
from hexnb.rules.state import State
from hexnb.world import Feature, World


def has_clue(state: State, feature: Feature) -> bool:
    """Whether the GM has granted its clue, or the party has come on what unlocks it."""
    key = feature.unlocked_by
    unlocked = key in state.chart.visited or key in state.rumors
    return feature.id in state.clues or (unlocked and feature.id not in state.veiled)


def reachable_here(world: World, state: State) -> list[Feature]:
    """The features of this hex that the party knows, or has a clue to."""
    return [
        feature
        for feature in world.features_at(state.cell)
        if state.chart.knows(feature) or has_clue(state, feature) or state.in_plain_sight(feature)
    ]


def feature_here(world: World, state: State, name: str) -> Feature:
    feature = world.feature(name, near=state.cell)
    if feature.hex != state.cell:
        where = world.grid.label(feature.hex)
        raise RuleError(f"{feature.name} is in {where}. Travel there first.")
    return feature


def destination(world: World, state: State, name: str) -> Feature:
    feature = feature_here(world, state, name)
    if feature not in reachable_here(world, state):
        fix = "Grant the clue" if feature.visibility == "secret" else "Search for it"
        raise RuleError(f"The party doesn't know of {feature.name}. {fix}, or reveal it.")
    return feature
