"""Hexes that are added in a picture's margin get hexnb's art."""

import numpy as np
import pytest
from PIL import ImageOps

import hexnb
from hexnb.gm_map.whole_picture import backdrop_of
from hexnb.grid import Grid
from hexnb.world import Change, edit
from tests.pictures.drawn_maps import PAPER, drawn_map

GRID = Grid()
EAST = {GRID.spell(12, row) for row in range(1, 9)}


@pytest.fixture
def picture(tmp_path):
    ImageOps.expand(drawn_map().image, 60, PAPER).save(tmp_path / "map.png")
    return tmp_path / "map.png"


def begin(world):
    game = hexnb.Campaign.create(None, world, seed=1, start="1104")
    game.act("paint", hexes=list(world.hexes.index), terrain="plains", reveal=True)
    return game


def in_art(world):
    backdrop, cells = backdrop_of(world.picture), list(world.own.hexes)
    covered = [backdrop.covers(cell) for cell in cells]
    assert backdrop.covered(np.array(list(map(GRID.position, cells)))).tolist() == covered
    return {GRID.label(cell) for cell, shown in zip(cells, covered, strict=True) if not shown}


def test_grown_hexes_keep_their_art_through_sharing_and_export(picture, tmp_path):
    game = begin(hexnb.read_world(picture))
    game.act("grow_map", edge="east", reveal=True)
    assert in_art(game.world) == EAST
    game.set_picture(picture, players=True)
    assert in_art(game.world) == EAST
    game.reveal_hex("1204")
    assert "1204" in game.player_view().known.map.picture.beyond
    assert in_art(hexnb.read_world(game.export_world(tmp_path / "vale.xlsx"))) == EAST


def test_a_hex_that_the_picture_draws_keeps_the_picture(picture):
    game = begin(edit(hexnb.read_world(picture), [Change("hexes", "1108")])[0])
    game.act("paint", hexes=["1108", "1208"], terrain="hills", grow=True, reveal=True)
    assert in_art(game.world) == {"1208"}
    game.undo_edit()
    assert not game.world.picture.margin


def test_a_wider_picture_takes_over_the_grown_hexes(picture, tmp_path):
    game = begin(hexnb.read_world(picture))
    game.act("grow_map", edge="east", reveal=True)
    (wider := drawn_map(12)).image.save(tmp_path / "wider.png")
    centres = {GRID.spell(*at): wider.centres[at] for at in [(1, 1), (10, 8)]}
    game.set_picture(tmp_path / "wider.png", centres=centres)
    assert in_art(game.world) == set()
