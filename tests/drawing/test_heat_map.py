import base64
import io
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from defusedxml import ElementTree
from PIL import Image

import hexnb
from hexnb.drawing.geometry import plane_of
from hexnb.drawing.heat import Heat
from hexnb.drawing.heat_scale import NO_VALUE, HeatScale, column_title
from hexnb.drawing.palette import rgb
from hexnb.exports.heat_map import heat_map
from hexnb.exports.maps import world_scene
from hexnb.grid import Grid
from hexnb.ui.map import HexMap
from hexnb.ui.map.view import from_leaflet
from tests.worlds import make_game, make_world

GRID = Grid()
HUNGER = pd.Series({"0505": 0.0, "0506": 0.125, "0507": 0.5, "0508": None}, name="p_hungry")
# Viénot, Brettel and Mollon's projections of linear RGB: protanopia, then deuteranopia.
SIGHTS = [
    np.eye(3),
    [[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.004, -0.004, 1]],
    [[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]],
]


def seen(scale, sight):
    return (np.array([rgb(c) for c in scale.colours[:-1]]) / 255) ** 2.2 @ np.transpose(sight)


@pytest.mark.parametrize("sight", SIGHTS)
def test_colours_darken_away_from_zero_for_every_reader(sight):
    brightness = [0.2126, 0.7152, 0.0722]
    assert (np.diff(seen(HeatScale(0, 1), sight) @ brightness) < 0).all()
    both = seen(HeatScale(-1, 1, diverging=True), sight)
    below, above = both[16::-1], both[16:]
    assert (np.diff(below @ brightness) < 0).all()
    assert (np.diff(above @ brightness) < 0).all()
    assert (below[2:, 2] > below[2:, 0]).all()
    assert (above[2:, 2] < above[2:, 0]).all()


def test_the_scale_follows_the_values():
    assert Heat(HUNGER, GRID).scale == (0, 0.5, False, True)
    assert Heat(HUNGER - 0.4, GRID).scale == (-0.4, 0.4, True, True)
    assert Heat(HUNGER, GRID, diverging=True).scale[:2] == (-0.5, 0.5)
    assert Heat(HUNGER, GRID, limits=(0.1, 1)).scale[:3] == (0.1, 1, False)
    assert Heat(HUNGER * 1e-14 - 1e-15, GRID).scale[:3] == (0, 1, False)
    before, after = Heat(HUNGER, GRID, shared_with=HUNGER * 2), Heat(HUNGER * 2, GRID)
    assert before.scale == after.scale


def test_values_are_written_with_their_units():
    def readings(heat):
        return [heat.reading(GRID.parse(label)) for label in ("0506", "0508", "0101")]

    assert readings(Heat(HUNGER, GRID)) == ["0506: 12.5%", "0508: no value", "0101: no value"]
    assert readings(Heat(HUNGER - 0.25, GRID))[0] == "0506: −12.5%"
    miles = Heat((HUNGER * 10_000).rename("distance"), GRID, unit="miles")
    assert (miles.heading, readings(miles)[0]) == ("Distance (miles)", "0506: 1,250 miles")
    assert column_title("rations_95") == "Rations needed in 95% of trips"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (HUNGER.to_frame(), "Give one column"),
        (pd.Series({"0505": "swamp"}), "“swamp” isn't one"),
        (pd.Series({"wolves": 1}), "hexes as its index"),
        (pd.Series([1, 2], ["0505", 505]), "more than one value"),
        (pd.Series({"4040": 1}), "4040 is not on the map"),
    ],
)
def test_what_cant_be_drawn_is_refused(values, message):
    with pytest.raises(hexnb.HexnbError, match=message):
        make_game().heat_map(values)


@pytest.mark.parametrize("values", [HUNGER, HUNGER[:0], HUNGER > 0, HUNGER + np.inf])
def test_a_sheet_is_sound_svg_in_which_words_stay_text(values):
    title = '<script>"&'
    texts = list(ElementTree.fromstring(make_game().heat_map(values, title=title).svg()).itertext())
    assert title in texts
    assert "no value" in texts


def test_a_sheet_is_saved_and_replaces_nothing(tmp_path):
    drawn = make_game().heat_map(HUNGER)
    assert "<title>0506: 12.5%</title>" in drawn.save(tmp_path / "a.svg").read_text("utf-8")
    assert Image.open(drawn.save(tmp_path / "a.png")).format == "PNG"
    for name in ("a.svg", "a.hexnb"):
        with pytest.raises(hexnb.StorageError):
            drawn.save(tmp_path / name)


def layers(shown, pane):
    return [each for each in shown.leaflet.layers if each.pane == pane and len(each.url) > 99]


def colour_from_afar(shown, label):
    x, y = plane_of(GRID).point(GRID.parse(label))
    for layer in layers(shown, "heat"):
        (left, bottom), (right, top) = map(from_leaflet, layer.bounds)
        if left < x < right and top < y < bottom:
            image = Image.open(io.BytesIO(base64.b64decode(layer.url.partition(",")[2])))
            at = (x - left) / (right - left) * 258, (y - top) / (bottom - top) * 258
            return image.convert("RGBA").getpixel(tuple(map(int, at)))
    raise AssertionError(label)


def test_the_widget_draws_it_near_and_far_and_gives_a_clicked_value():
    world = make_world()
    shown, heat = HexMap(world_scene(world)), Heat(HUNGER, GRID)
    shown.centre_on(world.cell("0505"))
    shown.show_heat(heat)
    assert ">50%<" in unquote(layers(shown, "readings")[0].url)
    shown.click(world.cell("0506"))
    assert shown.controls.heat["reading"] == "0506: 12.5%"

    shown.leaflet.zoom = -2
    assert not layers(shown, "readings")
    assert colour_from_afar(shown, "0507") == (*rgb(heat.scale.colours[-2]), 255)
    assert colour_from_afar(shown, "0505") == (*rgb(heat.scale.colours[0]), 255)
    assert colour_from_afar(shown, "0508") == (*rgb(NO_VALUE), 255)
    assert colour_from_afar(shown, "1111")[3] == 0

    shown.show_heat(None)
    assert not layers(shown, "heat")
    assert not shown.controls.heat
    shown.close()


def test_a_large_map_is_a_small_sheet():
    world = make_world(size=(90, 90))
    assert len(heat_map(world, pd.Series(range(8100), world.hexes.index)).svg()) < 300_000
