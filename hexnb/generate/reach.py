"""How far a party can go from a haven, and come back, on the food that it starts with."""

import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from hexnb.generate.hex_array import Field, HexArray
from hexnb.generate.land import Landform
from hexnb.generate.roads import Country
from hexnb.world import stock

_WATCHES = {"clear": 1.0, "moderate": 2.4, "hard": 4.5, "water": np.inf}
"""To enter a hex under the stock rules, counting the watches lost."""
_REACH = 7
"""Watches each way. A week's food lasts 24, which leaves some for the site and for bad luck."""
_HOPELESS = 6


def beyond_reach(patch: HexArray, land: Landform, country: Country) -> Field:
    """The watches by which each hex is too far from every settlement, up to a few."""
    by_terrain = {row.terrain: _WATCHES[str(row.going)] for row in stock.terrains()}
    codes, terrains = pd.factorize(land.terrain)
    watches = np.array([by_terrain[name] for name in terrains])[codes]
    watches[[spot for road in country.roads for spot in road]] = 1
    a, b = patch.pairs
    # There and back, a step is taken once in each direction.
    graph = patch.graph((watches[a] + watches[b]) / 2)
    away = csgraph.dijkstra(
        graph, False, country.settlements, limit=_REACH + _HOPELESS, min_only=True
    )
    return np.asarray(np.clip(away - _REACH, 0, _HOPELESS))
