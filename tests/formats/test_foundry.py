"""Roll tables from Foundry."""

import json

import pytest

import hexnb
from tests.worlds import make_game

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_foundry_of_both_versions(tables):
    results = [
        {"range": [1, 1], "text": "<p>[[/r 2d4 # pack]] wolves &amp; a @UUID[Actor.x]{Hag}</p>"},
        {"range": [2, 2], "name": "Elk", "description": "<p>Shy.</p><p>Big.</p>"},
        {"range": [3, 3], "text": "Loot", "documentCollection": "RollTable"},
        {"range": [4, 4], "text": "Rain"},
        {"range": [4, 4], "text": "[[1d6]] crows"},
    ]
    assert tables("a.json", json.dumps({"name": "Wood", "formula": "1d4", "results": results})) == {
        "Wood": {
            "1": "2d4 wolves & a Hag",
            "2": "Elk: Shy. Big.",
            "3": "[Loot]",
            "4": "Rain; 1d6 crows",
        }
    }


@pytest.mark.parametrize(("top", "die"), [(100, "d100"), (5, "d5")])
def test_a_foundry_die_one_too_large_is_mended_aloud(save, top, die):
    table = {"name": "T", "formula": f"1d{top + 1}", "results": [{"range": [1, top], "text": "a"}]}
    frame = hexnb.read_tables(save("a.json", json.dumps(table)))
    assert frame["dice"].tolist() == [die]
    assert f"1d{top + 1} became {die}" in frame.attrs["notices"][0]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.json", '{"name": "Goblin"}', "not a Foundry RollTable"),
        ("a.json", "[" * 100_000, "not a Foundry RollTable"),
        ("a.json", "{\n,}", "row 2: This is not JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tables, refused, name, content, says):
    assert says in refused(tables, name, content)


def odds(save, formula, **ranges):
    results = [{"range": span, "text": text} for text, span in ranges.items()]
    file = save("a.json", json.dumps({"name": "T", "formula": formula, "results": results}))
    game = make_game(tables=hexnb.read_tables(file).to_dict("records"))
    table = game.world.table("T")
    return dict(zip((entry.result for entry in table.entries), table.chances(), strict=True))


def test_every_result_whose_range_holds_the_roll_is_drawn(save):
    found = odds(save, "1d6", rain=[1, 3], elk=[3, 6], owl=[5, 5])
    assert list(found) == ["rain", "rain; elk", "elk", "elk; owl"]
    assert odds(save, "1d6", rain=[1, 3], elk=[3, 6]) == pytest.approx(
        {"rain": 2 / 6, "rain; elk": 1 / 6, "elk": 3 / 6}
    )


@pytest.mark.parametrize(
    ("formula", "elk", "owl", "chance_of_elk"),
    [
        ("1d6", [1, 1], [4, 6], 1 / 4),
        ("", [1, 1], [4, 6], 1 / 4),
        ("1d100", [7, 7], [100, 200], 1 / 2),
        ("2d6", [2, 3], [7, 7], 3 / 9),
        ("6d6", [6, 6], [35, 35], 1 / 7),
    ],
)
def test_a_gap_is_as_good_as_rerolled(save, formula, elk, owl, chance_of_elk):
    expected = {"elk": chance_of_elk, "owl": 1 - chance_of_elk}
    assert odds(save, formula, elk=elk, owl=owl) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("@UUID[Compendium.world.beasts.Actor.a1B2c3D4e5F6g7H8]", "(a creature in Foundry)"),
        ("@UUID[Compendium.world.beasts.Actor.Cave Bear]", "Cave Bear"),
        ("@UUID[JournalEntry.a1B2c3D4e5F6g7H8#top]", "(a journal entry in Foundry)"),
        ("@UUID[RollTable.z1B2c3D4e5F6g7H8]", "[Loot]"),
        ("@Actor[Hag]", "Hag"),
    ],
)
def test_a_link_with_no_label_reads_as_words(tables, link, words):
    loot = {"_id": "z1B2c3D4e5F6g7H8", "name": "Loot", "results": [{"text": "Gold"}]}
    both = [{"name": "T", "results": [{"text": f"See {link}"}]}, loot]
    assert tables("a.json", json.dumps(both))["T"] == {"1": f"See {words}"}
