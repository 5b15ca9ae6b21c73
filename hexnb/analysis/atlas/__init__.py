"""The odds of a trip to every hex, worked out together.

Trips share their first hexes, and round trips their last. `ways` finds those two trees. `graph`
runs the engine along them, once for each stretch. `passes` carries distributions out along the
first tree and values back along the second. `figures` turns those into a forecast's numbers.

Where that would be too much work, `forking_sampler` plays trips along the same ways, and
`sampled_figures` averages them.
"""

from hexnb.analysis.atlas.frame import atlas

__all__ = ["atlas"]
