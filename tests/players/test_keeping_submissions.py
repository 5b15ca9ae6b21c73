"""What players send, across copies and exports."""

import shutil

import pandas as pd
import pytest

import hexnb
from tests.journal.old_files import old_games
from tests.players.mapping import change, receipt, send, shown
from tests.worlds import make_game


def test_a_copy_of_the_same_revision_that_takes_the_files_place_hides_nothing_new(tmp_path):
    with make_game(path=tmp_path / "vale.hexnb") as game:
        game.journal.save_as(tmp_path / "older.hexnb")
        send(game, "note", hex="0504", text="Gone")
        assert shown(game)
        shutil.copyfile(tmp_path / "older.hexnb", game.path)
        send(game, "note", hex="0503", text="New")
        assert shown(game) == ["shared 0503 note New Ana"]


def test_a_campaign_in_format_1_keeps_them_and_a_read_only_one_leaves_them_on_the_phone(tmp_path):
    with hexnb.Campaign.open(path := old_games(tmp_path)) as game:
        send(game, "note", hex=game.hex, text="Kept")
    with hexnb.Campaign.open(path, read_only=True) as game:
        assert receipt(game, change("note", hex=game.hex, text="Waits")) == "later"
        assert list(game.submissions.text) == ["Kept"]


def test_an_exported_report_loads_nothing_that_a_player_names(tmp_path):
    game = make_game()
    game.start_expedition()
    draft = game.draft_report()
    send(game, "report", expedition=1, text=f"![a](//x.invalid/a) <img src=b> {draft}")
    text = game.export_report(tmp_path / "report.md").read_text(encoding="utf-8")
    assert (text.count("!["), "![The route]" in text, "<img" in text) == (1, True, False)


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)"])
def test_a_players_text_is_no_formula_in_a_spreadsheet(tmp_path, text):
    game = make_game()
    send(game, "note", hex="0505", text=text)
    game.export_frames(tmp_path / "frames.xlsx")
    assert pd.read_excel(tmp_path / "frames.xlsx", "submissions").text.item().endswith(text)
