"""The known land by H3 chunk, which is how every map is drawn and sent."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from hexnb.grid import Cell, Grid, chunk_of
from hexnb.players.known import Land, Link
from hexnb.players.mapper_work import OwnMap


class KnownChunk(NamedTuple):
    land: dict[Cell, Land]
    links: tuple[Link, ...]
    """Those with either end here."""


def chunks_of(hexes: Iterable[Land], ways: Iterable[Link], grid: Grid) -> dict[Cell, KnownChunk]:
    cell = cache(grid.parse)
    land: dict[Cell, dict[Cell, Land]] = defaultdict(dict)
    links: dict[Cell, list[Link]] = defaultdict(list)
    for each in hexes:
        land[chunk_of(cell(each.hex))][cell(each.hex)] = each
    for link in ways:
        for chunk in {chunk_of(cell(hex)) for hex in link.hexes}:
            links[chunk].append(link)
    return {chunk: KnownChunk(land[chunk], tuple(sorted(links[chunk]))) for chunk in land}


@lru_cache(2)
def own_chunks(own: OwnMap) -> dict[Cell, KnownChunk]:
    land = (Land(each.hex, each.terrain, painter=each.author) for each in own.painted)
    return chunks_of(land, (), own.grid)
