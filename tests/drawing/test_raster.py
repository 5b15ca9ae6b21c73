import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

import hexnb
from hexnb.drawing import Party, Pin, art, raster, to_png
from hexnb.drawing.geometry import Box, plane_of
from hexnb.drawing.scene import PlayerSketch
from hexnb.exports.maps import world_scene
from hexnb.grid import CellSet, disk

BOX = Box(-400, -100, 400, 100)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def worst_difference(a, b, blur):
    """A blur forgives a shape that has moved by part of a pixel, but not one that is missing."""
    soft = (image.filter(ImageFilter.BoxBlur(blur)) for image in (a, b))
    return np.asarray(ImageChops.difference(*soft)).max()


def stamped_and_whole(scene, monkeypatch, **options):
    monkeypatch.setattr(raster, "_MOST_STAMPED", 100)
    stamped = to_png(scene, **options)
    monkeypatch.setattr(raster, "_MOST_STAMPED", 0)
    whole = to_png(scene, **options)
    assert stamped != whole
    return opened(stamped), opened(whole)


@pytest.fixture(scope="module")
def scene():
    scene = world_scene(hexnb.generate_world(9, 7, seed=3))
    trail = [scene.grid.cell(column, 3) for column in (2, 3, 4)]
    party = Party(trail[-1], heading="NE", carry=0.5, trail=trail, sight=1)
    seen = CellSet().adding(disk(party.cell, 2))
    pins = [*scene.pins, Pin(trail[0], "note", "Bad water"), Pin(trail[1], "rumor")]
    points = [plane_of(scene.grid).point(scene.grid.cell(*at)) for at in [(6, 2), (7, 5), (8, 4)]]
    sketches = [
        PlayerSketch(style, line, "Ann", trail, Box.around(line))
        for style, line in [("road", points), ("camp", points[:1])]
    ]
    scene = replace(scene, pins=pins, sketches=sketches)
    return replace(scene, party=party, seen=seen, crossed=CellSet().adding(trail))


@pytest.mark.parametrize("options", [{"hex_pixels": 70}, {"hex_pixels": 19, "dark": True}], ids=str)
def test_stamps_give_the_picture_that_resvg_does(scene, monkeypatch, options):
    if "dark" in options:
        party = scene.party
        scene = replace(scene, party=party._replace(origin=party.trail[1], progress=1, cost=3))
    stamped, whole = stamped_and_whole(scene, monkeypatch, **options)
    assert stamped.size == whole.size
    assert worst_difference(stamped, whole, 5) < 36


def test_a_palette_keeps_the_colours_of_the_legend_and_the_party(scene, monkeypatch):
    monkeypatch.setattr(raster, "_MOST_STAMPED", 100)
    full = opened(to_png(scene, hex_pixels=70))
    monkeypatch.setattr(raster, "_MOST_IN_FULL_COLOUR", 0)
    few = opened(to_png(scene, hex_pixels=70))
    assert len(few.getcolors()) <= 256
    assert worst_difference(few, full, 2) < 16


@pytest.mark.parametrize("words", ["WWWWMMMM", "@@@@%%%%", "ШЩЖЮ шщжю", "Åjgy <&> Ǻ", "05.07"])
def test_no_text_is_cut_off_by_its_stamp(words):
    style = f'font-family="{art.SANS}" font-size="60" font-weight="bold" fill="#000"'
    body = art.text(words, (0, 0), style)
    stamped = opened(raster.stamped_png(body, BOX, (800, 200), "#fff"))
    paper = '<rect x="-400" y="-100" width="800" height="200" fill="#fff"/>'
    whole = opened(raster.svg_to_png(art.document(paper + body, BOX)))
    inks = [np.sum(255 - np.asarray(image, int)) for image in (stamped, whole)]
    assert inks[0] == pytest.approx(inks[1], rel=0.01)


def test_every_symbol_lies_within_its_reach():
    pen = 'fill="#000" stroke="#000" stroke-width="7"'
    body = art.group(pen, "".join(art.use(name, (0, 0)) for name in art._symbols()))
    drawn = raster.svg_to_png(art.document(body, Box(-100, -100, 100, 100)))
    painted = Image.open(io.BytesIO(drawn)).getbbox()
    assert max(abs(edge - 100) for edge in painted) <= art.SYMBOL_REACH
