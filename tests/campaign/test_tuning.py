import pandas as pd
import pytest

import hexnb
from tests.worlds import make_game

OWLS = pd.DataFrame({"roll": ["2-6", "7", "8-12"], "result": ["owls", "bats", "moths"]})


def test_each_row_has_its_chance():
    game = make_game()
    game.tune(tables={"wilds": OWLS})
    assert list(game.chances("wilds")["chance"]) == pytest.approx([15 / 36, 6 / 36, 15 / 36])
    game = make_game(rules="three-watch")
    assert list(game.chances("travel events", -2)["chance"]) == pytest.approx([1 / 2, *[1 / 6] * 3])


def test_what_was_read_goes_back_as_no_change():
    game = hexnb.Campaign.create(None, hexnb.sample_world())
    tables = {name: game.chances(name) for name in game.world.table_names}
    game.tune(tables=tables, settings=game.settings, terrains=game.terrains, regions=game.regions)
    assert game.journal.undoable("prep") is None


def test_several_sheets_change_in_one_edit_that_spares_the_past():
    game = make_game()
    game.force_encounter()
    game.resolve("avoided")
    world, past = game.world, game.encounters
    settings, terrains = game.settings, game.terrains
    settings.loc["fire", "value"] = 5
    terrains.loc["plains", ["class", "difficult"]] = "hard", True
    game.tune(tables={"wilds": OWLS}, settings=settings, terrains=terrains)
    assert (game.rules.settings["fire"].value, game.world.terrain("plains").going) == (5, "hard")
    assert game.world.terrains.loc[0, "colour"] == ""
    pd.testing.assert_frame_equal(game.encounters, past)
    assert game.force_encounter().encounter.result in set(OWLS["result"])
    game.undo_edit()
    assert game.world == world


def test_dicts_change_only_what_they_name_and_none_restores_the_stock():
    game = make_game()
    world = game.world
    game.tune(
        tables={"wilds": OWLS},
        settings={"paces.fast.watches": -1},
        terrains={"Woods": {"class": "hard"}},
        regions={"Moor": {"centre": "0505", "dangerous": True}},
    )
    assert game.rules.settings["paces.fast.watches"].value == -1
    assert game.terrains.loc["forest", "class"] == "hard"
    assert game.regions.loc["Moor", "dangerous"]
    game.tune(
        tables={"wilds": None},
        settings={"paces.fast.watches": None},
        terrains={"forest": None},
        regions={"moor": None},
    )
    assert game.world == world


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"tables": {"wilds": OWLS.drop(1)}}, "Table “wilds”, row 1: .* has a gap"),
        ({"tables": {"wilds": OWLS.iloc[:0]}}, "has no rows"),
        ({"tables": {"wilds": "owls"}}, "must be a DataFrame"),
        ({"tables": OWLS}, "Give tables by name"),
        ({"terrains": {"hills": {"class": "steep"}}}, "Terrain “hills”: class can't be"),
        ({"terrains": {"hills": {"clazz": "hard"}}}, "have no “clazz”"),
        ({"terrains": {"hills": "hard"}}, "a dict of the columns"),
        ({"terrains": OWLS}, "needs a column headed “terrain”"),
        ({"terrains": {"forest": {}, "woods": {}}}, "twice"),
        ({"regions": {"Moor": {"centre": "0505", "table": "nope"}}}, "There is no table “nope”"),
        ({"settings": {"fire": 1, "lost_hard": 7}}, "Setting “lost_hard”"),
        ({"settings": {"digits": 3}}, "fixed when it is made"),
    ],
)
def test_a_bad_change_is_refused_whole(change, why):
    game = make_game()
    with pytest.raises(hexnb.WorldError, match=why):
        game.tune(**{"settings": {"fire": 1}} | change)
    assert game.world == make_game().world


def test_each_variant_of_a_table_has_chances_of_its_own():
    rows = [
        ("1-3", "A hare", ""),
        ("1", "An owl", "night"),
        ("4", "A boar", ""),
        ("2", "Bats", "night"),
    ]
    tables = [{"table": "wilds", "roll": r, "result": text, "when": when} for r, text, when in rows]
    chances = make_game(tables=tables).chances("wilds").set_index("result").chance
    assert dict(chances) == {"A hare": 0.75, "An owl": 0.5, "A boar": 0.25, "Bats": 0.5}
