import compileall
import gc
import logging
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import hexnb

# Test processes already share the cores, and NumPy's own threads would spin waiting for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("hexnb", deadline=None, derandomize=True, database=None)
settings.load_profile("hexnb")


def pytest_configure():
    """As installing it does. Where Python may not cache, each kernel would compile hexnb anew."""
    compileall.compile_dir(Path(hexnb.__file__).parent, quiet=1)
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Or each full collection looks through every module again, for a tenth of the tests' time."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_hidden_faults(caplog):
    """A widget shows a callback's crash instead of raising it, so fail on the log instead."""
    yield
    faults = [
        r for r in caplog.get_records("call") if r.name == "hexnb" and r.levelno >= logging.ERROR
    ]
    assert not faults, faults[0].exc_text


@pytest.fixture(autouse=True)
def wait_for_background_work(monkeypatch):
    """So what a panel shows doesn't depend on the machine's speed. A test may set 0 instead."""
    monkeypatch.setattr("hexnb.widgets.background.WAIT_SECONDS", None)


@pytest.fixture
def away_from_the_checkout(monkeypatch, tmp_path_factory):
    """A campaign with no file puts its players' folder by the working directory."""
    monkeypatch.chdir(tmp_path_factory.mktemp("working"))


@pytest.fixture(scope="session")
def chromium():
    """Chromium from the PATH, or from HEXNB_CHROMIUM. Tests that need it skip, except in CI."""
    # The headless shell is the same engine, without the cost of a browser's own windows.
    usual = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    names = os.environ.get("HEXNB_CHROMIUM"), *usual
    found = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    from tests.browser.lab import launch

    with launch(found) as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    """One JupyterLab for all browser tests."""
    from tests.browser.lab import jupyterlab

    with jupyterlab(chromium, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def notebook(lab):
    """`notebook("code", ...)` runs those cells in JupyterLab, and returns the Playwright page.

    A test that alters the page itself passes `shared=False`.
    """
    yield lambda *cells, **options: lab.run(*cells, **{"shared": True} | options)
    lab.close_pages()
    assert lab.take_outside_requests() == []
