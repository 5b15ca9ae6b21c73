import itertools
import re
from xml.etree import ElementTree

import pytest

from hexnb.drawing import Ground, Mark, Party, Scene, Tile, to_svg
from hexnb.drawing.geometry import Box, plane_of
from hexnb.drawing.legend import entries
from hexnb.drawing.palette import CREAM, LIGHT
from hexnb.drawing.pieces import draw_tracks, party_point
from hexnb.drawing.places import name_box
from hexnb.drawing.player_scene import player_scene
from hexnb.exports.page import page
from hexnb.grid import CellSet, Grid
from tests.players.games import go_astray
from tests.worlds import make_game

MEADOW = Ground("meadow", "#c3d892")


@pytest.mark.parametrize("grid", [Grid("flat"), Grid("pointy")], ids=str)
@pytest.mark.parametrize("marks", [(), (Mark("The Beacon at Wether Fair", "major"),)])
def test_the_party_never_covers_the_name_of_its_hex(grid, marks):
    here, tile = grid.cell(2, 2), Tile(MEADOW, "The Long Meadow", marks)
    scene, name = Scene(grid, {here: tile}), name_box(plane_of(grid), here, tile)
    parties = [Party(here)]
    parties += [Party(here, *way, 3) for way in itertools.product(grid.neighbours(here), (1, 2))]
    parties += [Party(here, heading=heading, carry=0.7) for heading in grid.directions]
    for party in parties:
        x, y = party_point(scene, party)
        assert not Box.around([(x, y)]).grown(29).meets(name)
        assert grid.cell_at(x / 100, y / 100) == here


def test_the_outline_of_what_is_in_sight_stays_on_the_map():
    grid = Grid()
    here, beside = grid.cell(1, 1), grid.cell(1, 2)
    scene = Scene(grid, dict.fromkeys([here, beside], Tile(MEADOW)), party=Party(here, sight=1))
    x, y = plane_of(grid).point(beside)
    assert set(re.findall(r"M(-?\d+ -?\d+)", draw_tracks(scene))) == {f"{x} {y}"}


def test_the_number_on_the_crossed_swatch_is_light_and_has_no_dark_outline():
    grid = Grid()
    scene = Scene(grid, {}, crossed=CellSet().adding([grid.cell(1, 1)]))
    picture = ElementTree.fromstring(f"<g>{dict(entries(scene, [], LIGHT))['Crossed']}</g>")
    around = [group for group in picture.iter("g") if group.findall(".//text")]
    assert [group.get("fill") for group in around if group.get("fill")] == [CREAM]
    assert not any(group.get("stroke") for group in around)


def test_the_players_legend_says_nothing_of_tiers_or_havens():
    town = {"hex": "0505", "name": "Ashby", "visibility": "overt"}
    plain, grand = (
        to_svg(player_scene(make_game(features=[town | more]).player_view()))
        for more in ({}, {"tier": "major", "haven": "yes"})
    )
    assert plain == grand
    assert ">Place " in plain
    assert "feature" not in plain


def test_while_astray_players_are_shown_the_last_known_position():
    game = make_game("forest", settings={"lost": "veer"})
    assert "The party is in" in page(game.player_view())
    go_astray(game, lost_map="held")
    html, svg = page(game.player_view()), to_svg(player_scene(game.player_view()))
    assert "last known hex is" in html
    assert "The party is in" not in html
    assert "the party is here" not in html
    assert ">Last known position<" in svg
    assert ">The party<" not in svg
