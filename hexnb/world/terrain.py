"""What a terrain word means in play."""

from typing import Literal, NamedTuple

from hexnb.world import stock
from hexnb.world.records import TerrainRow

UNPAINTED = "unpainted"
"""The terrain of a hex that came with a key but no map."""


class Terrain(NamedTuple):
    """The defaults describe a terrain that the GM has yet to class."""

    name: str
    like: str = ""
    """The stock terrain whose tables and glyph it borrows, if any."""
    going: Literal["clear", "moderate", "hard", "water"] = "moderate"
    event_modifier: int = -1
    difficult: bool = True
    height: float = 0
    sight: int = 0
    supply: bool = True
    colour: str = "#d8cfe0"
    glyph: str = "unknown"
    classed: bool = False
    seen_as: str = ""
    """What players are told that it is, in place of its name."""


# What a terrain that gives only its four-watch class means under three-watch.
_BY_CLASS = {"clear": (0, False), "moderate": (-1, True), "hard": (-2, True), "water": (0, False)}


def resolve(name: str, own: TerrainRow | None) -> Terrain:
    """A terrain's stock values, if it has any, under the world's own row for it."""
    like = stock.terrain_called(own.like if own and own.like else name) or ""
    terrain = Terrain(name, like)
    if own and own.going and not like:
        modifier, difficult = _BY_CLASS[own.going]
        terrain = terrain._replace(event_modifier=modifier, difficult=difficult)
    for row in filter(None, (stock.terrains().get(like), own)):
        given = row.model_dump(exclude_none=True, exclude={"terrain", "like", "extra"})
        terrain = terrain._replace(**given, classed=terrain.classed or "going" in given)
    return terrain
