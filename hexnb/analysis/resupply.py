"""When a trip's supplies are topped up, and by how much. Play and the odds both ask here."""

from collections.abc import Mapping, Sequence

from hexnb.grid import Cell
from hexnb.rules import Position
from hexnb.rules.engine import Scope, Situation, Surroundings


def at_haven(land: Surroundings, now: Situation) -> bool:
    return Scope(land, now).haven() is not None


def passes_haven(land: Surroundings, now: Situation, entered: Sequence[Cell]) -> bool:
    """Whether a watch that entered these hexes went through a known haven and out again."""
    passed = filter(land.features_at, entered[:-1])
    return any(at_haven(land, now._replace(position=Position(cell))) for cell in passed)


def shortfalls(supplies: Mapping[str, int], levels: Mapping[str, int]) -> dict[str, int]:
    """How far each supply is below its level."""
    lacking = {name: level - supplies.get(name, 0) for name, level in levels.items()}
    return {name: amount for name, amount in lacking.items() if amount > 0}
