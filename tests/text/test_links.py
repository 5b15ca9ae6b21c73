"""Where links lead, what links back, and what a rename does to them."""

import re

import pytest

import hexnb
from hexnb.cli import main
from hexnb.exports.gazetteer import gazetteer
from hexnb.widgets.text_links import backlinks_in
from hexnb.world.links import backlinks, links_in
from tests.worlds import make_game, make_world

SHEETS = {
    "size": (12, 12),
    "at": {
        "0303": {"name": "Old Mill"},
        "xm1y2": "hills",
        "0101": {"key": "2d4 [[wolves]] from the [[Barrow|mound]], by 0303. Ask [[Grask]]."},
    },
    "features": [
        {"hex": "0404", "name": "Barrow", "notes": "Past the [[old mill]].", "id": "barrow-1"},
        *({"hex": hex, "name": "Well"} for hex in ("0202", "0203")),
    ],
    "creatures": [{"name": "Wolf", "lair": "[[Barrow]]"}],
    "people": [{"name": "Grask", "Aliases": "The Butcher; G"}],
    "regions": [{"name": "Fens", "centre": "0909"}],
    "tables": [{"table": "finds", "roll": "1-6", "result": "A map to 0303"}],
}
WORLD = make_world(**SHEETS)


@pytest.fixture
def game():
    return make_game(**SHEETS)


def keys(world, text):
    return [target.key for target in links_in(world, text)]


def linking(game, sheet, key):
    return [link.striptags() for link in backlinks_in(game, sheet, key).links]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("See 0402.", ["0402"]),
        ("0101-0102,0103 (1010)", ["0101", "0102", "0103", "1010"]),
        ("[[402]] and [[old  MILL]]", ["0402", "0303"]),
        ("[[0402|the ford]], [[0402 A ford]], [[Barrow#Cellar]]", ["0402", "0402", "barrow-1"]),
        ("West to xm1y2", ["xm1y2"]),
        ("[[Wolf]], [[wolves]], [[the butcher]], [[Fens]]", ["wolf", "wolf", "grask", "fens"]),
        ("402 wolves, 1010 gp, $1010, 1010.50, 3.1010, 10101, A1010, in the year 1010", []),
        (r"2020, [[2020]], [[nowhere]], 000402, [[Well]], [[3 Sisters]], \[[Wolf]], [[ ]]", []),
    ],
)
def test_where_links_lead(text, targets):
    assert keys(WORLD, text) == targets


def test_each_thing_knows_what_links_to_it(game):
    game.note("Saw [[Grask]] in 0303.", "0505")
    assert linking(game, "hexes", "0303") == [
        *("Barrow (0404)", "0101", "the table “finds”", "note of day 1 (0505)")
    ]
    assert linking(game, "features", "barrow-1") == ["0101", "Wolf"]
    assert linking(game, "creatures", "wolf") == ["0101"]
    assert linking(game, "people", "grask") == ["0101", "note of day 1 (0505)"]
    assert linking(game, "hexes", "0101") == []


def test_backlinks_follow_edits_and_undo(game):
    def sources():
        return {source.key for source in backlinks(game.world, "creatures", "wolf")}

    seen = [sources()]
    for edit in (
        lambda: game.key_hex("0101", "Empty."),
        lambda: game.key_hex("0102", "A [[wolf]]."),
        lambda: game.update_feature("Barrow", notes="[[Wolf]] den"),
        lambda: game.add_feature("0606", "Den", notes="[[Wolf]]"),
        lambda: game.remove_feature("Barrow"),
    ):
        edit()
        seen.append(sources())
    assert seen[:4] == [{"0101"}, set(), {"0102"}, {"0102", "barrow-1"}]
    assert seen[-1] == {"0102", "den-0606"}
    for earlier in reversed(seen[:-1]):
        game.undo_edit()
        assert sources() == earlier


def test_a_rename_keeps_links_through_undo_and_export(game, tmp_path):
    game.note("Cross the [[Fens]].")
    report = game.update_feature("Barrow", name="Howe")
    assert "Links to “Barrow” still lead to it." in repr(report)
    game.update_feature("Howe", name="Tomb")
    game.key_hex("0303", name="New Mill")
    game.update_region("Fens", name="Marsh")
    hexnb.write_world(game.world, tmp_path / "world.xlsx")
    for world in (game.world, hexnb.read_world(tmp_path / "world.xlsx")):
        assert keys(world, "[[Barrow]] [[Old Mill]] [[Fens]] [[Howe]]") == [
            "barrow-1",
            "0303",
            "marsh",
        ]
    assert linking(game, "features", "barrow-1") == ["0101", "Wolf"]
    for _ in range(4):
        game.undo_edit()
    assert game.world == WORLD


def test_a_rename_in_the_file_keeps_a_features_links(game):
    features = [{**SHEETS["features"][0], "name": "Howe"}, *SHEETS["features"][1:]]
    game.update_world(make_world(**SHEETS | {"features": features}))
    assert game.world.feature("barrow-1").name == "Howe"
    assert keys(game.world, "[[Barrow]]") == ["barrow-1"]


def test_a_removal_says_which_links_it_breaks(game):
    assert "Links to “Barrow” now lead nowhere." in repr(game.remove_feature("Barrow"))
    broken = game.check().query("kind == 'broken link'")
    assert broken.subject.tolist() == ["0101", "Wolf"]


def test_check_lists_links_that_lead_nowhere(tmp_path, capsys):
    key = "[[Nowhere]], [[Well]], [[2020]], [[2d6]], and roll on [finds]"
    hexnb.write_world(make_world(**SHEETS | {"at": {"0101": {"key": key}}}), tmp_path / "world")
    main(["check", str(tmp_path / "world")])
    said = " ".join(capsys.readouterr().out.split())
    assert "Links that lead nowhere (4)" in said
    assert "0101: [[Well]] leads nowhere. It could be 0202 or 0203. Write [[0202|Well]]." in said
    assert "Barrow (0404): [[old mill]] leads nowhere." in said
    assert "Tables that nothing uses" not in said


def test_the_gazetteers_links_and_backlinks_lead_to_its_sections():
    page = gazetteer(WORLD)
    assert '<a href="#hex-0404">mound</a>' in page
    assert 'Linked from <a href="#hex-0101">0101</a> · <a href="#creature-wolf">Wolf</a>' in page
    anchors = set(re.findall(r'href="#((?:hex|table|region)-[^"]*)"', page))
    assert anchors <= set(re.findall(r' id="([^"]*)"', page))
