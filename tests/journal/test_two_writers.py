"""Two notebooks, or two threads, on one campaign."""

import threading
from collections import Counter

import pytest

from hexnb import Campaign
from hexnb.errors import ConflictError
from tests.journal.children import fork, needs_fork, succeeded
from tests.rules.scenes import QUIET, step
from tests.worlds import make_game


@pytest.fixture
def path(tmp_path):
    make_game(path=tmp_path / "game.hexnb").close()
    return tmp_path / "game.hexnb"


def buy_forty(game, buyer):
    done = 0
    while done < 40:
        try:
            game.change_supplies(rations=1, wood=1, reason=buyer)
            done += 1
        except ConflictError:
            supplies = game.supplies
            assert supplies["rations"] - supplies["wood"] == 10


def check_ledger(path):
    ledger = Campaign.open(path).resources[3:]
    assert Counter(ledger.reason) == {"Ann": 80, "Bo": 80}
    assert list(ledger.reason[::2]) == list(ledger.reason[1::2])
    assert list(ledger.balance[::2]) == list(range(21, 101))


@needs_fork
def test_two_processes_never_interleave_or_lose_an_entry(path):
    children = [fork(lambda b=b: buy_forty(Campaign.open(path), b)) for b in ("Ann", "Bo")]
    assert list(map(succeeded, children)) == [True, True]
    check_ledger(path)


@pytest.mark.parametrize("shared", [True, False])
def test_nor_do_two_threads(path, shared):
    first = Campaign.open(path)
    games = {"Ann": first, "Bo": first if shared else Campaign.open(path)}
    threads = [threading.Thread(target=buy_forty, args=(g, buyer)) for buyer, g in games.items()]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    check_ledger(path)


def test_reads_catch_up(path):
    first, second = Campaign.open(path), Campaign.open(path)
    step(first, "N")
    first.key_hex("0101", "Reeds.")
    assert (second.hex, second.world.hexes.key["0101"]) == ("0504", "Reeds.")
    first.undo()
    step(first, "S")
    assert second.journal.now == first.journal.now


def test_an_action_decided_on_a_state_that_has_since_changed_is_refused(path):
    first, second = Campaign.open(path), Campaign.open(path)
    step(first, "N")
    with pytest.raises(ConflictError, match="changed since you last looked"):
        second.move("S")
    assert (first.hex, second.hex) == ("0504", "0504")
    step(second, "N")
    assert first.hex == "0503"


def test_a_double_click_does_not_act_on_a_state_that_the_gm_has_not_seen():
    game = make_game()
    seen = game.revision
    game.act("move", direction="N", rolls=QUIET, seen=seen)
    with pytest.raises(ConflictError):
        game.act("move", direction="N", seen=seen)
    with pytest.raises(ConflictError):
        game.undo(seen=seen)
    assert game.hex == "0504"
