"""Takes console.png in real JupyterLab. Run it from the project's root, with Chromium installed."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.lab import jupyterlab, launch
from tests.browser.seat import Seat

CELL = """
import hexnb
game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=12)
calm = {"encounter": 6, "navigation": 6}
for day in (("NE", "NE", "NE"), ("N", "NW", "SW")):
    for way in day:
        game.move(None if game.state.position.origin else way, rolls=calm)
    game.night_camp(rolls=calm)
game.move("NW", rolls=calm)
game.move("SW", rolls={"encounter": 5, "forage": 2})
game
"""

with tempfile.TemporaryDirectory() as home, launch() as browser, jupyterlab(browser, home) as lab:
    gm = Seat(lab.run(CELL, viewport={"width": 1366, "height": 800})).sit_down()
    gm.page.wait_for_timeout(1500)
    gm.page.locator(".hx-console").screenshot(path=Path(__file__).with_name("console.png"))
    lab.close_pages()
