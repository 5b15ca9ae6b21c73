"""The players' picture while the party is astray."""

import base64
import io

from PIL import Image

from hexnb.drawing.geometry import plane_of
from hexnb.drawing.seen_picture import square
from hexnb.world.picture_changes import numbers_change
from tests.map_pictures import colour_of, encoded, give_picture, lattice_for, near, painted
from tests.players.games import step
from tests.players.test_being_lost import forest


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
