"""New campaign, on a picture of the map."""

import base64
import io
import math
import re

import numpy as np
import pytest
from PIL import Image

import hexnb
from hexnb.drawing.geometry import plane_of
from hexnb.grid import Grid
from hexnb.pictures.pixels import moved, to_picture
from hexnb.ui import kit
from hexnb.ui.map.view import to_leaflet
from hexnb.widgets.launcher.new_campaign import NewCampaign
from hexnb.widgets.uploads import Upload
from tests.console.driving import click, fill, text
from tests.console.test_new_campaign import upload
from tests.editing.test_pictures import EXAMPLES, LAND, TRUTH
from tests.formats.test_pictures import DRAWN, MAP, assert_placed, key_of
from tests.pictures.drawn_maps import drawn_map, saved


class Form:
    def __init__(self, folder):
        self.notice, self.games = kit.Notice(), []
        self.form = NewCampaign(folder, self.notice, self.games.append)
        self.root = kit.column(self.form.widget, self.notice)

    def point(self, *hexes):
        for hex in hexes:
            self.form._map.click(self.form._world.grid.parse(hex))

    def begin(self):
        click(self.root, "Begin the campaign")
        return self.games[0]


@pytest.fixture
def new(tmp_path):
    yield (made := Form(tmp_path))
    made.form.close()
    for game in made.games:
        game.close()


def test_a_picture_and_its_key_need_only_a_start(new):
    upload(new.root, map_png=MAP, key_csv=key_of(DRAWN, Grid()).encode())
    assert "where the party starts" in text(new.root)
    new.point(LAND)
    game = new.begin()
    assert_placed(game.world, DRAWN, Grid())
    assert (game.hex, game.world.players_picture) == (LAND, None)
    assert (game.world.config.name, game.path.name) == ("Map", "map.hexnb")


def test_terrain_edges_and_sharing_outlast_new_numbers(new):
    upload(new.root, map_png=MAP)
    assert "centres" not in text(new.root)
    fill(new.root, "Players get", True)
    click(new.root, "Terrain")
    for hex, terrain in EXAMPLES.items():
        click(new.root, terrain)
        new.point(hex)
    click(new.root, "Edges")
    new.form._map.stroke([Grid().parse(hex) for hex in ("0101", "0102")])
    new.point("0102")
    click(new.root, "Start")
    new.point(LAND)
    click(new.root, "Grid")
    for name, hex, printed in (("First", "0201", "B1"), ("Second", "1107", "K7")):
        new.point(hex)
        fill(new.root, name, printed)
    click(new.root, "Use these numbers")
    game, lettered = new.begin(), Grid(numbering="AR")
    world = game.world
    assert game.hex == lettered.spell(*Grid().read(LAND))
    expected = {lettered.spell(*Grid().read(hex)): name for hex, name in TRUTH.items()}
    del expected["A1"]
    assert world.hexes.terrain.to_dict() == expected
    assert world.players_picture == world.picture


def test_numbers_that_fit_no_grid_lose_nothing(new):
    upload(new.root, map_png=MAP)
    for name, hex, printed in (("First", "0101", "0101"), ("Second", "1101", "B7")):
        new.point(hex)
        fill(new.root, name, printed)
    click(new.root, "Use these numbers")
    assert "not hex numbers of one kind" in text(new.root)
    assert_placed(new.begin().world, DRAWN, Grid())


def test_a_grid_is_laid_on_a_picture_with_none(new):
    upload(new.root, map_png=saved(Image.new("RGB", (400, 300), "tan")))
    assert "No hex grid shows" in text(new.root)
    new.form._picture._form["across"].value = "6"
    click(new.root, "Lay a grid")
    assert new.begin().world.hexes.index[-1].startswith("06")


def test_clicks_are_taken_to_the_pixel_where_no_grid_shows(new):
    upload(new.root, map_png=saved(Image.new("RGB", DRAWN.image.size, "tan")))
    picture = new.form._world.picture
    to_map = np.linalg.inv(to_picture(plane_of(picture.grid), picture.lattice))
    for name, at in (("First", (1, 1)), ("Second", (10, 8))):
        place = to_leaflet(moved(to_map, DRAWN.centres[at]).tolist())
        new.form._map.leaflet._interaction_callbacks(type="click", coordinates=place)
        fill(new.root, name, Grid().spell(*at))
    click(new.root, "Use these numbers")
    assert math.dist(new.begin().world.picture.centre("0507"), DRAWN.centres[5, 7]) < 2


def test_a_picture_that_is_too_big_is_refused_at_its_first_piece():
    box, answers = Upload(), []
    box.send = answers.append
    start = saved(Image.new("1", (12_000, 12_000)))[:200]
    box._receive(None, {"upload": "1", "name": "map.png", "first": True, "last": False}, [start])
    assert "12,000 × 12,000" in answers[0]["refusal"]


def test_the_page_of_a_pdf_is_picked(new):
    blank = Image.new("RGB", (200, 200), "white")
    blank.save(book := io.BytesIO(), "PDF", save_all=True, append_images=[DRAWN.image], quality=95)
    upload(new.root, book_pdf=book.getvalue())
    fill(new.root, "The map is on page", 2)
    assert len(new.begin().world.hexes) == len(TRUTH)


def test_a_broken_picture_leaves_no_world_to_begin(new):
    upload(new.root, map_png=MAP)
    upload(new.root, map_png=MAP[:900])
    assert "map.png is damaged" in text(new.root)
    with pytest.raises(AssertionError, match="Nothing says"):
        new.begin()


def test_the_grid_of_an_exported_world_can_be_moved(new, tmp_path):
    (tmp_path / "map.png").write_bytes(MAP)
    hexnb.write_world(hexnb.read_world(tmp_path / "map.png"), tmp_path / "vale.xlsx")
    upload(new.root, vale_xlsx=(tmp_path / "vale.xlsx").read_bytes())
    click(new.root, "Grid")
    new.point("0303")
    fill(new.root, "First", "0302")
    click(new.root, "Use these numbers")
    assert math.dist(new.begin().world.picture.centre("0302"), DRAWN.centres[3, 3]) < 2


def test_an_exported_world_shows_that_its_picture_is_shared(new, tmp_path):
    (tmp_path / "map.png").write_bytes(MAP)
    game = hexnb.Campaign.create(None, hexnb.read_world(tmp_path / "map.png"))
    game.set_picture(tmp_path / "map.png", players=True)
    upload(new.root, vale_xlsx=game.export_world(tmp_path / "vale.xlsx").read_bytes())
    fill(new.root, "Players get", False)
    world = new.begin().world
    assert (world.picture.image, world.players_picture) == (MAP, None)


def close_ups(new):
    return re.findall("<figcaption>(.*?)<", new.form._picture.close_ups.html)


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize(("first", "numbering"), [(0, "CCRR"), (1, "RRCC"), (1, "AR")])
def test_the_close_ups_settle_the_printed_numbers(new, orientation, first, numbering):
    printed = Grid(orientation, numbering=numbering)
    drawn = drawn_map(grid=printed, first=first)
    upload(new.root, map_png=saved(drawn.image))
    assert "counted from the top left" in text(new.root)
    spots = [new.form._world.picture.centre(hex) for hex in close_ups(new)]
    numbers = [
        printed.spell(*min(drawn.centres, key=lambda at: math.dist(drawn.centres[at], spot)))
        for spot in spots
    ]
    click(new.root, "Correct the numbers")
    for name, number in zip(("First", "Second", "Third"), numbers, strict=True):
        fill(new.root, name, number)
    click(new.root, "Use these numbers")
    assert not re.search("isn't sure|counted from", text(new.root))
    picture = new.begin().world.picture
    for at, centre in drawn.centres.items():
        assert math.dist(picture.centre(printed.spell(*at)), centre) < 3


def test_a_close_up_shows_its_own_hex_and_only_under_grid(new):
    upload(new.root, map_png=MAP)
    click(new.root, "Correct the numbers")
    new.point(LAND)
    assert close_ups(new) == ["First"]
    data = re.search('base64,([^"]*)', new.form._picture.close_ups.html)[1]
    shown = Image.open(io.BytesIO(base64.b64decode(data)))
    x, y = DRAWN.centres[Grid().read(LAND)]
    reach = 1.1 * DRAWN.spacing / math.sqrt(3)
    around = DRAWN.image.resize((12, 12), box=(x - reach, y - reach, x + reach, y + reach))
    assert np.abs(np.asarray(shown.resize((12, 12)), int) - np.asarray(around)).mean() < 5
    click(new.root, "Start")
    assert close_ups(new) == []


def test_a_key_for_another_map_is_questioned(new):
    upload(new.root, map_png=MAP, key_csv=key_of(drawn_map(seed=5), Grid()).encode())
    assert "Is this the right key?" in text(new.root)
