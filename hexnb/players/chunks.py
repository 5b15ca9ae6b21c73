"""The known land by H3 chunk, which is how every map is drawn and sent."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from hexnb.grid import Cell, Grid, chunk_of
from hexnb.players.known import KnownMap, Land, Link


class KnownChunk(NamedTuple):
    land: dict[Cell, Land]
    links: tuple[Link, ...]
    """Those with either end here."""


def chunks_of(chart: KnownMap, grid: Grid) -> dict[Cell, KnownChunk]:
    cell = cache(grid.parse)
    land: dict[Cell, dict[Cell, Land]] = defaultdict(dict)
    links: dict[Cell, list[Link]] = defaultdict(list)
    for each in chart.land:
        land[chunk_of(cell(each.hex))][cell(each.hex)] = each
    for link in chart.links:
        for chunk in {chunk_of(cell(hex)) for hex in link.hexes}:
            links[chunk].append(link)
    return {chunk: KnownChunk(land[chunk], tuple(sorted(links[chunk]))) for chunk in land}
