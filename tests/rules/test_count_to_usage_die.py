"""An edit turns a supply that the party carries from a count into a usage die, or back."""

import pytest

import hexnb
from tests.console.driving import text
from tests.rules.scenes import QUIET
from tests.worlds import make_game, make_world


def sheets(start, die):
    supplies = [{"supply": "rations", "lack": "hungry", "die": die}]
    return {"supplies": supplies, "settings": {"rations": start}}


def switched(start, die=True):
    game = make_game(**sheets(start, not die))
    game.update_world(make_world(**sheets(start, die)))
    return game


def pass_a_day(game, **rolls):
    while game.watch != "night":
        game.camp(rolls=QUIET)
    game.night_camp(rolls=QUIET | rolls)


@pytest.mark.parametrize(("count", "sides"), [(33, 20), (12, 12), (7, 6), (1, 4)])
def test_a_count_is_read_as_a_die_until_the_edit_is_undone(count, sides):
    game, twin = switched(count), make_game(**sheets(sides, True))
    assert game.supplies == game.player_view().supplies == twin.supplies
    odds, expected = game.forecast("0501"), twin.forecast("0501")
    assert (odds.p_hungry, repr(odds)) == (expected.p_hungry, repr(expected))
    game.undo_edit()
    assert game.supplies["rations"] == count


def test_the_die_that_is_shown_is_rolled_and_shrinks():
    game = switched(33)
    console = game.console()
    console.tabs.open("Supplies")
    assert "Rations d20" in text(console)
    pass_a_day(game, usage=[1, 3])
    assert game.supplies["rations"] == 12
    assert "d33" not in text(console)
    console.close()
    ledger = game.resources.query("resource == 'rations'")
    assert (list(ledger.change), list(ledger.balance)) == ([33, -21], [33, 12])


def test_rulings_and_purchases_start_from_the_die():
    game = switched(7)
    game.act("buy_supplies", supply="rations", amount=1)
    assert game.supplies["rations"] == 8
    game.undo()
    game.change_supplies(rations=-2)
    assert game.supplies["rations"] == 4


def test_a_die_becomes_its_number_of_sides():
    game = switched(8, die=False)
    pass_a_day(game)
    assert game.supplies["rations"] == 6
    game.undo_edit()
    assert game.supplies["rations"] == 6


def test_a_draft_reads_the_count_as_a_die():
    game = make_game(**sheets(33, False))
    draft = hexnb.Draft(game)
    draft.bring(game.world, make_world(**sheets(33, True)))
    assert "with d20 rations" in repr(draft.game.forecast("0501"))
    assert game.supplies["rations"] == 33


def test_a_trip_that_needs_none_asks_for_no_die():
    lines = [repr(switched(33).forecast(hex)) for hex in ("0504", "0503", "0501", "0101")]
    assert not [line for line in lines if "d0" in line]
