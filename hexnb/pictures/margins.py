"""Which of a lattice's hexes are the map, and which are its margin, title, legend or frame."""

import numpy as np
from PIL import Image
from scipy.sparse import coo_array, csgraph
from scipy.spatial import KDTree

from hexnb.pictures.geometry import Array, depth, inner_points, neighbours, points, sample, some
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.lines import LINE

_NO_LINE, _CLEAN_LINE = 0.25, 0.7
_SAME_COLOUR = 14
_SMALLEST_ISLAND = 3
_SAMPLE = 500


def on_map(image: Image.Image, lattice: Lattice, hexes: Array, strengths: Array) -> Array:
    """A mask of `hexes`, given the strength of the line on each one's six sides, or NaN."""
    inside = depth(points(lattice, hexes), image.size) / lattice.spacing
    shown, cut = inside > -0.15, inside < 0.4
    pixels = sample(np.asarray(image), points(lattice, hexes[:, None] + inner_points(0.8, 4)))
    colours = np.median(pixels, axis=1)
    plain = (np.abs(pixels - colours[:, None]).max(axis=2) > 2 * _SAME_COLOUR).mean(axis=1) < 0.03
    around = neighbours(hexes)
    visible, drawn = np.isfinite(strengths).sum(axis=1), (strengths >= LINE).sum(axis=1)
    outlined = (drawn >= 3) & (drawn > 0.6 * visible)

    # The margin's colours are those of bare hexes at the picture's edge, and of any inner margin.
    bare = shown & (~outlined | cut & plain)
    outer = _common(colours, bare & (inside < 1))
    beside = _beside(bare & outer, around) & (strengths < _NO_LINE)
    like_margin = outer | _common(colours, bare & ~outer & (beside.sum(axis=1) >= 2))

    # Hexes of those colours are on the map only if they are drawn as clearly as the rest.
    alike = np.linalg.norm(colours[around] - colours[:, None], axis=2) < _SAME_COLOUR
    clear = strengths[alike & outlined[:, None] & (strengths >= LINE)]
    weak = strengths < (0.7 * np.median(clear) if len(clear) else LINE)
    margin = like_margin & (cut | (weak.sum(axis=1) >= visible / 3))
    # A bay in the map's edge has most of its sides drawn, but lies open to the margin.
    margin |= like_margin & plain & (weak & _beside(margin, around)).any(axis=1)

    # Art or lettering may hide a hex's sides. Its colour or its neighbours then speak for it.
    certain = outlined & ~cut & ~margin
    support = _matches(colours, certain)
    kept = certain | ~cut & ~margin & (support > 0)
    # A notch in the map's edge has the same sides as a hex that is cut, but not the map's colours.
    kept |= shown & outlined & ~margin & (support > _matches(colours, shown & cut))
    kept |= ~cut & ~margin & (_beside(kept, around).sum(axis=1) >= 4)
    # A gap inside the map is filled, unless the margin shows through it between clean sides.
    gaps = _groups(~kept, around)
    shore = _beside(kept, around)
    clean = (
        np.bincount(gaps, (shore & (strengths < _CLEAN_LINE)).sum(axis=1))
        <= np.bincount(gaps, shore.sum(axis=1)) / 8
    )
    hole = margin & clean[gaps] & (support < min(certain.sum(), _SAMPLE) / 10)
    kept |= ~np.isin(gaps, gaps[cut]) & ~hole
    islands = _groups(kept, around)
    return np.asarray(kept & (np.bincount(islands, certain)[islands] >= _SMALLEST_ISLAND))


def _beside(mask: Array, around: Array) -> Array:
    """For each hex and side, whether the neighbour there is in the mask."""
    return np.asarray(mask[around] & (around >= 0))


def _matches(colours: Array, mask: Array) -> Array:
    """For each hex, how many in the mask have its colour, of a few hundred at most."""
    tree = KDTree(some(colours[mask], _SAMPLE))
    return np.asarray(tree.query_ball_point(colours, _SAME_COLOUR, return_length=True))


def _common(colours: Array, mask: Array) -> Array:
    """The hexes with a colour that many in the mask have."""
    many = _matches(colours, mask) >= max(3, min(mask.sum(), _SAMPLE) / 5)
    return _matches(colours, mask & many) > 0


def _groups(mask: Array, around: Array) -> Array:
    """A number for each hex, shared by those in the mask that are connected."""
    first, side = np.nonzero(mask[:, None] & _beside(mask, around))
    links = coo_array((np.ones(len(first)), (first, around[first, side])), (len(mask), len(mask)))
    return np.asarray(csgraph.connected_components(links, directed=False)[1])
