"""Roll tables from Foundry."""

import json

import pytest

import hexnb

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
