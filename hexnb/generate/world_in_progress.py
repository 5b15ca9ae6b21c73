"""A world while it is being stocked."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import h3
import numpy as np

from hexnb.generate.hex_array import Field, HexArray, Mask
from hexnb.generate.land import Landform
from hexnb.generate.reach import beyond_reach
from hexnb.generate.roads import Country
from hexnb.generate.tables import TextRow
from hexnb.generate.text_generator import TextGenerator
from hexnb.world import Settings

_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_HEX_MILES = Settings().hex_miles


@dataclass
class WorldInProgress:
    patch: HexArray
    land: Landform
    country: Country
    writer: TextGenerator
    rng: np.random.Generator
    names: dict[int, str] = field(default_factory=dict)
    """Of the settlements and overt sites."""
    features: dict[int, list[TextRow]] = field(default_factory=lambda: defaultdict(list))
    scenes: dict[int, str] = field(default_factory=dict)
    """The first sentence of a settlement's key."""
    keys: dict[int, str] = field(default_factory=dict)
    """Those that are already written. The rest are made from their hexes' features."""
    people: list[TextRow] = field(default_factory=list)
    spots: dict[int, str] = field(default_factory=dict)
    """Where in its hex a clue says that the next one lies."""
    denizens: dict[int, str] = field(default_factory=dict)
    """An encounter, as written, with those who come from a major site or a faction."""
    sites: list[int] = field(default_factory=list)
    rumors: list[TextRow] = field(default_factory=list)
    _facts: dict[int, TextRow] = field(default_factory=dict)
    _ways: dict[tuple[int, int], str] = field(default_factory=dict)

    @property
    def start(self) -> int:
        return self.country.settlements[0]

    @cached_property
    def beyond_reach(self) -> Field:
        """Whatever a rumor or a clue leads to belongs where this is 0, or parties starve for it."""
        return beyond_reach(self.patch, self.land, self.country)

    def label(self, spot: int) -> str:
        return self.patch.labels[spot]

    def route(self, spots: Iterable[int]) -> str:
        return self.patch.grid.numbers.join(map(self.label, spots))

    def ground(self, spot: int) -> tuple[str, ...]:
        return (self.land.terrain[spot],)

    def chance(self) -> Field:
        return self.rng.random(self.patch.size)

    def vacant(self) -> Mask:
        """The dry hexes that hold nothing yet."""
        free = ~self.land.water
        free[list(self.features)] = False
        return free

    def way(self, start: int, end: int) -> str:
        """`18 miles north and 6 miles north-east`, which players can count out to the hex."""
        grid, (dq, dr) = self.patch.grid, self.patch.axial_between(start, end)
        if (dq, dr) not in self._ways:
            line = h3.grid_path_cells(grid.parse(self.label(start)), grid.parse(self.label(end)))
            legs = Counter(grid.heading(*step) for step in itertools.pairwise(line))
            self._ways[dq, dr] = " and ".join(
                f"{steps * _HEX_MILES:g} miles {'-'.join(_COMPASS[letter] for letter in heading)}"
                for heading, steps in legs.most_common()
            )
        return self._ways[dq, dr]

    def facts(self, spot: int) -> dict[str, str]:
        """What any row may say of its hex: the nearest `{town}`, and `{where}` it is from there."""
        if spot not in self._facts:
            home = self.start if self.land.water[spot] else self.country.way_home(spot)[-1]
            town = self.names[home]
            where = f"at {town}" if spot == home else f"{self.way(home, spot)} of {town}"
            self._facts[spot] = {"town": town, "where": where}
        return dict(self._facts[spot])

    def add_rumor(self, text: str, spot: int, truth: str = "true", **more: str) -> None:
        self.rumors.append({"text": text, "truth": truth, "hex": self.label(spot), **more})
