import pytest

from hexnb.experiments import trip_start
from hexnb.widgets import cells
from hexnb.widgets.designer import Bench, storage, watcher


@pytest.fixture
def bench_on(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(watcher, "SECONDS", 0.02)
    monkeypatch.setattr(cells, "_closers", {})
    # A test that is about its trip names a route. The rest plot a short one, which is quick.
    monkeypatch.setattr(trip_start, "_NEAR", 1)
    made = []

    def show(*source, cell="first", **options):
        """Run a notebook cell that shows a bench."""
        for module in (cells, storage):
            monkeypatch.setattr(module, "running_cell", lambda: cell)
        made.append(Bench(*source, **options))
        made[-1]._ipython_display_()
        return made[-1]

    yield show
    for bench in made:
        bench.close()
