"""The Mapper's notes, marks, lines and own map, from a phone to each place that shows them."""

import openpyxl
import pytest

import hexnb
from hexnb.drawing import art
from hexnb.drawing.geometry import Box
from hexnb.drawing.sketches import draw_sample
from hexnb.exports.page import page
from hexnb.players.mapper_work import SYMBOLS
from hexnb.players.submissions import mapper
from hexnb.sharing.map_choice import without_map
from tests.players.games import HOSTILE, go_astray, step
from tests.players.mapping import change, receipt, send, shown, stamp
from tests.worlds import make_game

LINE = [["0505", 0, 0], ["0504", 10, -20], ["x3ym2", 0, 0]]


@pytest.fixture
def game():
    game = make_game("forest")
    game.assign_roles(mapper="Ana", chronicler="Bo")
    return game


def test_it_shows_with_its_author_in_the_fog_and_past_the_edge(game, tmp_path):
    send(game, "note", hex="0101", text="Wolves")
    send(game, "mark", symbol="camp", point=["4040", 5, 5])
    send(game, "line", style="river", points=LINE)
    assert shown(game) == [
        "shared 0101 note Wolves Ana",
        "shared 4040 mark camp Ana",
        "shared 0505 line river Ana",
    ]
    folder = game.publish(tmp_path / "players").folder
    assert hexnb.PlayerView.open(folder) == game.player_view()
    maps = [game.export_map(tmp_path / f"{each}.svg", players=each) for each in (True, False)]
    for file in (*maps, folder / "index.html"):
        drawn = file.read_text(encoding="utf-8")
        assert all(each in drawn for each in ("Ana: Wolves", 'href="#hx-mark-camp" x', ">Ana<"))


@pytest.mark.parametrize("symbol", SYMBOLS)
def test_each_symbol_has_its_art(symbol):
    assert f'id="hx-mark-{symbol}"' in art.document(draw_sample(symbol), Box(0, 0, 1, 1))


def test_changing_erasing_and_undoing(game):
    first = send(game, "note", hex="0505", text="Wolves")
    second = send(game, "note", hex="0505", text="Dogs", replaces=first)
    third = send(game, "note", hex="0505", text="Foxes", replaces=second)
    assert shown(game) == ["shared 0505 note Foxes Ana"]
    erased = send(game, "erase", target=third)
    assert shown(game) == []
    for target, text in ((erased, "Foxes"), (third, "Dogs")):
        send(game, "undo", target=target)
        assert shown(game) == [f"shared 0505 note {text} Ana"]
    outcomes = ["replaced", "shown", "undone", "undone", "received", "received"]
    assert list(game.submissions.outcome) == outcomes


def test_the_next_mapper_cannot_touch_the_last_ones_work(game):
    note = send(game, "note", hex="0505", text="Wolves")
    game.assign_roles(mapper="Bo")
    send(game, "erase", "Bo", target=note)
    send(game, "undo", "Bo", target=note)
    send(game, "note", "Bo", hex="0505", text="Dogs", replaces=note)
    assert shown(game) == ["shared 0505 note Wolves Ana", "shared 0505 note Dogs Bo"]


def test_the_gms_note_and_undo_leave_it_alone(game):
    step(game, "N")
    game.pin("0505", "Typed")
    send(game, "note", hex="0505", text="Sent")
    assert shown(game) == ["shared 0505 note Typed", "shared 0505 note Sent Ana"]
    game.undo()
    game.undo_edit()
    assert shown(game) == ["shared 0505 note Sent Ana"]


def test_the_gm_finds_removes_and_restores_a_note_with_its_earlier_wording(game):
    send(
        game, "note", hex="0505", text="Rude", replaces=send(game, "note", hex="0505", text="Ruder")
    )
    assert game.search("rude ana")[["hex", "name", "text"]].to_numpy().tolist() == [
        ["0505", "Ana", "Rude"]
    ]
    game.remove_submission(2)
    assert shown(game) == []
    assert game.search("rude").empty
    game.restore_submission(2)
    assert shown(game) == ["shared 0505 note Rude Ana"]
    assert list(game.submissions.outcome) == ["replaced", "shown"]
    with pytest.raises(hexnb.HexnbError, match="No submission has the number 9"):
        game.remove_submission(9)


def test_it_stays_text(game, tmp_path):
    texts = [HOSTILE, "=1+1", "[[0101|the lair]]"]
    for text in texts:
        send(game, "note", hex="0505", text=text)
    html = page(game.player_view())
    assert "<img src=x" not in html
    assert all(each in html for each in ("**b** [a](b)", "[[0101|the lair]]"))
    tab = openpyxl.load_workbook(game.export_frames(tmp_path / "frames.xlsx"))["submissions"]
    assert [(cell.value, cell.data_type) for cell in tab["H"][1:]] == [(t, "s") for t in texts]


def test_it_is_listed_before_a_push(game, tmp_path):
    game.publish(tmp_path / "players")
    send(game, "note", hex="0505", text="Wolves")
    send(game, "mark", symbol="danger", point=["0504", 0, 0])
    send(game, "paint", terrain="hills", hexes=["50.50", "50.51"])
    assert game.newly_revealed(tmp_path / "players") == [
        "Ana's note on 0505: Wolves",
        "Ana's mark on 0504: danger",
        "Ana painted 2 hexes of the Mapper's own map: hills",
    ]


@pytest.mark.parametrize(
    "sent",
    [
        change("mark", symbol="dragon", point=["0505", 0, 0]),
        change("mark", symbol="camp", point=["0505", 101, 0]),
        change("mark", symbol="camp", point=["50.50", 0, 0]),
        change("line", points=LINE[:1]),
        change("line", points=LINE * 40),
        change("paint", terrain="forest", hexes=["0505"]),
        change("paint", terrain="forest", hexes=["50.50"], map="shared"),
    ],
)
def test_what_is_refused(game, sent):
    assert receipt(game, sent) == "refused"


def test_a_full_map_takes_changes_but_no_more(game, monkeypatch):
    monkeypatch.setitem(mapper.MAX_ON_A_MAP, "note", 1)
    note = send(game, "note", hex="0505", text="One")
    assert receipt(game, change("note", hex="0504", text="Two")) == "refused"
    assert (
        receipt(game, change("note", hex="0504", text="Two", replaces="no-such-note")) == "refused"
    )
    send(game, "erase", target=send(game, "note", hex="0505", text="Uno", replaces=note))
    send(game, "note", hex="0504", text="Two")


def test_the_two_maps_are_kept_apart(game, tmp_path):
    send(game, "note", hex="0505", text="Shared")
    game.share_map(False)
    send(game, "note", hex="0504", text="Late")
    send(game, "note", hex="A1", text="On no hex")
    send(game, "note", hex="50.50", text="Own", map="own")
    send(game, "paint", terrain="swamp", hexes=["50.50", "50.51"])
    send(game, "paint", terrain=None, hexes=["50.51"])
    own = ["own 50.50 note Own Ana", "own 50.50 paint swamp Ana"]
    assert shown(game) == own
    unshared = game.player_view()
    assert all(word not in page(unshared) for word in ("Shared", "Late", "0505"))
    assert "as mapped by Ana" in game.export_map(tmp_path / "own.svg", players=True).read_text(
        "utf-8"
    )
    game.share_map(True)
    assert shown(game) == ["shared 0504 note Late Ana", "shared 0505 note Shared Ana", *own]
    assert without_map(game.player_view()) == unshared


def test_the_own_map_is_the_same_wherever_the_party_is():
    def published(terrain, **settings):
        game = make_game(terrain, settings=settings)
        game.share_map(False)
        send(game, "paint", terrain="hills", hexes=["50.50"])
        return game.player_view().to_json(), page(hexnb.PlayerView(game.player_view().known))

    assert published("plains") == published("desert", start="0208", parity="odd", hex_miles=3)


def test_what_was_written_astray_follows_its_land(game):
    old = send(game, "note", hex="0505", text="Start")
    go_astray(game)
    while game.player_view().hex == "0505":
        step(game, None)
    believed, true, seen = game.player_view().hex, game.hex, stamp(game)
    assert believed != true
    send(game, "note", hex="0505", text="The start", replaces=old)
    send(game, "mark", symbol="camp", point=[believed, 0, 0])
    assert f"shared {believed} mark camp Ana" in shown(game)
    game.give_bearings()
    send(game, "note", hex=believed, text="Delayed", seen=seen)
    send(game, "note", hex=believed, text="Afterwards", seen=stamp(game))
    assert set(shown(game)) == {
        "shared 0505 note The start Ana",
        f"shared {true} mark camp Ana",
        f"shared {true} note Delayed Ana",
        f"shared {believed} note Afterwards Ana",
    }
    game.undo()
    assert f"shared {believed} mark camp Ana" in shown(game)
