"""From an edit in the designer's grid to redrawn plots, in the browser, beside a bare button."""

import tempfile

from benchmarks.measure import Result, Timing
from tests.browser.lab import jupyterlab, launch

SETUP = """
from contextlib import suppress
import ipywidgets as w
import hexnb
from hexnb.grid import distance
from hexnb.widgets.designer import Bench

label, button = w.Label("0").add_class("bare"), w.Button(description="Bare")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
display(w.HBox([button, label]))
"""
ROUTE = """
world = hexnb.generate_world({side}, {side}, seed=11)
game = hexnb.Campaign.create(None, world, "{rules}", seed=1)
here = game.state.cell
for goal in sorted(world.own.hexes, key=lambda cell: -distance(here, cell)):
    with suppress(hexnb.RuleError):
        if world.terrain_at(goal).going != "water":
            route = list(game.plan(goal).labels[:{hexes}])
            break
assert len(route) == {hexes}
bench = Bench(game, route, back={back})
bench.view.editor.refresh("settings")
bench
"""

# Times from the event until the frame after the watched element changes.
_TIME = """([element, watched, typed]) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("Nothing was redrawn")), 30000);
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
  });
  observer.observe(watched, { childList: true, subtree: true, characterData: true });
  if (typed) {
    element.focus();
    element.value = typed;
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const start = performance.now();
  if (typed) element.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  else element.click();
})"""
_VALUE_OF = """(name) => [...document.querySelectorAll(".hx-grid tbody tr")]
  .find((row) => row.querySelector("textarea").value === name).querySelectorAll("textarea")[1]"""


def _measure(page, repeats):
    page.wait_for_selector(".hx-odds-comparison")
    page.wait_for_selector(".hx-grid textarea")
    bare = [page.get_by_role("button", name="Bare").element_handle(), page.query_selector(".bare")]
    plots = page.query_selector(".hx-page:has(> .hx-odds-comparison)")
    cell = page.evaluate_handle(_VALUE_OF, "night_rations")
    clicks, edits = [], []
    for turn in range(repeats + 2):
        clicks.append(page.evaluate(_TIME, [*bare, None]))
        page.wait_for_timeout(100)
        edits.append(page.evaluate(_TIME, [cell, plots, str(2 + turn % 2)]))
        page.wait_for_timeout(100)
    return Timing.of(clicks[2:]), Timing.of(edits[2:])


def run(quick=False):
    trips = [(30, 10, False), (30, 5, True)]
    trips += [] if quick else [(130, 60, False), (130, 30, True)]
    cases = [(rules, *trip) for trip in trips for rules in ("four-watch", "three-watch")]
    with (
        tempfile.TemporaryDirectory() as home,
        launch() as browser,
        jupyterlab(browser, home) as lab,
    ):
        for rules, side, hexes, back in cases:
            page = lab.run(SETUP, ROUTE.format(rules=rules, side=side, hexes=hexes, back=back))
            bare, edit = _measure(page, 5 if quick else 15)
            lab.close_pages()
            trip = f"{hexes} hexes and back" if back else f"{hexes} hexes"
            yield Result(
                f"An edit to redrawn plots, {rules}, {trip}, beside a bare button",
                edit.median / bare.median,
                at_most=8,
                detail=f"{edit} against {bare}",
            )
