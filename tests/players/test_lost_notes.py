"""What is written on a believed hex follows its land, and no undo shows where that truly is."""

from hexnb.for_players.corrections import cell_now
from tests.players.games import QUIET
from tests.players.test_being_lost import cross, forest, lost_game


def notes(game):
    return {note.hex: note.text for note in game.player_view().known.map.notes}


def mark(game, hex):
    """Returns a function that says where a player's mark, made now, is shown."""
    cell, after = game.world.locate(hex), game.journal.newest_entry
    return lambda: game.world.grid.label(cell_now(game.journal, cell, after))


def test_a_note_goes_with_its_land_and_an_earlier_one_stays():
    game = forest()
    game.pin("0504", "Ford"), game.pin("0404", "Wolves")
    cross(game, "N", navigation=1, veer=1)
    game.pin("0504", "Ford. Camped here"), game.pin("0506", "Home"), game.pin("0909", "Smoke")
    astray = {"0404": "Wolves", "0504": "Ford. Camped here", "0506": "Home", "0909": "Smoke"}
    assert notes(game) == astray
    game.give_bearings()
    assert notes(game) == astray | {"0404": "Wolves\nCamped here", "0504": "Ford"}
    game.undo()
    assert notes(game) == astray
    game.redo()
    game.pin("0404", "")
    assert "0404" not in notes(game)


def test_each_mark_goes_by_the_map_of_its_own_time():
    game = forest()
    before = mark(game, "0504")
    cross(game, "N", navigation=1, veer=1)
    first, in_fog, far = mark(game, "0503"), mark(game, "0502"), mark(game, "0909")
    cross(game, "N", navigation=1, veer=1)
    second = mark(game, "0503")
    assert (game.hex, first(), second()) == ("0304", "0503", "0503")
    game.place("0505")
    after = mark(game, "0503")
    shown = [each() for each in (before, first, in_fog, far, second, after)]
    assert shown == ["0504", "0403", "0402", "0909", "0304", "0503"]


def test_nothing_moves_by_a_veer_that_was_undone():
    game = lost_game()
    marked = mark(game, "0504")
    game.pin("0504", "Camp")
    while game.astray:
        game.undo()
    assert (marked(), notes(game)) == ("0504", {"0504": "Camp"})
    cross(game, "N", navigation=1, veer=6)
    game.give_bearings()
    assert (marked(), notes(game)) == ("0504", {"0504": "Camp"})


def test_an_earlier_spell_does_not_move_a_later_one_of_the_same_veer():
    game = lost_game()
    game.place("0505")
    cross(game, "N", navigation=1, veer=1)
    game.pin("0504", "Camp")
    assert (mark(game, "0504")(), notes(game)) == ("0504", {"0504": "Camp"})


def test_a_rumor_pinned_while_astray_goes_with_its_land():
    game = lost_game()
    game.hear_rumor("Gold", hex="0403", pin=True)
    game.hear_rumor("Ghosts")
    game.pin_rumor("Ghosts", "0504")
    assert list(game.player_view().rumors.pin) == ["0504", "0503"]
    game.give_bearings()
    assert list(game.player_view().rumors.pin) == ["0404", "0403"]


def test_the_news_tells_the_way_really_gone():
    game = lost_game()
    cross(game, "N")
    game.give_bearings()
    assert "The way that it really went: 0505 → 0404 → 0403" in game.watch_news().text


def test_a_mark_that_is_made_between_an_undo_and_its_redo_goes_by_the_map_then_shown():
    game = lost_game()
    game.give_bearings()
    game.undo()
    while_astray = mark(game, "0504")
    game.redo()
    assert while_astray() == "0404"

    game = forest()
    game.move("N", rolls=QUIET | {"navigation": 1, "veer": 1})
    game.undo()
    before_the_veer = mark(game, "0504")
    game.redo()
    game.give_bearings()
    assert before_the_veer() == "0504"
