from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from hexnb.drawing.geometry import plane_of
from hexnb.grid import Grid, distance
from hexnb.ui.map.strokes import Stroke
from hexnb.ui.map.view import cell_at, to_leaflet
from tests.console.driving import click, edit_tool, point, text

PLANE = plane_of(Grid())


def drag(console, *labels, ending="end"):
    """As the browser reports it."""
    points = [to_leaflet(PLANE.point(console.game.world.locate(label))) for label in labels]
    for stage, part in (("start", points[:1]), ("more", points[1:]), (ending, [])):
        console.map.controls._handle_custom_msg({"stage": stage, "points": part}, [])


def terrain_hexes(game, terrain):
    world = game.world
    return sorted(h.label for h in map(world.hex, world.own.hexes) if h.terrain == terrain)


@given(st.lists(st.tuples(*[st.floats(-2000, 2000)] * 2), min_size=1, max_size=6), st.booleans())
def test_a_stroke_has_no_gaps_however_fast_the_mouse(points, line):
    stroke = Stroke(PLANE, line=line)
    stroke.extend(points)
    ends = [cell_at(PLANE, points[n]) for n in (0, -1)]
    assert stroke.cells[0] == ends[0]
    assert distance(stroke.cells[-1], ends[1]) <= 1
    assert all(distance(a, b) == 1 for a, b in pairwise(stroke.cells))


def test_a_stroke_of_paint_is_one_edit_even_if_it_leaves_the_map(game, console):
    edit_tool(console, "Paint")
    drag(console, "0106", "0112")
    assert terrain_hexes(game, "forest") == ["0106", "0107", "0108", "0109"]
    game.undo_edit()
    assert terrain_hexes(game, "forest") == []


def test_a_stroke_over_seen_land_is_asked_about_once(game, console):
    edit_tool(console, "Paint")
    drag(console, "0503", "0507")
    assert terrain_hexes(game, "forest") == []
    click(console.questions.widget, "Show them")
    assert len(terrain_hexes(game, "forest")) == 5


def test_a_dropped_stroke_and_one_off_the_map_paint_nothing(game, console):
    edit_tool(console, "Paint")
    drag(console, "0101", "0104", ending="cancel")
    drag(console, "1201", "1204")
    assert "not on the map" in text(console.notice)
    assert terrain_hexes(game, "forest") == []


def test_going_back_along_a_river_shortens_it(game, console):
    click(edit_tool(console, "Path").widget, "river")
    drag(console, "0101", "0106", "0103")
    assert game.world.paths[["kind", "hexes"]].values.tolist() == [["river", "0101-0102-0103"]]


def test_a_region_takes_strokes_only_while_it_is_being_painted(game, console):
    regions = edit_tool(console, "Region")
    point(console, "0303")
    assert not console.map.controls.takes_strokes
    click(regions.widget, "Paint hexes…")
    drag(console, "0901", "0904")
    assert len(game.world.region_hexes("Fells")) == 19 + 4
    click(regions.widget, "Stop painting")
    assert not console.map.controls.takes_strokes


def test_a_drag_pans_again_once_the_tool_is_left(console):
    for leave in (lambda: edit_tool(console, "Key"), lambda: console.open_hex(console.selected)):
        edit_tool(console, "Paint")
        assert console.map.controls.takes_strokes
        leave()
        assert not console.map.controls.takes_strokes
