import threading
import time

import pytest

from hexnb.errors import RuleError
from hexnb.widgets import background
from hexnb.widgets.background import BackgroundWork
from tests.designer.driving import eventually


@pytest.fixture(autouse=True)
def no_thread_is_left(monkeypatch):
    monkeypatch.setattr(background, "WAIT_SECONDS", 0)
    monkeypatch.setattr(background, "REDRAW_SECONDS", 0)
    yield
    eventually(lambda: all(thread.name != "hexnb work" for thread in threading.enumerate()))


class Endless:
    steps = 0

    def __call__(self, progress):
        while True:
            progress(3, 7)
            self.steps += 1
            time.sleep(0.001)


def test_quick_work_is_shown_at_once():
    work, shown = BackgroundWork(), []
    work.start("Adding", lambda progress: progress(1, 1) or 4, shown.append)
    assert (shown, work.status.html, work.busy) == ([4], "", False)


def test_a_newer_request_cancels_the_older():
    work, shown = BackgroundWork(), []
    work.start("<Counting>", Endless(), shown.append)
    eventually(lambda: 'value="3" max="7"' in work.status.html)
    assert "&lt;Counting&gt;" in work.status.html
    work.start("Adding", lambda _: "new", shown.append)
    eventually(lambda: shown)
    assert (shown, work.status.html) == (["new"], "")


def test_an_outdated_result_is_not_shown_though_its_work_never_reports():
    work, shown, begun, go_on = BackgroundWork(), [], threading.Event(), threading.Event()
    work.start("First", lambda _: begun.set() or go_on.wait(), shown.append)
    begun.wait()
    work.start("Second", lambda _: shown.append("never begun"), shown.append)
    work.start("Third", lambda _: "third", shown.append)
    go_on.set()
    eventually(lambda: not work.busy)
    assert shown == ["third"]


def test_work_pauses_while_a_callback_holds_the_lock():
    lock, endless = threading.RLock(), Endless()
    work = BackgroundWork(lock)
    work.start("Counting", endless, print)
    eventually(lambda: endless.steps)
    with lock:
        steps = endless.steps
        time.sleep(0.05)
        assert endless.steps <= steps + 1
        work.cancel()


def test_stopping_clears_the_old_result_and_can_be_taken_back():
    shown = ["old"]
    work = BackgroundWork(clear=shown.clear)
    work.start("Counting", Endless(), shown.append)
    work.status.click({"do": "stop"})
    assert (shown, work.busy) == ([], False)
    work.status.click({"do": "restart"})
    assert work.busy
    work.cancel()
    assert work.status.html == ""


def test_a_refusal_takes_the_place_of_the_old_result():
    def refuse(_):
        raise RuleError("There is no way there.")

    shown = ["old"]
    work = BackgroundWork(clear=shown.clear)
    work.start("Counting", refuse, shown.append)
    eventually(lambda: work.status.failed)
    assert shown == []
    assert "no way there" in work.status.html
