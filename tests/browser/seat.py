"""The GM's seat: works the console with the mouse alone."""

import math
import re

from playwright.sync_api import expect

from hexnb.grid import Grid
from hexnb.ui.map.view import USUAL_PIXELS
from hexnb.widgets.console.tools import GROUP_OF
from tests.browser.lab import POLL_MS, local_page, wait_for_kernel

_AT_REST = """() => new Promise((resolve) => {
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (kernel.status !== "idle") return wait();
      kernel.anyMessage.disconnect(wait);
      resolve();
    }, 150);
  };
  kernel.anyMessage.connect(wait);
  wait();
})"""


def open_tool(page, name):
    """Click the tool's group in the bar, and then its tab."""
    group = page.locator(".hx-tools").get_by_role("button", name=GROUP_OF[name])
    picked = page.locator(".hx-tool-title > :is(b, [aria-pressed=true]):visible")
    if "mod-primary" not in group.get_attribute("class"):
        group.click()
        expect(group).to_have_class(re.compile("mod-primary"))
    if picked.inner_text() != name:
        page.locator(f".hx-tool-title [data-name='{name}']").click()
    expect(picked).to_have_text(name)


class Seat:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".hx-status")
        self.side = page.locator(".hx-right")

    def rest(self):
        self.page.evaluate(_AT_REST)

    def execute(self, code):
        """Run some code in the notebook's kernel, outside any cell."""
        self.page.evaluate(
            "code => jupyterapp.shell.currentWidget.sessionContext.session.kernel"
            ".requestExecute({code}).done.then(() => 0)",
            code,
        )

    def sit_down(self):
        expect(self.page.locator(".hx-to-NE")).to_be_visible(timeout=90_000)
        expect(self.page.locator(".hx-map img.leaflet-image-layer").first).to_be_visible()
        self.rest()
        return self

    def find(self, label):
        words = re.compile(rf"^{re.escape(label)}(\n|$)")
        return self.page.locator(".hx :is(button, a):visible").filter(has_text=words).first

    def click(self, *labels):
        """Click each in turn, and wait for the console to answer."""
        for label in labels:
            if label in GROUP_OF:
                open_tool(self.page, label)
                self.rest()
                continue
            before = self._shown()
            self.find(label).click()
            changed = f"(before) => ({self._SHOWN})() !== before"
            self.page.wait_for_function(changed, arg=before, polling=POLL_MS)
            self.rest()

    _SHOWN = "() => [...document.querySelectorAll('.hx')].map((each) => each.innerText).join()"

    def _shown(self):
        return self.page.evaluate(self._SHOWN)

    def click_hex(self, label, middle):
        """Click the map, which is centred on the hex `middle`."""
        grid, box = Grid(), self.page.locator(".hx-map").bounding_box()
        (x, y), (mid_x, mid_y) = (grid.centre(grid.parse(each)) for each in (label, middle))
        at = (x - mid_x) * USUAL_PIXELS, (y - mid_y) * USUAL_PIXELS
        assert math.hypot(*at) < box["height"] / 2
        self.page.mouse.click(
            box["x"] + box["width"] / 2 + at[0], box["y"] + box["height"] / 2 + at[1]
        )
        self.rest()

    def draft_the_fever_rule(self):
        """Fill in the manual's example of a house rule, and leave it unsaved."""
        self.click("Rulings", "Add a house rule")
        menus = self.page.locator(".hx-rule-form select:visible")
        for nth, label in ((1, "terrain"), (3, "swamp"), (6, "d6"), (7, "add a condition")):
            menus.nth(nth).select_option(label=label)
            self.rest()
        self.page.get_by_placeholder("Which condition").first.press_sequentially("fever")

    @property
    def clock(self):
        return self.page.locator(".hx-clock b").inner_text()

    def end_any_encounter(self):
        if self.page.locator(".hx-encounter").is_visible():
            self.click("Avoided")


def start(lab):
    """Open what `hexnb lab` serves, and wait for the launcher."""
    page = local_page(lab.browser, lab.outside)
    page.goto(f"{lab.url}/?token={lab.token}")
    wait_for_kernel(page)
    gm = Seat(page)
    expect(gm.find("Play the sample")).to_be_visible(timeout=90_000)
    gm.rest()
    return gm
