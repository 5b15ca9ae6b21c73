import base64
import io
import itertools
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest
import resvg_py
from ipywidgets.widgets.widget import _instances
from PIL import Image

import hexnb
from hexnb.drawing import Ground, Mark, Party, Scene, Tile
from hexnb.drawing.geometry import Box, plane_of
from hexnb.drawing.places import name_box
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import CellSet, Grid, disk
from hexnb.ui.kit import Notice
from hexnb.ui.map.view import from_leaflet, to_leaflet
from hexnb.widgets.map import HexMap
from tests.worlds import make_game

GRID = Grid()
GRIDS = [Grid(*kind) for kind in itertools.product(("flat", "pointy"), ("even", "odd"))]
MEADOW = Tile(Ground("meadow", "#c3d892", "grassland"))
HOME = GRID.cell(30, 30)


class Endless(Mapping):
    """Land that can't be listed, and that notes which hexes it is asked for."""

    def __init__(self):
        self.asked = set()

    def __getitem__(self, cell):
        self.asked.add(cell)
        return MEADOW

    __iter__ = __len__ = None


@pytest.fixture
def opened():
    maps = []
    yield lambda scene, **options: maps.append(HexMap(scene, **options)) or maps[-1]
    for each in maps:
        each.close()


def walking(steps, grid=GRID):
    tiles, seen, trail = Endless(), CellSet(), []
    for n in range(steps):
        trail.append(grid.cell(30 + n, 30))
        seen = seen.adding(disk(trail[-1], 1))
        party = Party(trail[-1], trail=trail[-40:], sight=1)
        yield Scene(grid, tiles, seen, CellSet().adding(trail), party)


def scene_of(game):
    return gm_scene(game.journal.now.prep, game.journal.now.state)


def urls(view, pane=None):
    return [layer.url for layer in view.leaflet.layers if pane in {None, layer.pane}]


def sent(view, change):
    before = urls(view)
    change()
    return [new for new, old in itertools.zip_longest(urls(view), before) if new != old]


def screen(view, *, clipped=False):
    """The view as a browser would lay its pictures together. Clipping each to its box is slow."""
    box, images = view.view.box, []
    for layer in sorted(view.leaflet.layers, key=lambda x: view.leaflet.panes[x.pane]["zIndex"]):
        at, (head, _, data) = Box.around(map(from_leaflet, layer.bounds)), layer.url.partition(",")
        place = f'x="{at.left}" y="{at.top}" width="{at.width}" height="{at.height}"'
        if "base64" in head:
            images.append(f'<image {place} preserveAspectRatio="none" href="{layer.url}"/>')
        elif "viewBox" in data:
            clip = "hidden" if clipped else "visible"
            images.append(unquote(data).replace("<svg", f'<svg overflow="{clip}" {place}', 1))
    frame = f"{box.left} {box.top} {box.width} {box.height}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{frame}">{"".join(images)}</svg>'
    png = resvg_py.svg_to_bytes(svg, width=view.view.width, skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA")).astype(int)


def pixel(view, shown, cell):
    box, (x, y) = view.view.box, plane_of(view.scene.grid).point(cell)
    zoom = view.view.width / box.width
    return tuple(shown[int((y - box.top) * zoom), int((x - box.left) * zoom)])


def test_only_the_land_in_view_is_asked_for(opened):
    scene = next(walking(1))
    opened(scene)
    assert 150 < len(scene.tiles.asked) < 1000


@pytest.mark.parametrize("grid", GRIDS[::2], ids=str)
@pytest.mark.parametrize(
    ("zoom", "width", "height"), [(0, 780, 480), (-1, 900, 300), (1.5, 200, 700)]
)
def test_the_land_fills_the_view_with_no_gap(opened, grid, zoom, width, height):
    view = opened(next(walking(1, grid)))
    view.leaflet.zoom = zoom
    view.controls.screen = {"width": width, "height": height, "dark": False}
    assert screen(view, clipped=True)[1:-1, 1:-1, 3].min() > 180


def test_an_equal_scene_sends_nothing(opened):
    view = opened(next(walking(1)))
    assert sent(view, lambda: view.show(next(walking(1)))) == []


def test_a_long_walk_sends_little_at_each_step_and_keeps_the_party_in_view(opened):
    scenes = walking(60)
    view, sizes = opened(next(scenes)), []
    for scene in scenes:
        cell = scene.party.cell
        step = sent(view, lambda s=scene, c=cell: (view.show_quickly(s, c), view.settle()))
        sizes.append(sum(map(len, step)))
        assert view.view.box.grown(-100).holds(plane_of(GRID).point(cell))
    assert max(sizes) < 100_000
    assert np.median(sizes) < 15_000


def test_a_map_that_followed_play_looks_like_one_drawn_afresh(opened):
    scenes = list(walking(6))
    followed = opened(scenes[0])
    for shown in (scenes[:3], scenes[3:], scenes[:3:-1]):
        for scene in shown:
            followed.show(scene)
        fresh = opened(scene)
        fresh.centre_on(HOME)
        differing = np.abs(screen(followed) - screen(fresh)).max(axis=2) > 32
        assert differing.mean() < 0.0005


def test_no_picture_is_cut_short_by_its_box(opened):
    scenes = list(walking(3))
    view = opened(scenes[0])
    view.show(scenes[-1])
    view.highlight("a", cells=[HOME], route=[HOME, GRID.cell(31, 33)])
    assert (np.abs(screen(view) - screen(view, clipped=True)).max(axis=2) > 32).mean() < 0.0005


@pytest.mark.parametrize("grid", GRIDS[::2], ids=str)
def test_a_long_name_lies_within_its_picture(opened, grid):
    cell, tile = grid.cell(3, 3), MEADOW._replace(marks=(Mark("Whitewash " * 9, haven=True),))
    view = opened(Scene(grid, {cell: tile}))
    (layer,) = (each for each in view.leaflet.layers if each.pane == "places")
    name = name_box(plane_of(grid), cell, tile).grown(5)
    assert name.within(Box.around(map(from_leaflet, layer.bounds))) == name


def test_a_scene_shown_quickly_is_whole_and_settling_changes_only_how_it_is_sent(opened):
    scenes = list(walking(6))
    view, fresh = opened(scenes[0]), opened(scenes[-1])
    fresh.centre_on(HOME)
    ground = urls(view, "ground")
    view.show_quickly(scenes[-1])
    assert urls(view, "ground") == ground
    quick = screen(view)
    view.settle()
    assert urls(view, "ground") != ground
    for shown in (quick, screen(view)):
        assert (np.abs(shown - screen(fresh)).max(axis=2) > 32).mean() < 0.0005


def test_a_find_sends_only_the_names_near_it(opened):
    tiles = {c: MEADOW._replace(name=f"Near {GRID.label(c)}") for c in disk(HOME, 12)}
    view = opened(Scene(GRID, tiles))
    found = tiles | {HOME: MEADOW._replace(name="Found")}
    before = urls(view, "places")
    view.show(Scene(GRID, found))
    (changed,) = set(urls(view, "places")) - set(before)
    assert "Found" in changed
    assert changed.count("Near") == 48  # The rest of its chunk.


def test_keep_in_view_leaves_a_hex_well_inside_alone(opened):
    view = opened(next(walking(1)))
    view.keep_in_view(GRID.cell(33, 31))
    assert view.view.middle == pytest.approx(plane_of(GRID).point(HOME))


def test_widgets_are_reused_and_all_closed():
    before = len(_instances)
    view = HexMap(next(walking(1)))

    def tour():
        for n, scene in enumerate(walking(30)):
            view.show(scene)
            view.centre_on(GRID.cell(n * 3, n * 2))
            view.highlight(f"layer {n}", cells=[GRID.cell(n * 3, n * 2)])
            view.highlight(f"layer {n}")
        return len(_instances)

    assert tour() == tour() < before + 40
    view.close()
    view.show(next(walking(1)))
    view.highlight("late", cells=[HOME])
    assert len(_instances) == before


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_a_click_gives_its_cell_even_off_the_map_but_not_past_the_grid(opened, grid):
    view, clicked = opened(Scene(grid, {grid.cell(1, 1): MEADOW})), []
    view.on_click(clicked.append)
    cells = [grid.cell(1, 1), grid.cell(-7, 40), grid.cell(999, 999)]
    x, y = plane_of(grid).point(cells[-1])
    points = [*map(plane_of(grid).point, cells), (x + 400, y), (1e9, -1e9)]
    for (x, y), kind in itertools.product(points, ("mousedown", "click")):
        event = {"event": "interaction", "type": kind, "coordinates": to_leaflet((x + 60, y))}
        view.leaflet._handle_custom_msg(event, [])
    assert clicked == cells


def test_panning_past_the_grid_is_harmless(opened):
    view = opened(next(walking(1)))
    view.leaflet.center = [1e7, 1e7]
    assert not any("viewBox" in url for url in urls(view, "ground"))
    view.find_party()
    assert screen(view)[..., 3].mean() > 250


def test_errors_go_to_the_guard_and_a_pan_leaves_them_showing(opened):
    def refuse(_):
        raise hexnb.RuleError("Not there.")

    notice = Notice()
    bad = {HOME: MEADOW, GRID.cell(80, 80): Tile(Ground("bog", "muddy"))}
    view = opened(Scene(GRID, bad), guard=notice.guard)
    view.on_click(refuse)
    view.click(HOME)
    view.centre_on(GRID.cell(31, 31))
    assert "Not there." in notice.html
    view.centre_on(GRID.cell(80, 80))
    assert "is not a colour" in notice.html


def test_some_hexes_are_brought_into_view(opened):
    view, cells = opened(Scene(GRID, {HOME: MEADOW})), [GRID.cell(60, 60), GRID.cell(90, 75)]
    view.show_whole(cells)
    assert all(view.view.box.holds(plane_of(GRID).point(cell)) for cell in cells)
    assert not view.view.box.holds(plane_of(GRID).point(HOME))


@pytest.mark.parametrize("ending", ["touch", "pan"])
def test_a_fit_follows_the_maps_size_until_the_view_is_taken_over(opened, ending):
    view, cells = opened(Scene(GRID, {HOME: MEADOW})), [GRID.cell(60, 60), GRID.cell(62, 85)]

    def zoom_at(height):
        view.controls.screen = {"width": 760, "height": height, "dark": False}
        return view.view.zoom

    view.show_whole(cells)
    assert [zoom_at(height) for height in (242, 700, 466)] == [-3, -1.5, -2]
    middle = view.leaflet.center
    view.leaflet.set_state({"center": [middle[0] + 160, middle[1]]})
    assert view.leaflet.center == middle
    if ending == "touch":
        view.controls.keeps_fit = False
    else:
        view.centre_on(HOME)
    assert zoom_at(242) == -2


def test_highlights_are_replaced_and_cleared_by_name(opened):
    view = opened(next(walking(1)))
    plain = screen(view)
    view.highlight("a", cells=[HOME], colour="#010203")
    view.highlight("b", route=[HOME, GRID.cell(31, 30)], labels={HOME: "<7>"}, colour="#040506")
    view.highlight("a", cells=[HOME], colour="#070809")
    shown = unquote("".join(urls(view)))
    assert [part in shown for part in ("#010203", "#040506", "#070809", "&lt;7&gt;")] == [
        0,
        1,
        1,
        1,
    ]
    view.highlight("a")
    view.highlight("b")
    assert (screen(view) == plain).all()


@pytest.mark.parametrize("zoom", [0, -3])
def test_a_large_highlight_shows_and_costs_only_what_is_in_view(opened, zoom):
    view = opened(Scene(GRID, {HOME: MEADOW}))
    view.leaflet.zoom = zoom
    cells = CellSet().adding(disk(HOME, 60))
    pictures = sent(view, lambda: view.highlight("reach", cells=cells, colour="blue"))
    assert sum(map(len, pictures)) < 40_000
    assert pixel(view, screen(view), GRID.cell(33, 31))[2] > 200


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_from_afar_each_hex_has_its_colour_and_place(opened, grid):
    places = list(itertools.product(range(-5, 20), range(-3, 18)))
    colours = {grid.cell(x, y): (x % 3 * 100, y % 4 * 60, 50, 255) for x, y in places}
    tiles = {c: Tile(Ground("g", "#" + bytes(v[:3]).hex())) for c, v in colours.items()}
    view = opened(Scene(grid, tiles))
    view.centre_on(grid.cell(7, 7))
    view.leaflet.zoom = -2
    shown = screen(view)
    assert any("image/png" in url for url in urls(view))
    assert {cell: pixel(view, shown, cell) for cell in colours} == colours
    assert pixel(view, shown, grid.cell(20, 7))[3] == 0


def test_from_afar_the_map_follows_fog_edits_and_undo(opened):
    game = make_game(size=(40, 30))
    view, cell = opened(scene_of(game)), game.world.cell("2515")
    view.leaflet.zoom = -2
    colours = []
    steps = (lambda: 0, lambda: game.reveal_hex("2515"), lambda: game.paint("2515", "water"))
    for step in (*steps, game.undo_edit, game.undo):
        step()
        changed = sent(view, lambda: view.show(scene_of(game)))
        colours.append(pixel(view, screen(view), cell))
        assert len(changed) <= 2
    fog, plains, water = colours[0], (223, 224, 164, 255), (143, 188, 217, 255)
    assert colours == [fog, plains, water, plains, fog]
    assert fog != plains


def test_from_afar_an_empty_map_is_blank(opened):
    view = opened(Scene(GRID, {}))
    view.leaflet.zoom = -4
    blocks = [base64.b64decode(url.partition(",")[2]) for url in urls(view) if "png" in url]
    assert all(Image.open(io.BytesIO(png)).convert("RGBA").getbbox() is None for png in blocks)
    assert not screen(view).any()


def test_the_scale_follows_zoom_and_the_legend_waits_to_be_asked(opened):
    scene = Scene(GRID, {HOME: MEADOW._replace(marks=(Mark("Inn", haven=True),))})
    view = opened(replace(scene, hex_miles=3))
    assert (view.controls.scale, view.controls.legend) == ([125, "6 miles"], [])
    view.leaflet.zoom = 1
    view.controls.legend_open = True
    assert view.controls.scale == [125, "3 miles"]
    assert [words for words, _ in view.controls.legend] == ["Meadow", "Haven"]
