"""Which of a lattice's hexes are the map, and which are its margin, title, legend or frame."""

import numpy as np
from PIL import Image
from scipy.sparse import coo_array, csgraph
from scipy.spatial import KDTree

from hexnb.pictures.geometry import Array, depth, inner_points, neighbours, points, sample
from hexnb.pictures.lattice import Lattice

LINE = 0.45
"""The strength from which a side counts as drawn."""
_NO_LINE = 0.25
_SAME_COLOUR = 14
_SMALLEST_ISLAND = 3


def on_map(image: Image.Image, lattice: Lattice, hexes: Array, strengths: Array) -> Array:
    """A mask of `hexes`, given the strength of the line on each one's six sides, or NaN."""
    inside = depth(points(lattice, hexes), image.size) / lattice.spacing
    pixels = sample(np.asarray(image), points(lattice, hexes[:, None] + inner_points(0.8, 4)))
    colours = np.median(pixels, axis=1)
    plain = (np.abs(pixels - colours[:, None]).max(axis=2) > _SAME_COLOUR).mean(axis=1) < 0.04
    around = neighbours(hexes)
    visible = np.isfinite(strengths).sum(axis=1)
    drawn, missing = (strengths >= LINE).sum(axis=1), (strengths < _NO_LINE).sum(axis=1)
    outlined = (drawn >= 3) & (drawn > 0.6 * visible)

    # The margin's colours are those of bare hexes that reach the edge of the picture.
    cut = inside < 0.4
    bare = (drawn <= visible / 2) & (missing >= visible / 3) | cut & plain
    outside = _joined_to(bare & (inside < 1), bare, around)
    like_margin: Array = np.zeros(len(hexes), bool)
    if (shown := outside & (inside > -0.15)).any():
        like_margin = KDTree(colours[shown]).query(colours)[0] < _SAME_COLOUR

    # A bay in the map's edge has most of its sides drawn, but lies open to the margin.
    margin = outside | like_margin & ~outlined & (missing > 0)
    margin |= like_margin & ((strengths < _NO_LINE) & margin[around] & (around >= 0)).any(axis=1)
    kept = ~margin & (inside > -0.15) & (outlined | ~cut)
    groups = _groups(kept, around)
    return np.asarray(kept & (np.bincount(groups, outlined & kept)[groups] >= _SMALLEST_ISLAND))


def _groups(mask: Array, around: Array) -> Array:
    """A number for each hex, shared by those in the mask that are connected."""
    first, side = np.nonzero(mask[:, None] & mask[around] & (around >= 0))
    links = coo_array((np.ones(len(first)), (first, around[first, side])), (len(mask), len(mask)))
    return np.asarray(csgraph.connected_components(links, directed=False)[1])


def _joined_to(starts: Array, mask: Array, around: Array) -> Array:
    groups = _groups(mask, around)
    return np.isin(groups, groups[starts])
