"""The players' picture while the party is astray."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from hexnb.drawing.geometry import plane_of
from hexnb.drawing.seen_picture import square
from hexnb.world.picture_changes import numbers_change
from tests.map_pictures import colour_of, encoded, give_picture, lattice_for, near, painted
from tests.players.games import step
from tests.players.test_being_lost import forest

AROUND = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def give(game, image=None, *, unnumbered):
    lattice = lattice_for(game.world.grid, 20)
    give_picture(game, encoded(image or painted(game.world, lattice)), lattice, "players")
    if unnumbered:
        game.act("set_picture", changes=[numbers_change(game.world, printed=False)], told="")


def shows(game, hex, source):
    x, y = plane_of(grid := game.world.grid).point(grid.parse(hex))
    for piece in game.player_view().known.map.picture.pieces:
        if (box := square(piece.column, piece.row)).holds((x, y)):
            image = Image.open(io.BytesIO(base64.b64decode(piece.webp))).convert("RGB")
            at = [int(n * image.width / box.width) for n in (x - box.left, y - box.top)]
            return near(image.getpixel(tuple(at)), colour_of(grid, grid.parse(source)), 12)
    return False


def test_an_unnumbered_picture_has_the_land_seen_at_the_believed_hex():
    game = forest(at={"0404": "swamp"})
    give(game, unnumbered=True)
    step(game, "N", navigation=1, veer=1)
    assert not game.player_view().known.astray
    assert shows(game, "0503", "0403")
    assert shows(game, "0504", "0404")
    assert shows(game, "0505", "0505")
    game.give_bearings()
    assert shows(game, "0403", "0403")


def test_no_unseen_pixel_is_published():
    pictures = []
    for paper in ("white", "red"):
        game = forest()
        seen = {game.world.cell(h) for h in ("0505", "0404")}
        seen |= {other for cell in seen for other in game.world.grid.neighbours(cell)}
        lattice = lattice_for(game.world.grid, 20)
        image = painted(game.world, lattice)
        for cell in set(game.world.own.hexes) - seen:
            x, y = map(int, lattice.centre(*game.world.grid.axial(cell)))
            image.paste(paper, (x - 11, y - 11, x + 11, y + 11))
        give(game, image, unnumbered=True)
        step(game, "N", navigation=1, veer=1)
        pictures.append(game.player_view().known.map.picture)
    assert pictures[0] == pictures[1]


def test_a_picture_that_may_have_numbers_holds_the_map_and_the_gm_is_told():
    game = forest()
    give(game, unnumbered=False)
    before = game.player_view().known.map
    assert "may have hex numbers" in str(step(game, "N", navigation=1, veer=1))
    assert (game.player_view().known.astray, game.player_view().known.map) == (True, before)


def test_a_new_picture_during_a_spell_is_taken_to_have_numbers():
    game = forest()
    give(game, unnumbered=True)
    step(game, "N", navigation=1, veer=1)
    give(game, painted(game.world, lattice_for(game.world.grid, 20), paper="red"), unnumbered=False)
    assert (game.player_view().known.astray, game.player_view().hex) == (True, "0505")


def tiled(world, lattice):
    """Every hex looks the same: green, with a black outline and a dot."""
    image = Image.new("RGB", painted(world, lattice).size, "green")
    pen = ImageDraw.Draw(image)
    for cell in world.own.hexes:
        q, r = world.grid.axial(cell)
        around = [np.array(lattice.centre(q + dq, r + dr)) for dq, dr in AROUND]
        centre = np.array(lattice.centre(q, r))
        corners = [tuple((centre + around[n - 1] + around[n]) / 3) for n in range(6)]
        pen.line([*corners, corners[0]], "black", width=3)
        pen.circle(tuple(centre), 6, "white")
    return image


def pixels(game):
    pieces = game.player_view().known.map.picture.pieces
    images = (Image.open(io.BytesIO(base64.b64decode(piece.webp))) for piece in pieces)
    return [piece.column for piece in pieces], np.array([i.convert("RGBA") for i in images], int)


@pytest.mark.parametrize("veer", [1, 6])
def test_no_seam_shows_where_the_party_veered_on_a_picture_that_looks_the_same(veer):
    got = []
    for navigation in (1, 6):
        game = forest()
        lattice = lattice_for(game.world.grid, 60)
        give_picture(game, encoded(tiled(game.world, lattice)), lattice, "players")
        game.act("set_picture", changes=[numbers_change(game.world, printed=False)], told="")
        game.reveal_hex("0502")  # It is never seen together with the hexes that come to adjoin it.
        step(game, "N", navigation=navigation, veer=veer)
        assert game.astray == (navigation == 1)
        got.append(pixels(game))
    (squares, lost), (twin_squares, twin) = got
    assert squares == twin_squares
    assert (lost[..., 3] == twin[..., 3]).all()
    # Scaling and compression differ a little with where in the picture a hex lies.
    assert abs(lost - twin)[twin[..., 3] == 255, 1].max() < 100
