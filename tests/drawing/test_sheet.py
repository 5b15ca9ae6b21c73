import io
import itertools
import math
import subprocess
import sys
from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

import hexnb
from hexnb.drawing import Ground, Mark, Party, Pin, Scene, Tile, Zone, art, sheet, to_png, to_svg
from hexnb.drawing.geometry import plane_of
from hexnb.drawing.legend import scale_bar
from hexnb.drawing.pieces import party_point
from hexnb.drawing.places import name_of, name_top
from hexnb.grid import CellSet, Grid
from hexnb.world.checks import GLYPHS

GRID = Grid()
GRIDS = [Grid(*kind) for kind in itertools.product(("flat", "pointy"), ("even", "odd"))]
MEADOW = Ground("meadow", "#c3d892")
HERE, EAST = GRID.cell(2, 2), GRID.cell(3, 2)
BARE = {"title": False, "legend": False, "scale": False}


def patch(grid=GRID, side=3, tile=None):
    places = itertools.product(range(1, side + 1), repeat=2)
    return {grid.cell(*at): tile or Tile(MEADOW) for at in places}


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def picture(scene, **options):
    return Image.open(io.BytesIO(to_png(scene, **BARE | options))).convert("RGB")


def colour_at(scene, image, x, y):
    """At a point given in hex radii."""
    view = ElementTree.fromstring(to_svg(scene, **BARE)).get("viewBox")
    left, top, width, _ = map(float, view.split())
    zoom = image.width / width
    return image.getpixel(((x * 100 - left) * zoom, (y * 100 - top) * zoom))


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_each_hex_is_drawn_where_the_grid_puts_it(grid):
    colours = {cell: (20 * n, 250 - 20 * n, 99) for n, cell in enumerate(patch(grid))}
    scene = Scene(grid, {c: Tile(Ground("g", "#" + bytes(v).hex())) for c, v in colours.items()})
    image = picture(scene)
    for cell, colour in colours.items():
        x, y = grid.centre(cell)
        assert colour_at(scene, image, x, y) == colour
        assert colour_at(scene, image, x + 0.75, y) == colour
    tappable = ElementTree.fromstring(to_svg(scene)).findall(".//*[@data-hex]")
    assert sorted(e.get("data-hex") for e in tappable) == sorted(map(grid.label, colours))


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize("side", range(6))
def test_a_road_reaches_the_middle_of_the_side_that_it_crosses(grid, side):
    here = grid.cell(2, 2)
    there = grid.neighbours(here)[side]
    scene = Scene(grid, {here: Tile(MEADOW, roads=(there,)), there: Tile(MEADOW, roads=(here,))})
    (x, y), (a, b) = grid.centre(here), grid.centre(there)
    assert colour_at(scene, picture(scene, hex_pixels=200), (x + a) / 2, (y + b) / 2) == (
        246,
        231,
        193,
    )


def test_every_glyph_that_a_world_may_name_is_drawn():
    drawn = {glyph: art.glyph(glyph, 0, 0) for glyph in GLYPHS}
    assert [glyph for glyph, svg in drawn.items() if not svg] == ["none"]
    tiles = dict(zip(patch(side=4), (Tile(Ground(g, "tan", g)) for g in GLYPHS), strict=False))
    root = ElementTree.fromstring(to_svg(Scene(GRID, tiles)))
    ids = {f"#{element.get('id')}" for element in root.iter()}
    assert {use.get("href") for use in root.findall(".//{*}use")} <= ids


def test_unseen_seen_and_crossed_all_differ_unless_fog_is_off():
    one = CellSet().adding([HERE])
    scenes = [
        Scene(GRID, {HERE: Tile(MEADOW)}, seen, crossed)
        for seen, crossed in ((CellSet(), CellSet()), (one, CellSet()), (one, one))
    ]
    assert len({picture(scene).tobytes() for scene in scenes}) == 3
    assert len({picture(scene, fog=False).tobytes() for scene in scenes}) == 1
    assert all("0202" in texts(to_svg(scene, **BARE)) for scene in scenes)


def test_the_bytes_depend_on_what_is_in_the_scene_and_not_on_its_order():
    tiles = patch() | {HERE: Tile(Ground("lake", "blue", "water"), "Mere", zone=Zone("Fen"))}
    pins = [Pin(HERE, "note", "a"), Pin(EAST, "faction", "b"), Pin(EAST, "faction", "c")]
    forwards = Scene(GRID, tiles, pins=pins)
    backwards = Scene(GRID, dict(reversed(tiles.items())), pins=pins[::-1])
    assert to_svg(forwards) == to_svg(backwards)
    assert to_png(forwards) == to_png(backwards)


@given(st.text(max_size=30) | st.just('"><script>x</script>]]>&amp;\x00'))
def test_any_text_stays_text(words):
    tile = Tile(Ground(words, "tan", words), words, (Mark(words),), zone=Zone(words))
    tiles = {HERE: tile, EAST: tile._replace(marks=(), names_zone=True)}
    pins = [Pin(GRID.cell(5, 5), kind, words) for kind in ("note", "faction", "rumor")]
    root = ElementTree.fromstring(to_svg(Scene(GRID, tiles, pins=pins, title=words)))
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert tags <= {"svg", "defs", "g", "path", "circle", "rect", "use", "text"}


def test_a_colour_that_is_not_one_is_refused():
    with pytest.raises(hexnb.HexnbError, match="not a colour"):
        to_svg(Scene(GRID, {HERE: Tile(Ground("bog", '"><x'))}))


@pytest.mark.parametrize("grid", GRIDS[::2], ids=str)
@given(name=st.text("WMil é漢", min_size=1, max_size=80), tier=st.sampled_from(["major", "minor"]))
def test_names_in_neighbouring_hexes_never_meet(grid, name, tier):
    plane, tile = plane_of(grid), Tile(MEADOW, marks=(Mark(name, tier),))
    words, _ = name_of(plane, tile)
    boxes = [words.box(name_top(plane.point(cell), tile)) for cell in patch(grid)]
    assert not any(a.meets(b) for a, b in itertools.combinations(boxes, 2))


def test_a_long_name_is_wrapped_before_it_is_cut():
    def lines(name):
        return texts(to_svg(Scene(GRID, {HERE: Tile(MEADOW, name)}), **BARE))[1:]

    assert lines("The Beacon at Wether Fair") == ["The Beacon at", "Wether Fair"]
    assert lines("HAZELMINSTERS SPIRES") == ["HAZELMINSTERS", "SPIRES"]
    assert lines("The Beacon at Wether Fair and the long road to it and back")[-1].endswith("…")


@pytest.mark.parametrize("hex_pixels", [14, 30, 100])
def test_no_name_runs_off_the_sheet(hex_pixels):
    town = Tile(MEADOW, marks=(Mark("Great Wetherminster Market", "major"),))
    tiles = patch(side=12) | {GRID.cell(*at): town for at in ((1, 4), (12, 4), (6, 12))}
    pins = [Pin(GRID.cell(12, 4), "faction", "The Worshipful Company")]
    image = picture(Scene(GRID, tiles, pins=pins), hex_pixels=hex_pixels).convert("L")
    right, bottom = image.width - 1, image.height - 1
    edges = [(0, 0, 1, bottom), (right - 1, 0, right, bottom), (0, bottom - 1, right, bottom)]
    assert image.getextrema()[0] < 110
    assert min(image.crop(edge).getextrema()[0] for edge in edges) > 170


def test_pins_and_the_party_beyond_the_land_are_not_cropped():
    far, further = GRID.cell(20, 9), GRID.cell(-4, -6)
    scene = Scene(GRID, patch(), party=Party(further), pins=[Pin(far, "rumor")])
    view = ElementTree.fromstring(to_svg(scene)).get("viewBox")
    left, top, width, height = map(float, view.split())
    for x, y in map(plane_of(GRID).point, (far, further)):
        assert left + 100 < x < left + width - 100
        assert top + 100 < y < top + height - 100
    assert "2009" in texts(to_svg(scene))


def test_an_empty_scene_is_a_blank_sheet():
    assert texts(to_svg(Scene(GRID, {}, title="Vale"), scale=False)) == ["Vale"]
    assert picture(Scene(GRID, {})).getcolors()[0][1] == (244, 239, 226)


def test_the_legend_lists_only_what_is_on_the_map():
    scene = Scene(GRID, {HERE: Tile(MEADOW, roads=(EAST,))}, party=Party(HERE))
    assert texts(to_svg(scene, scale=False)) == ["0202", "Meadow", "Road", "The party"]


@pytest.mark.parametrize(
    ("miles", "words"), [(6, "12 miles"), (0.5, "1 mile"), (2500, "5,000 miles")]
)
def test_the_scale_is_a_whole_number_of_hexes(miles, words):
    length, said = scale_bar(Scene(GRID, {}, hex_miles=miles), 450)
    assert (length, said) == (pytest.approx(200 * math.sqrt(3)), words)


@pytest.mark.parametrize("grid", GRIDS[::2], ids=str)
def test_the_party_moves_on_with_its_progress_but_stays_in_its_hex(grid):
    here, scene = grid.cell(2, 2), Scene(grid, {})
    behind, ahead = grid.neighbours(here)[0], grid.directions[3]
    parties = [Party(here, behind, n, 4) for n in (1, 2, 3)] + [Party(here)]
    parties += [Party(here, heading=ahead, carry=carry) for carry in (0.3, 0.99)]
    points = [party_point(scene, party) for party in parties]
    gone = [math.dist(point, plane_of(grid).point(behind)) for point in points]
    assert gone == sorted(set(gone))
    assert {grid.cell_at(x / 100, y / 100) for x, y in points} == {here}


def test_a_png_has_its_text_on_a_machine_with_no_fonts(monkeypatch):
    without = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without)
    plain = picture(Scene(GRID, {HERE: Tile(MEADOW)}))
    for other in ({HERE: Tile(MEADOW, "Mill")}, {GRID.cell(4, 2): Tile(MEADOW)}):
        assert ImageChops.difference(plain, picture(Scene(GRID, other))).getbbox()


def test_a_png_shrinks_to_the_limit_and_refuses_to_pass_it(monkeypatch):
    monkeypatch.setattr(sheet, "MAX_PIXELS", 200_000)
    scene = Scene(GRID, patch(side=20))
    assert 150_000 < math.prod(picture(scene).size) <= 200_000
    for bad in (0, 140):
        with pytest.raises(hexnb.HexnbError, match="hex_pixels can be 1 to 2"):
            to_png(scene, hex_pixels=bad)


def test_the_dark_sheet_dims_only_what_is_unseen():
    scene = Scene(GRID, patch(), seen=CellSet().adding([HERE]))
    light, dark = picture(scene), picture(scene, dark=True)
    for cell, same in ((HERE, True), (EAST, False)):
        at = GRID.centre(cell)
        assert (colour_at(scene, light, *at) == colour_at(scene, dark, *at)) == same


def test_drawing_loads_nothing_of_the_gms_and_no_widgets():
    code = "import sys, hexnb.drawing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    barred = ("hexnb.rules", "hexnb.world", "hexnb.journal", "hexnb.generate", "matplotlib", "ipy")
    assert [name for name in loaded if name.startswith(barred)] == []
