import pytest
from PIL import Image

import hexnb
from hexnb.markup import markdown
from tests.players.games import HOSTILE, QUIET, RULES, marked_game, step
from tests.worlds import make_game


@pytest.fixture
def game():
    tower = {"hex": "0504", "name": "Lich's tower", "seen_as": "A ruin", "visibility": "overt"}
    game = make_game(at={"0504": {"name": "Ashford"}}, features=[tower])
    game.start_expedition(name="North", supplies={"rations": 1})
    step(game, "N")
    game.explore(go_to="Lich's tower", rolls=QUIET)
    game.force_encounter("doppelgangers")
    game.resolve("parleyed", seen_as="Pilgrims")
    game.hear_rumor("Gold", source="Dob", truth=False)
    step(game, "N", forage=1)
    step(game, "NE")
    game.end_expedition()
    return game


def test_the_draft_tells_route_days_finds_encounters_and_supplies(game):
    game.downtime(3)
    game.start_expedition(["Wren"])
    step(game, "S")
    assert [line for line in game.draft_report(1).splitlines() if line] == [
        "# Expedition 1: North",
        "**2 days.** Wren and Osk set out on day 1, and came home on day 2.",
        "## Route",
        "![The route](route.png)",
        "0505 → 0504 (Ashford) → 0503 → 0602",
        "## Finds",
        "- Day 1: reached a ruin (0504)",
        "## Encounters",
        "- Day 1, evening (0504): Pilgrims, parleyed",
        "## Rumors",
        "- “Gold”, from Dob: pending",
        "## Supplies",
        "| | Set out with | Gained | Used | Left | Went short by |",
        "|---|--:|--:|--:|--:|--:|",
        "| rations | 1 | 0 | 1 | 0 | 1 |",
        "| wood | 10 | 1 | 3 | 8 | 0 |",
    ]
    assert "0602 → 0603" in game.draft_report()
    assert "Pilgrims" not in game.draft_report()


@pytest.mark.parametrize("rules", RULES)
def test_markup_in_a_name_stays_text_in_the_draft(rules):
    shown = markdown(marked_game(rules, public=HOSTILE).draft_report())
    assert shown.count("**b** [a](b)") >= 6
    assert "<img" not in shown


def test_an_export_has_the_saved_words_and_the_map_beside_it(game, tmp_path):
    game.write_report("Pasted in.")
    file = game.export_report(tmp_path / "week 1.md")
    assert file.read_text(encoding="utf-8") == "Pasted in.\n\n![The route](week%201-route.png)\n"
    with Image.open(tmp_path / "week 1-route.png") as picture:
        assert len(picture.getcolors(2**24)) > 50


def test_an_export_overwrites_nothing_unasked_and_keeps_what_it_replaces(game, tmp_path):
    (file := tmp_path / "report.md").write_text("Mine")
    with pytest.raises(hexnb.StorageError, match="already there"):
        game.export_report(file)
    assert list(tmp_path.iterdir()) == [file]
    game.export_report(file, overwrite=True)
    assert (tmp_path / "report.backup-1.md").read_text() == "Mine"


def test_there_must_be_such_an_expedition(game):
    with pytest.raises(hexnb.RuleError, match="The latest is 1"):
        game.draft_report(2)
    with pytest.raises(hexnb.RuleError, match="Start one"):
        make_game().draft_report()
