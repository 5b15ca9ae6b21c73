"""Killed, interrupted, out of space or locked out: nothing is lost, and nothing is half done."""

import itertools
import os
import random
import signal
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from hexnb import Campaign, StorageError
from tests.journal.children import fork, needs_fork, succeeded
from tests.rules.scenes import QUIET, refused, step
from tests.worlds import make_game


@pytest.fixture
def path(tmp_path):
    make_game(path=tmp_path / "game.hexnb", size=(5, 5)).close()
    return tmp_path / "game.hexnb"


def buy(game):
    """One action of several facts, so that half of one would show."""
    game.change_supplies(rations=1, wood=1, torches=1)


def bought(game):
    counts = {
        game.supplies[name] - n for name, n in (("rations", 20), ("wood", 10), ("torches", 5))
    }
    assert counts == {game.revision - 1}
    return counts.pop()


@needs_fork
def test_a_writer_killed_at_200_random_moments_loses_no_acknowledged_action(path):
    chance, saved, mid_write = random.Random(1), 0, 0
    for _ in range(200):
        ours, theirs = os.pipe()

        def write(theirs=theirs):
            game = Campaign.open(path)
            while True:
                os.write(theirs, b".")
                buy(game)

        child = fork(write)
        os.close(theirs)
        with os.fdopen(ours, "rb") as pipe:
            # Some die in their first action, which also makes a backup, and the rest later on.
            begun = len(pipe.read(chance.randint(1, 3)))
            time.sleep(chance.random() * 0.005)
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            begun += len(pipe.read())
        mid_write += path.with_name("game.hexnb-journal").exists()
        with Campaign.open(path) as game:
            assert bought(game) - saved in {begun - 1, begun}
            saved = bought(game)
    assert mid_write
    with Campaign.open(path) as game:
        assert len(game.resources) == 3 + 3 * saved
        for backup in game.backups:
            assert bought(Campaign.open(backup)) <= saved
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def interrupted(action, moment):
    """Raise KeyboardInterrupt at the nth point where Python looks for a signal, or return None."""
    count = itertools.count()

    def interrupt(frame, event, _):
        plumbing = frame.f_code.co_filename.endswith(("contextlib.py", "turn.py"))
        ours = plumbing or Path(frame.f_code.co_filename).parent.name in {"journal", "campaign"}
        if event in {"call", "c_return"} and ours and next(count) == moment:
            raise KeyboardInterrupt

    sys.setprofile(interrupt)
    try:
        action()
    except KeyboardInterrupt as error:
        return error
    finally:
        sys.setprofile(None)
    return None


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("action", ["act", "undo", "read"])
def test_an_interrupt_at_any_point_leaves_a_usable_campaign(path, action):
    game, other = Campaign.open(path), Campaign.open(path)
    call = {"act": lambda: buy(game), "undo": game.undo, "read": lambda: game.weather}[action]
    buy(game)
    # A notebook keeps the last traceback, and with it whatever the interrupt left unfinished.
    kept = []
    for moment in itertools.count():
        before = game.supplies["wood"]
        kept.append(interrupted(call, moment))
        assert abs(game.supplies["wood"] - before) <= 1
        assert game.supplies["wood"] - game.supplies["torches"] == 5
        # A widget's callback may run on another thread.
        thread = threading.Thread(target=buy, args=(game,), daemon=True)
        thread.start()
        thread.join(20)
        assert not thread.is_alive()
        assert other.journal.now == game.journal.now
        if kept[-1] is None:
            break
    assert moment > 20


def test_a_read_that_was_never_finished_cannot_swallow_a_later_action(path):
    game = Campaign.open(path)
    abandoned = game.journal.reading()
    abandoned.__enter__()
    buy(game)
    assert bought(Campaign.open(path)) == 1


def fill_up(game, words):
    with pytest.raises(StorageError, match=words):  # noqa: PT012
        for done in itertools.count():  # noqa: B007
            buy(game)
    assert bought(game) == done == bought(Campaign.open(game.path))
    return done


def test_a_full_disk_gives_a_clear_error_and_play_goes_on_once_there_is_room(path):
    game = Campaign.open(path)
    database = game.journal._database
    database.query(f"PRAGMA max_page_count = {database.query('PRAGMA page_count')[0][0] + 2}")
    done = fill_up(game, "Could not save game.hexnb. The disk is full")
    database.query("PRAGMA max_page_count = 100000")
    buy(game)
    assert bought(Campaign.open(path)) == done + 1


@needs_fork
def test_a_disk_that_refuses_part_of_a_write(path):
    def write():
        import resource

        game = Campaign.open(path)
        buy_limit = path.stat().st_size + 6000
        resource.setrlimit(resource.RLIMIT_FSIZE, (buy_limit, resource.RLIM_INFINITY))
        done = fill_up(game, "Could not save game.hexnb. The disk")
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        buy(game)
        assert bought(Campaign.open(path)) == done + 1

    assert succeeded(fork(write))


@needs_fork
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
@pytest.mark.filterwarnings("ignore:No backup was made")
def test_a_read_only_file_or_folder_can_be_read_and_says_why_it_cannot_be_played(
    file_mode, folder_mode
):
    def play():
        if os.getuid() == 0:
            os.setuid(65534)  # Nothing is read-only to root.
        game = Campaign.open(path)
        with refused(game, "read-only. Make it writable, or play on a copy", StorageError):
            step(game, "N")
        copy = game.copy()
        step(copy, "N")
        assert (game.hex, copy.hex) == ("0505", "0504")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.hexnb")
        make_game(path=path).close()
        make_game().camp(rolls=QUIET)  # So that the child has nothing left to import.
        content = path.read_bytes()
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        assert succeeded(fork(play))
        assert path.read_bytes() == content


@pytest.mark.skipif(os.name == "nt", reason="Windows doesn't let an open file be deleted")
def test_a_file_deleted_in_play_is_not_played_into_thin_air_and_can_be_rescued(path):
    game = Campaign.open(path)
    buy(game)
    path.unlink()
    with refused(game, "moved, replaced or deleted", StorageError):
        buy(game)
    assert bought(game.copy(path)) == 1
