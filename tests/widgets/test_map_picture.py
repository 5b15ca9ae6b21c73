import io
import re
from dataclasses import replace

import pytest
from PIL import Image

import hexnb
from hexnb.drawing import to_png
from hexnb.drawing.geometry import plane_of
from hexnb.drawing.palette import LIGHT, rgb
from hexnb.ui.map import HexMap
from tests.map_pictures import colour_of, encoded, give_picture, lattice_for, near, painted
from tests.widgets.test_map import pixel, scene_of, screen, sent, urls
from tests.worlds import make_game


def pictured_game(path=None, settings=None, features=(), **shape):
    sheets = {"features": features} if features else {}
    game = make_game(settings=settings, path=path, **sheets)
    lattice = lattice_for(game.world.grid, **shape)
    give_picture(game, encoded(painted(game.world, lattice)), lattice)
    return game


@pytest.fixture
def game(tmp_path):
    mill = {"hex": "0404", "name": "Old Mill", "tier": "major"}
    with pictured_game(tmp_path / "game.hexnb", features=[mill]) as game:
        yield game


@pytest.fixture
def view(game):
    console = game.console()
    yield console.map
    console.close()


def shown(view, label):
    return pixel(view, screen(view), view.scene.grid.parse(label))


def printed(view, label):
    return colour_of(view.scene.grid, view.scene.grid.parse(label))


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize(("radius", "zoom"), [(12, 0), (30, -0.5), (30, -2), (130, -0.5)])
def test_a_stretched_and_turned_picture_lies_under_its_hexes(orientation, radius, zoom):
    settings = {"orientation": orientation}
    game = pictured_game(settings=settings, radius=radius, stretch=1.3, degrees=3)
    view = HexMap(replace(scene_of(game), seen=None, party=None))
    view.centre_on(game.state.cell)
    view.leaflet.zoom = zoom
    drawn, grid = screen(view), game.world.grid
    cells = [c for c in game.world.own.hexes if view.view.box.holds(plane_of(grid).point(c))]
    assert len(cells) > 50
    assert all(near(pixel(view, drawn, c), colour_of(grid, c), 14) for c in cells)
    view.close()


def test_fog_lifts_from_the_picture_and_comes_back_on_undo(game, view):
    assert near(shown(view, "0504"), printed(view, "0504"))
    fogged = shown(view, "0807")
    assert not near(fogged, printed(view, "0807"), 15)
    game.reveal_hex("0807")
    assert near(shown(view, "0807"), printed(view, "0807"))
    game.undo()
    assert shown(view, "0807") == fogged


def test_a_move_sends_no_picture(game, view):
    pieces = sent(view, lambda: game.move("N"))
    assert pieces
    assert not any("base64" in url for url in pieces)


def test_names_and_roads_wait_for_the_switch_and_numbers_for_the_art(game, view):
    game.draw_path("road", ["0303", "0306"])
    assert "<text" not in "".join(urls(view))
    assert not urls(view, "ground")
    view.controls.look = "both"
    assert "Old Mill" in "".join(urls(view))
    assert not near(shown(view, "0304"), fogged_only(view, "0304"), 20)
    assert ">0303<" not in "".join(urls(view))
    view.controls.look = "art"
    assert ">0303<" in "".join(urls(view))
    assert "jpeg" not in "".join(urls(view))


def fogged_only(view, label):
    plain = HexMap(view.scene)
    colour = shown(plain, label)
    plain.close()
    return colour


@pytest.mark.parametrize("zoom", [0, -2])
def test_terrain_shows_as_a_tint_when_asked_for(game, view, zoom):
    view.leaflet.zoom = zoom
    before = shown(view, "0303")
    game.paint(["0303"], "water")
    assert shown(view, "0303") == before
    view.over_picture("terrain")
    water = shown(view, "0303")
    game.paint(["0303"], "desert")
    assert shown(view, "0303")[0] > water[0] + 15


@pytest.mark.parametrize("zoom", [0, -2])
def test_land_beyond_the_picture_is_in_the_usual_art(game, view, zoom):
    game.grow_map("east", 2, "water")
    view.leaflet.zoom = zoom
    on_picture = shown(view, "1105")
    view.controls.look = "art"
    assert near(shown(view, "1105"), on_picture, 2)


def test_it_follows_replacement_and_undo_in_another_notebook(game, view):
    lattice = game.world.picture.lattice
    with hexnb.Campaign.open(game.path) as other:
        give_picture(other, encoded(Image.new("RGB", (600, 600), "red")), lattice)
        game.console().catch_up()
        assert near(shown(view, "0504"), (255, 0, 0))
    game.undo_edit()
    assert near(shown(view, "0504"), printed(view, "0504"))
    game.undo_edit()
    assert "jpeg" not in "".join(urls(view))
    assert not view.controls.has_picture


def test_transparency_lies_on_light_paper_in_the_dark_theme(game, view):
    give_picture(game, encoded(Image.new("RGBA", (600, 600))), game.world.picture.lattice)
    view.controls.screen = {"width": 780, "height": 480, "dark": True}
    assert near(shown(view, "0504"), rgb(LIGHT.paper))


def test_a_picture_that_cannot_be_read_leaves_the_usual_art(game, view):
    with pytest.warns(UserWarning, match="drawn without it"):
        give_picture(game, b"no picture", game.world.picture.lattice)
    assert ">0303<" in "".join(urls(view))


def test_the_whole_picture_can_be_brought_into_view(view):
    view.show_whole()
    assert view.scene.picture.extent.within(view.view.box) == view.scene.picture.extent


def test_exports_show_the_picture_unless_told_not_to(game, tmp_path):
    scene = scene_of(game)
    png = to_png(scene, hex_pixels=60, title=False, legend=False, scale=False, fog=False)
    colours = [colour for n, colour in Image.open(io.BytesIO(png)).getcolors(10**6) if n > 200]
    for label in ("0101", "0909"):
        assert any(near(c, colour_of(scene.grid, scene.grid.parse(label))) for c in colours)
    for export, name in ((game.export_map, "map.svg"), (game.export_gazetteer, "key.html")):
        assert "image/jpeg" in export(tmp_path / name).read_text(encoding="utf-8")
        art = export(tmp_path / name, picture=False, overwrite=True).read_text(encoding="utf-8")
        assert "image/jpeg" not in art


def test_the_gms_exports_have_the_roads_and_names_that_the_picture_lacks(game, tmp_path):
    def exported():
        svg = game.export_map(tmp_path / "map.svg", overwrite=True).read_text(encoding="utf-8")
        book = game.export_gazetteer(tmp_path / "key.html", overwrite=True)
        return svg, book.read_text(encoding="utf-8").partition("</figure>")[0]

    before = exported()
    game.draw_road("0101", "0103")
    for old, new in zip(before, exported(), strict=True):
        assert ">Old Mill<" in new
        assert (">Road<" in old, ">Road<" in new) == (False, True)


def test_the_gazetteers_index_lists_namesakes_by_hex(game, tmp_path):
    for label in ("0101", "0102", "0909"):
        game.add_feature(label, "Old Mill")
    book = game.export_gazetteer(tmp_path / "key.html").read_text(encoding="utf-8")
    index = book.partition('<ul class="index">')[2]
    assert re.findall(r"#hex-(\d+)", index) == ["0101", "0102", "0404", "0909"]
