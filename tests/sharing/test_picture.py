"""Players get the seen hexes of their picture, and nothing else of any picture."""

import base64
import io
import json
import math
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps
from PIL.ExifTags import Base

import hexnb
from hexnb.drawing.geometry import Box, plane_of
from hexnb.drawing.player_scene import player_scene
from hexnb.errors import StorageError, WouldRevealError
from hexnb.exports.page import page
from hexnb.for_players.picture_cutting import Cutter
from hexnb.grid import Grid
from hexnb.sharing.publishing import Share
from hexnb.world.images import digest_of
from tests.map_pictures import colour_of, encoded, give_picture, lattice_for, near, painted
from tests.pictures.drawn_maps import drawn_map
from tests.players.games import go_astray, step
from tests.worlds import make_game

FILES = [
    ("PNG", {}),
    ("WEBP", {"lossless": True, "method": 0}),
    *(("JPEG", {"subsampling": n}) for n in (0, 1, 2)),
]
OPPOSITE_TURN = {6: 8, 8: 6}


@pytest.fixture
def game():
    game = make_game()
    lattice = lattice_for(game.world.grid)
    give_picture(game, encoded(painted(game.world, lattice)), lattice, "gm", "players")
    return game


def published(game):
    share = Share(game.journal, "/no/such/players", remote="https://github.com/gm/players")
    return share.files(game.player_view())


def colour_for_players(game, label):
    backdrop, cell = player_scene(game.player_view()).picture, game.world.locate(label)
    box = Box.around([plane_of(game.world.grid).point(cell)]).grown(10)
    return backdrop.draw(box, (5, 5), "black").getpixel((2, 2))


def unseen_pixels(game, lattice, size):
    """Those with any corner outside the seen hexes."""
    grid = game.world.grid
    hexes = [grid.at_axial(q, r) for q in range(-14, 24) for r in range(-14, 24)]
    x, y = np.meshgrid(np.arange(size[0] + 1), np.arange(size[1] + 1))
    to_axial = np.linalg.inv([[lattice.qx, lattice.rx], [lattice.qy, lattice.ry]])
    q, r = np.tensordot(to_axial, [x - lattice.x, y - lattice.y], 1)
    seen = np.zeros(x.shape, bool)
    for a, b in (grid.axial(cell) for cell in hexes if cell in game.state.chart.seen):
        dq, dr = q - a, r - b
        seen |= np.maximum.reduce([abs(2 * dq + dr), abs(dq + 2 * dr), abs(dq - dr)]) <= 1
    return ~(seen[1:, 1:] & seen[:-1, 1:] & seen[1:, :-1] & seen[:-1, :-1])


def stored(pixels, kind, turn, note):
    """A file that shows these pixels once it is turned upright."""
    image = Image.fromarray(pixels)
    image.getexif()[Base.Orientation] = OPPOSITE_TURN.get(turn, turn)
    exif = Image.Exif()
    exif.update({Base.Orientation: turn, Base.ImageDescription: note})
    return encoded(ImageOps.exif_transpose(image), kind[0], exif=exif, **kind[1])


@mock.patch("hexnb.for_players.seen_picture._MOST_SHARP_HEXES", 0)  # A quarter of the pixels.
@settings(max_examples=20)
@given(
    orientation=st.sampled_from(["flat", "pointy"]),
    kind=st.sampled_from(FILES),
    turn=st.integers(1, 8),
    shape=st.tuples(st.floats(5, 45), st.floats(0.8, 1.3), st.floats(-4, 4)),
    revealed=st.sampled_from(["0505", "0404", "0101", "0808"]),
    hidden=st.sampled_from(["0504", "0606", "0909"]),
    seed=st.integers(0, 999),
)
def test_no_unseen_pixel_changes_a_published_byte(
    orientation, kind, turn, shape, revealed, hidden, seed
):
    game = make_game(settings={"orientation": orientation})
    game.reveal_hex(revealed, radius=1)
    game.reveal_hex(hidden)
    game.hide_hex(hidden)
    lattice, chance = lattice_for(game.world.grid, *shape), np.random.default_rng(seed)
    width, height = size = painted(game.world, lattice).size
    one, other = chance.integers(0, 256, (2, height, width, 3), np.uint8)
    other = np.where(unseen_pixels(game, lattice, size)[..., None], other, one)
    got = []
    for pixels, note in ((one, "One"), (other, "The other")):
        give_picture(game, stored(pixels, kind, turn, note), lattice, "gm", "players")
        assert game.player_view().known.map.picture
        got.append(published(game))
    assert got[0] == got[1]


@pytest.mark.parametrize(
    ("grid", "spacing", "seed"),
    [(Grid(), 70, 0), (Grid("pointy", "odd"), 63.3, 1), (Grid(parity="odd"), 104, 2)],
)
def test_nothing_inside_unseen_hexes_changes_what_is_published_when_the_grid_is_found(
    tmp_path, grid, spacing, seed
):
    drawn, chance = drawn_map(7, 6, grid, spacing=spacing, seed=seed), np.random.default_rng(seed)
    pen, got = ImageDraw.Draw(scribbled := drawn.image.copy()), []
    for centre in drawn.centres.values():
        if math.dist(centre, drawn.centres[2, 2]) > 1.5 * spacing:
            corners = centre + np.array(grid.corners) * 0.7 * spacing / math.sqrt(3)
            pen.polygon(corners.ravel().tolist(), tuple(chance.integers(0, 256, 3).tolist()))
    for name, image in (("one", drawn.image), ("other", scribbled)):
        image.save(path := tmp_path / f"{name}.png")
        game = hexnb.Campaign.create(None, hexnb.read_world(path), seed=1, start="0202")
        game.tune(settings={"name": "The Vale"})
        game.set_picture(path, players=True)
        assert game.player_view().known.map.picture
        export = game.export_map(tmp_path / f"{name}.svg", players=True)
        view = hexnb.PlayerView(game.player_view().known)  # Without the campaign's random id.
        got.append((view.to_json(), page(view), export.read_bytes()))
    assert got[0] == got[1]


def test_hexes_at_the_edge_of_the_seen_land_have_their_numbers_drawn(game):
    assert ">0504</text>" in page(game.player_view())
    game.reveal_hex("0504", radius=1)
    assert ">0504</text>" not in page(game.player_view())


def test_nothing_published_depends_on_the_size_of_the_picture_or_on_the_gms(game):
    before, lattice = published(game), game.world.picture.lattice
    larger = ImageOps.expand(painted(game.world, lattice), (0, 0, 300, 200), "red")
    give_picture(game, encoded(larger), lattice, "players")
    give_picture(game, encoded(ImageOps.invert(larger)), lattice_for(game.world.grid, 20), "gm")
    assert published(game) == before
    everything = b"".join(before.values())
    assert b"secret-name" not in everything
    assert digest_of(game.world.players_picture.image).encode() not in everything


@pytest.mark.parametrize("kind", FILES[::4], ids=["PNG", "JPEG"])
def test_each_seen_hex_shows_its_own_part_of_the_picture(kind):
    game = make_game(settings={"orientation": "pointy", "parity": "odd"})
    lattice = lattice_for(game.world.grid, 45, stretch=1.2, degrees=2)
    file = encoded(painted(game.world, lattice), kind[0], **kind[1])
    give_picture(game, file, lattice, "players")
    for label in game.player_view().hexes.index:
        printed = colour_of(game.world.grid, game.world.locate(label))
        assert near(colour_for_players(game, label), printed, 16)
    assert colour_for_players(game, "0707") == (0, 0, 0)


def test_players_get_no_picture_unless_given_one_nor_without_the_map(game, tmp_path):
    assert "image/webp" in page(game.player_view())
    assert "image/jpeg" in game.export_map(tmp_path / "map.svg", players=True).read_text("utf-8")
    game.share_map(False)
    assert b"webp" not in game.player_view().to_json() + page(game.player_view()).encode()
    plain = make_game()
    before = plain.player_view()
    give_picture(plain, game.world.picture.image, game.world.picture.lattice, "gm", reveal=False)
    assert plain.player_view() == before


def test_the_picture_holds_still_while_astray_and_loses_what_is_hidden_again(game):
    before = game.player_view().known.map.picture
    game.reveal_hex("0707", radius=1)
    assert game.player_view().known.map.picture != before
    game.hide_hex("0707", radius=1)
    assert game.player_view().known.map.picture == before
    game = make_game("forest")
    lattice = lattice_for(game.world.grid)
    give_picture(game, encoded(painted(game.world, lattice)), lattice, "players")
    go_astray(game)
    for _ in range(3):
        step(game, "N", navigation=1)
    assert game.astray
    assert game.player_view().known.map.picture == before


def test_a_seen_hex_beyond_the_picture_is_in_the_usual_art(game):
    game.grow_map("east", 2)
    game.reveal_hex("1005", radius=1)
    view = game.player_view()
    assert "1105" in view.known.map.picture.beyond
    assert ">1105</text>" in page(view)
    assert ">0505</text>" not in page(view)


def test_the_page_follows_a_picture_that_is_taken_away(game):
    page(game.player_view())
    game.undo_edit()
    assert ">0505</text>" in page(game.player_view())


def test_giving_replacing_and_moving_the_picture_are_asked_about(game, tmp_path):
    picture = game.world.players_picture
    game.publish(tmp_path)
    assert game.newly_revealed(tmp_path) == []
    for file, lattice, words in (
        (encoded(Image.new("RGB", (600, 600), "red")), picture.lattice, "A new picture"),
        (picture.image, picture.lattice._replace(x=picture.lattice.x + 20), "grid moved"),
    ):
        with pytest.raises(WouldRevealError, match=words):
            give_picture(game, file, lattice, "players", reveal=False)
        give_picture(game, file, lattice, "players")
        assert "The map's picture, in 7 hexes" in game.newly_revealed(tmp_path)[0]
        with pytest.raises(WouldRevealError, match=words):
            game.undo_edit(reveal=False)
        game.undo_edit()
    game.undo_edit(reveal=False)
    with pytest.raises(WouldRevealError, match="The map's picture"):
        game.redo_edit(reveal=False)


def test_a_picture_that_comes_by_an_update_is_asked_about(game):
    with pytest.raises(WouldRevealError, match="The map's picture"):
        make_game().update_world(game.world, "file", reveal=False)


def test_a_watch_cuts_only_the_pieces_near_it(game):
    game.reveal_hex("0505", radius=3)
    pieces = game.player_view().known.map.picture.pieces
    with mock.patch.object(Cutter, "cut", autospec=True, side_effect=Cutter.cut) as cut:
        step(game, "N")
        game.player_view()
        assert not cut.called
        game.reveal_hex("0901")
        game.player_view()
        assert 0 < cut.call_count <= 4 < len(pieces)


def test_a_published_picture_opens_and_a_damaged_one_is_refused(game, tmp_path):
    game.publish(tmp_path)
    view = hexnb.PlayerView.open(tmp_path)
    assert view == game.player_view()
    piece = view.known.map.picture.pieces[0]
    assert set(Image.open(io.BytesIO(base64.b64decode(piece.webp))).info) <= {
        *("loop", "background", "timestamp", "duration")
    }
    broken = replace(view.known.map.picture, pieces=(replace(piece, webp="AAAA"),))
    known = replace(view.known, map=replace(view.known.map, picture=broken))
    backdrop = player_scene(hexnb.PlayerView(known)).picture
    with pytest.raises(StorageError, match="damaged"):
        backdrop.draw(backdrop.extent, (9, 9), "white")
    state = json.loads(view.to_json())
    state["map"]["picture"]["pieces"][0]["webp"] = '"/><script>'
    (tmp_path / "state.json").write_text(json.dumps(state), encoding="utf-8")
    with pytest.raises(StorageError, match="damaged"):
        hexnb.PlayerView.open(tmp_path)
