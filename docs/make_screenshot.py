"""Takes the manual's screenshots in JupyterLab. Run it from the project's root, with Chromium."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.lab import jupyterlab, launch
from tests.browser.seat import Seat
from tests.pictures.drawn_maps import drawn_map

CONSOLE = """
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
PICTURE = """
import hexnb
game = hexnb.Campaign.create(None, hexnb.read_world("map.png", key="key.csv"), seed=12)
for way in ("NW", "NW", "SW"):
    game.move(None if game.state.position.origin else way, rolls={"encounter": 6, "navigation": 6})
game
"""
TERRAINS = {"sea": "water", "plain": "plains", "downs": "grassland"}

with tempfile.TemporaryDirectory() as home, launch() as browser, jupyterlab(browser, home) as lab:
    drawn = drawn_map(13, 8, spacing=64)
    drawn.image.save(lab.folder / "map.png")
    rows = (f"{c:02}{r:02},{TERRAINS.get(name, name)}" for (c, r), name in drawn.terrain.items())
    (lab.folder / "key.csv").write_text("\n".join(["hex,terrain", *rows]), encoding="utf-8")
    for file, cell in {"console.png": CONSOLE, "picture.png": PICTURE}.items():
        gm = Seat(lab.run(cell, viewport={"width": 1366, "height": 800})).sit_down()
        gm.page.wait_for_timeout(1500)
        gm.page.locator(".hx-console").screenshot(path=Path(__file__).with_name(file))
        lab.close_pages()
