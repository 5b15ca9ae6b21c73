"""From `hexnb lab` to a map that answers, beside JupyterLab running a one-widget notebook.

Each side is timed from the start of its process, in a browser that is open and has nothing cached.
Each click is made as soon as it can be, so a person's own time counts for neither.
"""

import compileall
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat

import hexnb
from benchmarks.campaigns import LONG, campaign
from benchmarks.measure import Result, Timing
from hexnb.cli.lab import set_up
from tests.browser.lab import LAPTOP, PATIENCE, jupyterlab, launch, wait_for_kernel

SCRIPTS = Path(sysconfig.get_path("scripts"))
HEXNB = SCRIPTS / "hexnb", "lab", "."
PLAIN = SCRIPTS / "jupyter-lab", "--LabApp.default_url=/doc/tree/one.ipynb"
ONE_WIDGET = """
import ipywidgets
button = ipywidgets.Button(description="Click")
button.on_click(lambda _: button.add_class("answered"))
button
"""
# Playwright's own click waits longer and longer between tries, which would be timed too.
CLICK = """(words) => {
  const buttons = [...document.querySelectorAll(".jp-OutputArea button")];
  const button = buttons.find((each) => each.innerText.trim().startsWith(words));
  button?.click();
  return Boolean(button);
}"""
MAP_DRAWN = """() => {
  const images = [...document.querySelectorAll(".hx-console .leaflet-image-layer")];
  return images.every((image) => image.complete) && images.some((image) => image.src.length > 2000);
}"""
HEX_CARD = "() => /Put party here|off the map/i.test(document.querySelector('.hx-right').innerText)"


def one_widget(page):
    wait_for_kernel(page)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_function(CLICK, arg="Click")
    page.wait_for_function("() => document.querySelector('.answered')")


def play(button, page):
    """Click that button of the launcher, and then a hex, until the hex's card shows."""
    page.wait_for_function(CLICK, arg=button)
    page.wait_for_function(MAP_DRAWN)
    box = page.locator(".hx-map").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 70)
    page.wait_for_function(HEX_CARD)


def seconds_until_done(browser, home, command, use):
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(PATIENCE)
        page, start = context.new_page(), time.perf_counter()
        with jupyterlab(browser, home, command) as lab:
            page.goto(f"{lab.url}/?token={lab.token}")
            use(page)
            return time.perf_counter() - start


def plain_jupyterlab(browser, scratch):
    home = Path(tempfile.mkdtemp(dir=scratch))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_WIDGET)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (home / "files").mkdir()
    nbformat.write(notebook, home / "files" / "one.ipynb")
    return seconds_until_done(browser, home, PLAIN, one_widget)


def first_game(browser, scratch):
    home = tempfile.mkdtemp(dir=scratch)
    return seconds_until_done(browser, home, HEXNB, partial(play, "Play the sample"))


def saved_game(size, watches, browser, scratch):
    home = Path(tempfile.mkdtemp(dir=scratch))
    set_up(home / "files")
    campaign(size, watches, folder=home).rename(home / "files" / "saved.hexnb")
    return seconds_until_done(browser, home, HEXNB, partial(play, "Continue"))


def run(quick=False):
    compileall.compile_dir(Path(hexnb.__file__).parent, quiet=1)  # As installing it does.
    cases = {"Play the sample, in a new folder": first_game}
    for size, watches in [("sample", 0)] if quick else [("sample", 0), ("100,000 hexes", LONG)]:
        length = f"{watches:,} watches" if watches else "new"
        cases[f"Continue: {size}, {length}"] = partial(saved_game, size, watches)
    with tempfile.TemporaryDirectory() as scratch, launch() as browser:
        sides = plain_jupyterlab, *cases.values()
        times = [[side(browser, scratch) for side in sides] for _ in range(1 if quick else 7)]
    floor, *timings = map(Timing.of, zip(*times, strict=True))
    for case, timing in zip(cases, timings, strict=True):
        what = f"From `hexnb lab` to a map that answers, against a one-widget notebook: {case}"
        yield Result(what, timing.median / floor.median, at_most=1.5, detail=f"{timing}; {floor}")
