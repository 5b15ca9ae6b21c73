"""What a terrain word means in play."""

from typing import Literal, NamedTuple

from hexnb.formulas import as_word
from hexnb.world import stock
from hexnb.world.records import TerrainRow
from hexnb.world.rows import Rows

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
    columns: tuple[tuple[str, str], ...] = ()
    """Any other columns of the procedure's and the world's rows for it, such as a cost."""


# What a terrain that gives only its class takes for its other columns.
_TYPICAL = {"clear": "plains", "moderate": "forest", "hard": "swamp", "water": "water"}


def resolve_terrain(name: str, own: TerrainRow | None, usual: Rows[TerrainRow]) -> Terrain:
    """A terrain's values under the procedure, if it has any, beneath the world's own row for it."""
    rows = [row for row in (usual.get(name), own) if row]
    like = stock.terrain_called(next((r.like for r in rows[::-1] if r.like), name)) or ""
    if own and own.like:
        rows = [own]
    rows[:0] = filter(None, [usual.get(like)])
    terrain = Terrain(name, like)
    typical = usual[_TYPICAL[next((r.going for r in rows[::-1] if r.going), terrain.going)]]
    columns = {} if like else dict(typical.extra)
    if not like:
        terrain = terrain._replace(**typical.model_dump(include={"event_modifier", "difficult"}))
    for row in rows:
        given = row.model_dump(exclude_none=True, exclude={"terrain", "like", "extra"})
        terrain = terrain._replace(**given, classed=terrain.classed or "going" in given)
        columns |= row.extra
    return terrain._replace(columns=tuple({as_word(k): v for k, v in columns.items()}.items()))
