"""A threat that depends on dice."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

_MOST_VALUES = 400


@dataclass(frozen=True)
class Threat:
    """`a + b` is the total of two that don't depend on each other."""

    mean: float
    variance: float
    chances: tuple[tuple[float, float], ...] = field(repr=False)
    """Each value in order, with its chance. Past a few hundred, neighbours are merged."""

    @classmethod
    def of(cls, value: float) -> "Threat":
        return cls(value, 0.0, ((value, 1.0),))

    @classmethod
    def from_chances(cls, chances: Iterable[tuple[float, float]]) -> "Threat":
        return cls.one_of((chance, cls.of(value)) for value, chance in chances)

    @classmethod
    def one_of(cls, cases: Iterable[tuple[float, "Threat"]]) -> "Threat":
        """One of these, by their weights."""
        listed = list(cases)
        if len(listed) < 2:
            return listed[0][1] if listed else NO_THREAT
        total = math.fsum(weight for weight, _ in listed)
        mean = math.fsum(weight * each.mean for weight, each in listed) / total
        spread = math.fsum(w * (each.variance + (each.mean - mean) ** 2) for w, each in listed)
        chances = ((v, weight / total * p) for weight, each in listed for v, p in each.chances)
        return cls(mean, spread / total, _merged(chances))

    def __add__(self, other: "Threat") -> "Threat":
        if not (self.mean and other.mean):
            return self if self.mean else other
        sums = ((a + b, p * q) for a, p in self.chances for b, q in other.chances)
        return Threat(self.mean + other.mean, self.variance + other.variance, _merged(sums))


NO_THREAT = Threat.of(0.0)


def _merged(chances: Iterable[tuple[float, float]]) -> tuple[tuple[float, float], ...]:
    found: dict[float, float] = defaultdict(float)
    for value, chance in chances:
        found[value] += chance
    ordered = sorted(pair for pair in found.items() if pair[1])
    if len(ordered) <= _MOST_VALUES:
        return tuple(ordered)
    size, merged = math.ceil(len(ordered) / _MOST_VALUES), []
    for first in range(0, len(ordered), size):
        group = ordered[first : first + size]
        chance = sum(p for _, p in group)
        merged.append((sum(v * p for v, p in group) / chance, chance))
    return tuple(merged)
