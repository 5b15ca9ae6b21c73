"""A generated world is tiled with regions, and a new one is laid over them."""

import random
from contextlib import suppress

import pytest

import hexnb
from hexnb.grid import disk
from hexnb.world import SHEETS

WORLD = hexnb.generate_world(12, 10, seed=1)
CENTRES = {WORLD.grid.label(region.centre) for region in WORLD.own.regions}
FREE = sorted(set(WORLD.hexes.index) - CENTRES)


def regions(world):
    return {cell: world.region_at(cell).name for cell in world.own.hexes}


@pytest.mark.parametrize("centre", FREE[::20])
def test_a_region_takes_its_hexes_from_its_neighbours_and_gives_them_back(centre):
    game = hexnb.Campaign.create(None, WORLD, seed=1)
    game.place_region("Moor", centre)
    taken = {cell: "Moor" for cell in disk(WORLD.cell(centre), 2) if cell in WORLD}
    assert regions(game.world) == regions(WORLD) | taken
    game.remove_region("Moor")
    assert game.world == WORLD


def test_two_regions_cannot_share_a_centre():
    game = hexnb.Campaign.create(None, WORLD, seed=1)
    with pytest.raises(hexnb.RuleError, match="already has its centre"):
        game.place_region("Moor", min(CENTRES & set(WORLD.hexes.index)))


def test_the_world_stays_sound_however_regions_are_placed_moved_and_removed():
    game, chance = hexnb.Campaign.create(None, WORLD, seed=1), random.Random(1)
    for n in range(40):
        name, centre = chance.choice(list(game.world.own.regions)).name, chance.choice(FREE)
        with suppress(hexnb.RuleError):
            if n % 3 == 0:
                game.place_region(f"Moor {n}", centre)
            elif n % 3 == 1:
                game.update_region(name, name=f"Fen {n}", centre=centre)
            else:
                game.remove_region(name)
        if n % 4 == 3:
            frames = {sheet: getattr(game.world, sheet) for sheet in SHEETS}
            assert regions(hexnb.World.from_frames(**frames)) == regions(game.world)
