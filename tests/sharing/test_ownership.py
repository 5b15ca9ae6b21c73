"""A folder and a remote are one campaign's, and obey its choice about the map."""

import json
import shutil

import pytest

import hexnb
from hexnb import Campaign, PlayerView
from hexnb.cli import main
from hexnb.for_players.public_id import public_id
from hexnb.sharing.choices import default_folder, load_choices
from hexnb.sharing.ownership import OtherCampaignError
from tests.journal.old_files import contents, old_games
from tests.players.games import RULES, marked_game, step
from tests.sharing.conftest import git
from tests.worlds import make_game


def pushed(remote):
    return json.loads(git(remote, "show", "main:state.json"))


def test_another_campaigns_folder_is_refused_until_it_is_taken_over(game, folder, remote):
    game.publish(folder, remote=remote)
    (other := game.copy()).downtime(3)
    before = contents(folder)
    with pytest.raises(OtherCampaignError, match="take_over=True"):
        other.publish(folder, map=False)
    assert (contents(folder), other.shares_map) == (before, True)
    assert "The party is in 0505" in other.newly_revealed(folder)
    other.publish(folder, take_over=True)
    other.publish(folder)
    assert pushed(remote)["day"] == 4
    game.share_map(False)
    assert PlayerView.open(folder).hex
    with pytest.raises(OtherCampaignError):
        game.publish(folder)


def test_so_is_its_remote(game, folder, remote, tmp_path, capsys):
    (other := game.copy()).downtime(3)
    other.publish(tmp_path / "theirs", remote=remote)
    command = ["publish", str(game.path), str(folder), "--remote", str(remote), "--yes"]
    assert main(command) == 1
    assert "--take-over" in capsys.readouterr().err
    assert (pushed(remote)["day"], game.publish(folder).pushed_to) == (4, "")
    assert main([*command, "--take-over"]) == 0
    assert pushed(remote)["day"] == 1


def test_the_folder_follows_a_renamed_file_and_not_its_name_or_a_copy(game, tmp_path):
    game.publish(folder := tmp_path / "vale-players")
    game.close()
    renamed = Campaign.open(game.path.rename(tmp_path / "dale.hexnb"))
    assert load_choices(renamed.journal).folder == "vale-players"
    renamed.publish(folder)
    new, copy = make_game(path=game.path), shutil.copy(renamed.path, tmp_path / "copy.hexnb")
    assert default_folder(new.journal) == "vale-players-2"
    for other in (new, Campaign.open(copy)):
        assert load_choices(other.journal).folder == ""
        with pytest.raises(OtherCampaignError):
            other.publish(folder)


def test_format_1_choices_and_folder_carry_on(tmp_path):
    path, table = old_games(tmp_path), tmp_path / "table"
    old = json.loads((tmp_path / "vale.sharing.json").read_bytes())
    with pytest.raises(OtherCampaignError):
        make_game().publish(table)
    game = Campaign.open(path)
    choices = load_choices(game.journal)
    assert (choices.folder, choices.token, choices.port) == ("table", old["token"], 8700)
    assert not game.shares_map
    game.publish(table)
    assert PlayerView.open(table) == game.player_view()


def test_a_map_kept_back_in_old_choices_alone_stays_back(tmp_path):
    path = old_games(tmp_path)
    (tmp_path / "vale.sharing.json").write_text('{"folder": "new", "map": false}')
    assert not Campaign.open(path).shares_map


@pytest.mark.parametrize("by", ["folder", "remote"])
def test_an_old_folder_or_remote_without_the_map_wins_if_the_gm_never_said(tmp_path, remote, by):
    path, table = old_games(tmp_path), tmp_path / "table"
    (tmp_path / "vale.sharing.json").unlink()
    game = Campaign.open(path)
    if by == "remote":
        for command in ("init", "add .", "commit -m Old"):
            git(table, *command.split())
        git(table, "push", remote, "HEAD:refs/heads/main")
        table = tmp_path / "new"
    game.newly_revealed(table)
    assert game.journal.map_choice is None
    game.publish(table, remote=remote)
    assert not game.shares_map
    assert "map" not in pushed(remote)
    assert PlayerView.open(table).known.map is None


def test_publishing_sets_the_choice_and_a_preview_does_not(game, folder, tmp_path):
    command = ["publish", str(game.path), str(folder)]
    assert main([*command, "--no-map", "--dry-run"]) == 0
    assert game.shares_map
    assert main([*command, "--no-map"]) == 0
    assert "The party is in 0505" in game.newly_revealed(folder, map=True)
    assert not game.shares_map
    assert PlayerView.open(game.publish(tmp_path / "new").folder).known.map is None
    with pytest.raises(hexnb.RuleError, match="True to share"):
        game.publish(folder, map="no")
    game.publish(folder, map=True)
    assert game.shares_map


@pytest.mark.parametrize("rules", RULES)
def test_keeping_the_map_back_empties_each_folder_of_it_and_shows_nothing_new(rules, tmp_path):
    game = marked_game(rules, tmp_path / "vale.hexnb")
    folders = [game.publish(tmp_path / name).folder for name in ("one", "two")]
    copy = game.copy()
    expected = copy.publish(tmp_path / "expected", map=False).folder
    ids = [public_id(each.journal).encode() for each in (copy, game)]
    game.change_supplies(rations=1, reason="Not shown yet")
    Campaign.open(game.path).share_map(False)
    for folder in folders:
        for name in ("state.json", "index.html"):
            assert (folder / name).read_bytes() == (expected / name).read_bytes().replace(*ids)


def test_a_restored_campaign_keeps_its_link(game, folder, remote):
    step(game, "N")
    game.publish(folder, remote=remote)
    game.close()
    Campaign.restore(game.path, game.backups[0]).publish(folder)
    assert pushed(remote)["map"]["party"] == "0505"


def test_a_folder_that_cannot_be_mended_is_named_and_holds_up_no_other(game, tmp_path):
    broken, sound = (game.publish(tmp_path / name).folder for name in ("broken", "sound"))
    (broken / "state.json").write_text("{")
    with pytest.raises(hexnb.StorageError, match="may still be in broken"):
        game.share_map(False)
    assert (game.shares_map, PlayerView.open(sound).hex) == (False, None)
