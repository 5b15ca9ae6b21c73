"""Generated maps look like maps."""

import itertools
from collections import Counter

import numpy as np
import pytest

import hexnb
from hexnb.generate.coasts import COASTS
from hexnb.generate.hex_array import HexArray
from hexnb.generate.land import CLIMATES, river_courses, shape_land
from hexnb.grid import Grid

LAYOUTS = list(itertools.product(("flat", "pointy"), ("even", "odd")))


@pytest.fixture(scope="module", params=range(6))
def world(request):
    return hexnb.generate_world(40, 30, seed=request.param)


def terrain(world, cell):
    return world.hex(cell).terrain


@pytest.mark.parametrize(("orientation", "parity"), LAYOUTS)
def test_the_arrays_agree_with_the_grid(orientation, parity):
    grid = Grid(orientation, parity)
    patch = HexArray(grid, 23, 21)
    cells = [grid.parse(label) for label in patch.labels]
    centres, tile = patch.tiles
    for spot, cell in enumerate(cells):
        on_map = set(grid.neighbours(cell)) & set(cells)
        assert {cells[near] for near in patch.around[spot]} - {cell} == on_map
        assert patch.edge[spot] == (len(on_map) < 6)
        assert grid.at_axial(*centres[tile[spot]].tolist()) == grid.tile_centre(cell)


@pytest.mark.parametrize(("coast", "climate"), list(itertools.product(COASTS, CLIMATES)))
def test_rivers_fall_at_every_step_to_water_the_edge_or_another_river(coast, climate):
    patch = HexArray(Grid(), 36, 28)
    land = shape_land(patch, np.random.default_rng(len(coast + climate)), coast, climate)
    rivers = river_courses(land)
    assert rivers
    carried_on = {spot for river in rivers for spot in river[:-1]}
    for river in rivers:
        assert (np.diff(land.level[river]) < 0).all()
        assert not land.water[river[1:-1]].any()
        assert land.water[river[-1]] or patch.edge[river[-1]] or river[-1] in carried_on


def test_no_river_climbs_into_higher_terrain(world):
    rank = Counter(mountains=2, hills=1)
    start = world.cell(world.config.start)
    for river in (path for path in world.own.paths if path.kind == "river"):
        dry = [cell for cell in river.hexes if terrain(world, cell) != "water" and cell != start]
        heights = [rank[terrain(world, cell)] for cell in dry]
        assert heights == sorted(heights, reverse=True)


def test_terrain_lies_in_stretches_and_hills_skirt_the_mountains(world):
    pairs = Counter(
        (terrain(world, cell), terrain(world, near))
        for cell in world.own.hexes
        for near in world.grid.neighbours(cell)
        if near in world
    )
    assert sum(n for (a, b), n in pairs.items() if a == b) > 0.55 * pairs.total()
    foot = Counter({b: n for (a, b), n in pairs.items() if a == "mountains" != b})
    assert foot["hills"] > 0.7 * foot.total()
    assert {"mountains", "hills", "forest", "swamp", "farmland", "city"} <= set(world.terrain_names)


def test_roads_join_every_settlement_over_easy_dry_ground(world):
    reached, frontier = set(), [world.cell(world.config.start)]
    while frontier:
        reached.add(cell := frontier.pop())
        frontier += set(world.links(cell, "road")) - reached
    havens = {feature.hex for feature in world.own.features if feature.haven}
    assert len(havens) >= 8
    assert havens <= reached

    def hard_share(cells):
        going = Counter(world.terrain_at(cell).going for cell in cells)
        return going["hard"] / (going.total() - going["water"])

    assert "water" not in {terrain(world, cell) for cell in reached}
    assert hard_share(reached) < hard_share(world.own.hexes) * 0.6


def test_climate_and_coast_can_be_chosen():
    def hexes(**options):
        return hexnb.generate_world(30, 24, seed=3, **options).hexes["terrain"]

    assert (hexes(climate="arid") == "desert").mean() > 0.1
    assert (hexes(climate="Tropical") == "jungle").mean() > 0.1
    assert not hexes(climate="temperate").isin(["desert", "jungle"]).any()
    assert (hexes(coast="inland") == "water").mean() < 0.04
    assert set(hexes(coast="island")[["0101", "0124", "3001", "3024"]]) == {"water"}
