"""Takes the manual's picture of a phone. Run it from the project's root, with Chromium."""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))

import hexnb
from tests.browser.finger import PHONE, Finger
from tests.browser.lab import launch, local_page

CALM = {"encounter": 6, "navigation": 6}

with (
    tempfile.TemporaryDirectory() as home,
    hexnb.Campaign.create(Path(home, "shore.hexnb"), hexnb.sample_world(), seed=12) as game,
    launch() as browser,
):
    game.assign_roles(caller="Ana", mapper="Bo", quartermaster="Cy", chronicler="Di")
    for way in ("NW", "SW"):
        game.move(way, rolls=CALM)
    game.start_server()
    ana, bo = (Finger(local_page(browser, [], **PHONE)) for _ in range(2))
    ana.page.goto(game.player_links()["Ana"].url)
    bo.page.goto(game.player_links()["Bo"].url)
    bo.press("Draw")
    bo.tap("0608")
    bo.page.keyboard.type("Mind the bull")
    bo.choose("mark", "question")
    bo.tap("0506")
    bo.page.wait_for_function("() => !hexnb.outbox.pending().length")
    ana.page.wait_for_timeout(1000)
    picture = Image.open(BytesIO(ana.page.screenshot())).convert("RGB")
    picture.quantize(128).save(Path(__file__).with_name("phone.png"), optimize=True)
    game.stop_server()
