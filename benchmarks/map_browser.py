"""From a click to a changed map in real JupyterLab, beside a near-empty ipyleaflet map.

Each notebook has only a button and a map. The watches are played beforehand, so that the time is
the map's own.
"""

import tempfile
from pathlib import Path

from benchmarks.map_worlds import SIDES
from benchmarks.measure import Result, Timing
from tests.browser.lab import jupyterlab, launch

SETUP = """
import sys
sys.path.insert(0, {root!r})
import ipyleaflet as L, ipywidgets as w
from benchmarks.map_worlds import campaign, scene_of, watches
side, clicks = {side}, {clicks}
{design}
button, done = w.Button(description="Step"), w.Label("0", _dom_classes=["done"])
def clicked(_):
    step(int(done.value))
    done.value = str(int(done.value) + 1)
button.on_click(clicked)
w.VBox([w.HBox([button, done]), w.Box([shown], layout=dict(width="780px", height="480px"))])
"""
EMPTY = """
marker = L.CircleMarker(location=(0, 0))
shown = L.Map(layers=(marker,), crs=L.projections.Simple, zoom=0, layout=dict(height="480px"))
def step(n):
    marker.location = (n % 9 * 10 + 10, 0)
"""
HEXMAP = """
game = campaign(side)
scenes = [scene_of(game)]
for _ in watches(game):
    if scene_of(game).party != scenes[-1].party:
        scenes.append(scene_of(game))
    if len(scenes) > clicks:
        break
from hexnb.widgets.map import HexMap
view = HexMap(scenes[0])
shown = view.widget
def step(n):
    view.show(scenes[n + 1])
    view.keep_in_view(scenes[n + 1].party.cell)
"""
# Messages are handled in order, so the map has had all of its own once the label changes.
CLICK = """async () => {
  const done = document.querySelector(".done"), frame = () => new Promise(requestAnimationFrame);
  const changed = new Promise((resolve) => {
    const watcher = new MutationObserver(() => (watcher.disconnect(), resolve()));
    watcher.observe(done, { childList: true, characterData: true, subtree: true });
  });
  const start = performance.now();
  [...document.querySelectorAll(".jupyter-button")].find((b) => b.innerText === "Step").click();
  await changed;
  do await frame();
  while ([...document.querySelectorAll(".leaflet-image-layer")].some((image) => !image.complete));
  await frame();
  return (performance.now() - start) / 1000;
}"""


def click_times(lab, designs, clicks):
    """Clicks go round the designs in turn, so that a busy machine slows them all alike."""
    root = str(Path(__file__).parents[1])
    pages = [
        lab.run(SETUP.format(root=root, side=side, clicks=clicks + 1, design=design))
        for design, side in designs
    ]
    for page in pages:
        page.wait_for_selector(".leaflet-pane :is(img, canvas, path)", timeout=600_000)
        page.evaluate(CLICK)
    times = [[] for _ in pages]
    for _ in range(clicks):
        for page, taken in zip(pages, times, strict=True):
            taken.append(page.evaluate(CLICK))
            page.wait_for_timeout(350)  # Long enough for a pan to end.
    lab.close_pages()
    return [Timing.of(taken) for taken in times]


def run(quick=False):
    sizes = dict(list(SIDES.items())[: 2 if quick else None])
    with (
        tempfile.TemporaryDirectory() as home,
        launch() as browser,
        jupyterlab(browser, home) as lab,
    ):
        designs = [(EMPTY, None), *((HEXMAP, side) for side in sizes.values())]
        empty, *maps = click_times(lab, designs, 12 if quick else 30)
        for name, timing in zip(sizes, maps, strict=True):
            what = f"Map alone, click to pixels, against a marker on an empty map: {name}"
            yield Result(what, timing.median / empty.median, at_most=2, detail=f"{timing}; {empty}")
