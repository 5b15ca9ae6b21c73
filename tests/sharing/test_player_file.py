"""The file that a player hands to the GM between games."""

import json

import pytest

import hexnb
from hexnb.players.submissions import mapper
from tests.players.games import go_astray, step
from tests.players.mapping import change, player_file, shown, stamp
from tests.worlds import make_game

NOTE = change("note", hex="0505", text="Naïve “wolves”")


@pytest.fixture
def game():
    game = make_game("forest")
    game.assign_roles(mapper="Ana")
    game.start_expedition()
    return game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Ana.json"


def test_reading_changes_nothing_and_taking_twice_adds_nothing(game, path):
    report = change("report", expedition=1, text="We went north.")
    player_file(game, path, NOTE, report, player=" ana ")
    read, revision = game.read_player_file(path), game.revision
    assert list(read.text) == ["Naïve “wolves”", "Expedition 1: We went north."]
    assert game.submissions.empty
    assert game.take_player_file(path).equals(read)
    assert (shown(game), game.revision) == (["shared 0505 note Naïve “wolves” Ana"], revision)
    assert "We went north." in game.player_view().reports[1]
    game.remove_submission(1)
    assert game.take_player_file(path).empty
    player_file(game, path, NOTE, report, change("note", hex="0101", text="More"), player="Anna")
    assert list(game.take_player_file(path).text) == ["More"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_have_been_saved_again_in_an_editor(game, path, encoding):
    path.write_text(player_file(game, path, NOTE).read_text("utf-8") + "\r\n", encoding)
    assert list(game.take_player_file(path).text) == [NOTE["text"]]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"campaign": "0" * 16}, "another campaign.*only has the same name"),
        ({"campaign": "", "name": "Elsewhere"}, "another campaign, “Elsewhere”"),
        ({"format": 2}, "newer hexnb"),
        ({"player": " "}, "damaged at “player”"),
        ({"submissions": [NOTE, NOTE | {"text": "x" * 501}]}, "submissions 2 note text.*500"),
        ({"submissions": [NOTE, NOTE | {"hex": "A1"}]}, "A1 is no hex"),
        ({"submissions": [change("decision", about=1, outcome="removed")]}, "damaged"),
        ({"name": "x" * 10**6}, "over 1 MB"),
        ({"hexnb": "world"}, "not a player's file"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_whole(game, path, fields, message):
    contents = json.loads(player_file(game, path, NOTE).read_text("utf-8"))
    path.write_text(json.dumps(contents | fields))
    with pytest.raises(hexnb.HexnbError, match=message):
        game.take_player_file(path)
    assert game.submissions.empty


@pytest.mark.parametrize(
    "data", [b"", b'{"hexnb": "player fi', b"\x89PNG\0\xff", b"[" * 9999], ids=range(4)
)
def test_a_cut_or_foreign_file_is_named(game, path, data):
    path.write_bytes(data)
    with pytest.raises(hexnb.HexnbError, match=r"Ana\.json is not a player's file"):
        game.read_player_file(path)


def test_a_file_cannot_pass_a_maps_limits(game, path, monkeypatch):
    monkeypatch.setitem(mapper.MAX_ON_A_MAP, "note", 1)
    player_file(game, path, NOTE, change("note", hex="0101", text="More"))
    with pytest.raises(hexnb.HexnbError, match="would have 2 notes"):
        game.take_player_file(path)


def test_each_note_lands_by_the_view_that_it_was_written_on(game, path):
    before = stamp(game)
    go_astray(game)
    while game.player_view().hex == "0505":
        step(game, None)
    game.key_hex("0101", "An edit that players can't count")
    astray, true = stamp(game), game.hex
    game.give_bearings()
    found = stamp(game)
    step(game, "S")
    views = {"before": before, "astray": astray, "found": found, "undone": found | {"day": 99}}
    believed = astray["party"]
    notes = [change("note", hex=believed, text=name, seen=seen) for name, seen in views.items()]
    landed = dict.fromkeys(views, believed) | {"astray": true}
    assert (
        dict(game.take_player_file(player_file(game, path, *notes))[["text", "hex"]].values)
        == landed
    )
    assert dict(game.player_view().mapper_work[["text", "hex"]].values) == landed
