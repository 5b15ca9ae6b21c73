"""Setting a running campaign's picture, and painting terrain from it."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from PIL import Image

import hexnb
from hexnb.errors import PlaceError, RuleError, WouldRevealError
from hexnb.grid import Grid
from tests.console.driving import box, click, edit_tool, fill, point, text, visible
from tests.formats.test_pictures import DRAWN, MAP, NAMES, key_of, write
from tests.pictures.drawn_maps import drawn_map, framed, rescaled, saved

GRID = Grid()
TRUTH = {GRID.spell(*at): NAMES[name] for at, name in DRAWN.terrain.items()}
EXAMPLES = dict({name: (hex, name) for hex, name in TRUTH.items()}.values())
LAND = next(hex for hex, name in TRUTH.items() if name == "plains")


def cropped(drawn, left, top):
    image = drawn.image.crop((left, top, *drawn.image.size))
    return drawn.moved(image, lambda x, y: (x - left, y - top))


def lies_on(picture, drawn):
    misses = (math.dist(picture.centre(GRID.spell(*at)), xy) for at, xy in drawn.centres.items())
    return max(misses) < drawn.spacing / 8


@pytest.fixture
def files(tmp_path):
    return write(tmp_path, map_png=MAP, key_csv=key_of(DRAWN, GRID))


@pytest.fixture
def game(files):
    """Keyed, with no picture."""
    return hexnb.Campaign.create(None, hexnb.read_world(files / "key.csv"), seed=1, start=LAND)


@pytest.fixture
def unpainted(files):
    return hexnb.Campaign.create(None, hexnb.read_world(files / "map.png"), seed=1)


@pytest.mark.parametrize("drawn", [DRAWN, framed(rescaled(DRAWN, 1.4)), cropped(DRAWN, 150, 90)])
def test_a_picture_is_fitted_to_the_hexes_and_not_shared(game, files, drawn):
    report = game.set_picture(write(files, new_png=saved(drawn.image)) / "new.png")
    assert lies_on(game.world.picture, drawn)
    assert "isn't sure" not in repr(report)
    assert game.world.players_picture is None
    game.undo_edit()
    assert game.world.picture is None


@pytest.mark.parametrize("drawn", [rescaled(DRAWN, 0.8), cropped(rescaled(DRAWN, 1.3), 190, 120)])
def test_a_players_picture_gets_its_own_grid(unpainted, files, drawn):
    write(files, theirs_png=saved(drawn.image))
    unpainted.set_picture(files / "map.png", players=files / "theirs.png")
    assert lies_on(unpainted.world.players_picture, drawn)
    assert lies_on(unpainted.world.picture, DRAWN)


def test_sharing_is_asked_about_and_ends_with_the_picture(game, files):
    with pytest.raises(WouldRevealError):
        game.set_picture(files / "map.png", players=True, reveal=False)
    game.set_picture(files / "map.png", players=True)
    assert game.world.players_picture == game.world.picture
    game.set_picture(None)
    assert (game.world.picture, game.world.players_picture) == (None, None)


def test_a_doubtful_grid_is_not_shared_until_centres_settle_it(game, files):
    path = write(files, blank_png=saved(Image.new("RGB", DRAWN.image.size, "tan"))) / "blank.png"
    with pytest.raises(PlaceError, match="isn't sure"):
        game.set_picture(path, players=True)
    assert "isn't sure" in repr(game.set_picture(path))
    centres = {GRID.spell(*at): DRAWN.centres[at] for at in [(1, 1), (10, 8)]}
    game.set_picture(path, players=True, centres=centres)
    assert lies_on(game.world.players_picture, DRAWN)


def test_a_picture_whose_other_columns_are_shifted_is_refused_with_the_reason(game, files):
    path = write(files, odd_png=saved(drawn_map(grid=Grid(parity="odd")).image)) / "odd.png"
    with pytest.raises(PlaceError, match="odd columns are lower, but the map's even"):
        game.set_picture(path, players=True)


def test_a_sweep_sends_its_workers_no_picture(game, files):
    class Sending(ThreadPoolExecutor):
        def submit(self, task, *arguments):
            assert MAP not in pickle.dumps(arguments)
            return super().submit(task, *arguments)

    game.set_picture(files / "map.png")
    goal = [hex for hex, name in TRUTH.items() if name == "plains"][1]
    sweep = partial(hexnb.sweep, game, goal, {"hex_miles": [3, 6]}, progress=False)
    with Sending() as executor:
        assert sweep(executor=executor).equals(sweep())
    assert game.world.picture.image == MAP


def test_examples_add_up_and_guesses_are_revised(unpainted):
    for hex, terrain in EXAMPLES.items():
        unpainted.paint_like({hex: terrain})
        assert "unpainted" not in set(unpainted.world.hexes.terrain)
    assert unpainted.world.hexes.terrain.to_dict() == TRUTH
    assert not unpainted.world.hex(GRID.parse("0505")).extra


def test_keyed_and_hand_painted_terrain_stays_unless_overwritten(files):
    keyed, by_hand, confirmed = [hex for hex in TRUTH if hex not in EXAMPLES][10:70:20]
    write(files, few_csv=f"Hex,Terrain\n{keyed},desert")
    centres = {GRID.spell(*at): DRAWN.centres[at] for at in [(1, 1), (10, 8)]}
    world = hexnb.read_world(files / "map.png", key=files / "few.csv", centres=centres)
    game = hexnb.Campaign.create(None, world, seed=1)
    game.paint_like({LAND: "jungle"})
    game.paint(by_hand, "barren")
    game.paint(confirmed, "jungle")
    game.paint_like({LAND: "plains"} | EXAMPLES)
    own = {keyed: "desert", by_hand: "barren", confirmed: "jungle"}
    assert game.world.hexes.terrain.to_dict() == TRUTH | own
    game.paint_like(EXAMPLES, overwrite=True)
    assert game.world.hexes.terrain.to_dict() == TRUTH


def test_a_wholly_painted_map_is_painted_again_in_one_undo(unpainted):
    unpainted.paint(LAND, "barren", 20)
    unpainted.paint_like(EXAMPLES)
    assert unpainted.world.hexes.terrain.to_dict() == TRUTH
    unpainted.undo_edit()
    unpainted.paint_like(EXAMPLES, overwrite=False)
    assert unpainted.world.hexes.terrain.to_dict() == dict.fromkeys(TRUTH, "barren") | EXAMPLES


def test_guesses_are_still_guesses_after_an_export(unpainted, tmp_path):
    unpainted.paint_like({LAND: "plains"})
    world = hexnb.read_world(unpainted.export_world(tmp_path / "vale.xlsx"))
    assert not world.notices
    game = hexnb.Campaign.create(None, world, seed=1)
    game.paint_like(EXAMPLES)
    assert game.world.hexes.terrain.to_dict() == TRUTH


def test_with_no_examples_it_learns_from_what_is_painted(unpainted):
    for hex, terrain in EXAMPLES.items():
        unpainted.paint(hex, terrain)
    unpainted.paint_like()
    assert unpainted.world.hexes.terrain.to_dict() == TRUTH


def test_painting_by_example_needs_a_picture_and_a_known_terrain(game, unpainted):
    with pytest.raises(RuleError, match="no picture"):
        game.paint_like({"0101": "forest"})
    with pytest.raises(RuleError, match="no terrain “forst”"):
        unpainted.paint_like({"0101": "forst"})


# The console's tool


def upload(root, label, name, data):
    button = next(each for each in visible(root) if getattr(each, "description", "") == label)
    button.value = [{"name": name, "content": data}]


def test_the_tool_adds_shares_and_removes_a_picture_one_edit_at_a_time(game, console):
    edit_tool(console, "Picture")
    upload(console, "Add a picture", "map.png", MAP)
    assert lies_on(game.world.picture, DRAWN)
    fill(console, "Players get", True)
    assert "Players will see" in text(console)
    assert (game.world.players_picture, box(console, "Players get").value) == (None, False)
    click(console, "Show them")
    assert box(console, "Players get").value
    assert "players are told and their map holds still" in text(console)
    fill(console, "No hex numbers", True)
    assert game.world.own.pictures["players"].unnumbered
    assert "holds still" not in text(console)
    click(console, "Remove the picture")
    assert console.map.scene.picture is None
    game.undo_edit()
    assert game.world.players_picture.image == MAP


def test_the_tool_saves_no_doubtful_grid_until_it_is_kept(game, console):
    edit_tool(console, "Picture")
    larger = drawn_map(14, 11, plain=True)
    upload(console, "Add a picture", "map.png", saved(larger.image))
    assert "isn't sure" in text(console)
    assert (game.world.picture, bool(console.map.scene.picture)) == (None, True)
    lattice = console.tabs.panels["Edit"].tool._draft.fit.lattice
    console.map.click(GRID.at_axial(*lattice.hex_at(*larger.centres[2, 3])))
    fill(console, "First", "0203")
    click(console, "Use these numbers", "Keep this")
    assert lies_on(game.world.picture, larger)


def test_the_tool_paints_by_example(unpainted):
    console = unpainted.console()
    edit_tool(console, "Picture")
    click(console, "swamp")
    point(console, "0101")
    click(console, "Show them")
    assert set(unpainted.world.hexes.terrain) == {"swamp"}
    assert "in doubt" in text(console)
    console.close()
