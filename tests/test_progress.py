import io
import re
import sys
import threading

import pytest

import hexnb
from hexnb import progress
from hexnb.cli import main
from hexnb.progress import Stage, begin, listening, showing_progress, track
from hexnb.widgets.progress_bar import ProgressBar


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written = threading.Condition()

    def isatty(self):
        return True

    def write(self, text):
        with self.written:
            self.written.notify_all()
            return super().write(text)

    def wait_for(self, words):
        with self.written:
            assert self.written.wait_for(lambda: words in self.getvalue(), 30)


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0.001)


def terminal(monkeypatch):
    """Called within a test, since pytest sets the streams anew after its fixtures."""
    monkeypatch.setattr(sys, "stderr", made := Terminal())
    monkeypatch.setattr(sys, "stdout", made)
    return made


def test_long_work_shows_its_stages_on_a_bar_that_is_then_wiped(at_once, monkeypatch):
    shown = terminal(monkeypatch)
    with showing_progress():
        begin("Opening")
        shown.wait_for("Opening…")
        for n in track("Counting", range(4)):
            shown.wait_for(f"Counting {n * 25:3}%")
    assert re.search(r"\r +\r$", shown.getvalue())


def test_short_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 600)
    shown = terminal(monkeypatch)
    with showing_progress():
        begin("Opening")
    assert shown.getvalue() == ""


def test_a_command_shows_progress(at_once, monkeypatch, tmp_path):
    hexnb.write_world(hexnb.generate_world(4, 4, 1), tmp_path / "vale")
    shown = terminal(monkeypatch)
    monkeypatch.setattr("hexnb.drawing.sheet.draw_tracks", lambda *_: shown.wait_for("map…") or "")
    assert main(["export", str(tmp_path / "vale"), str(tmp_path / "vale.svg")]) == 0
    assert re.search(r"Drawing the map….*\rWrote ", shown.getvalue(), re.DOTALL)


def test_a_panel_s_bar_shows_the_stage_and_goes_when_the_work_fails(at_once):
    bar, drawn = ProgressBar(), threading.Event()
    bar.observe(lambda change: "Reading &lt;b&gt;…" in change.new and drawn.set(), "html")

    def work():
        with bar.running():
            begin("Reading <b>")
            assert drawn.wait(30)
            raise hexnb.WorldError("No.")

    with pytest.raises(hexnb.WorldError):
        work()
    assert bar.html == ""


def test_every_import_and_export_tells_its_stages(tmp_path):
    game = hexnb.Campaign.create(None, hexnb.generate_world(4, 4, 1))
    calls = {
        "Painting the map": lambda: game.export_map(tmp_path / "a.png", hex_pixels=10),
        "Reading the hexes": lambda: game.export_map(tmp_path / "a.svg"),
        "Writing the key": lambda: game.export_gazetteer(tmp_path / "a.html"),
        "Writing the party tab": lambda: game.export_frames(tmp_path / "a.xlsx"),
        "Writing the hexes tab": lambda: game.export_world(tmp_path / "b.xlsx"),
        "Reading b.xlsx, tab hexes": lambda: game.update_world(tmp_path / "b.xlsx"),
        "Drawing the players' map": lambda: game.publish(tmp_path / "players"),
    }
    for title, call in calls.items():
        stages: list[Stage] = []
        with listening(stages.append):
            call()
        assert title in {stage.title for stage in stages}


def test_a_stopped_export_leaves_no_file(tmp_path):
    def stop(stage):
        if stage.title == "Writing the key":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), listening(stop):
        hexnb.export_gazetteer(hexnb.generate_world(4, 4, 1), tmp_path / "a.html")
    assert not list(tmp_path.iterdir())
