"""Takes the manual's pictures. Run it from the project's root, with Chromium installed.

With no arguments it takes them all. Otherwise, name some of the functions in `SCENES`.
"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))

from inked_map import inked_map

import hexnb
from tests.browser.finger import PHONE, Finger
from tests.browser.lab import jupyterlab, launch, local_page
from tests.browser.seat import Seat, start

IMAGES = Path(__file__).with_name("images")
CALM = {"encounter": 6, "navigation": 6}
WINDOW = {"width": 1366, "height": 800}


def save(name, png, largest=(1200, 1200), height=None):
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture = picture.crop((0, 0, picture.width, height or picture.height))
    picture.thumbnail(largest, Image.Resampling.LANCZOS)
    picture.save(IMAGES / f"{name}.webp", quality=82, method=6)


def shoot(gm, name, selector=".hx-console", height=None):
    """Save a picture of one element, or of its top."""
    gm.page.mouse.move(0, 0)
    gm.rest()
    gm.page.wait_for_timeout(1500)  # For the map's tiles to fade in.
    save(name, gm.page.locator(f"{selector}:visible").first.screenshot(), height=height)


def upload(gm, *files):
    with gm.page.expect_file_chooser() as chooser:
        gm.find("Upload files").click()
    chooser.value.set_files(files)


def map_and_key(lab):
    picture, key = inked_map()
    picture.save(lab.folder / "map.png")
    (lab.folder / "key.csv").write_text(key, encoding="utf-8")
    return lab.folder / "map.png", lab.folder / "key.csv"


def sample_game(lab, name):
    game = hexnb.Campaign.create(lab.folder / f"{name}.hexnb", hexnb.sample_world(), seed=12)
    game.assign_roles(caller="Ana", mapper="Bo", quartermaster="Cy", chronicler="Di")
    return game


def walk(game, *ways):
    for way in ways:
        game.move(None if game.state.position.origin else way, rolls=CALM)


def console_of(lab, game):
    cell = f"import hexnb\nhexnb.Campaign.open({game.path.name!r})"
    return Seat(lab.run(cell, viewport=WINDOW)).sit_down()


def launcher(lab):
    """The quick start's steps, and then a new campaign on a map's picture."""
    gm = start(lab)
    shoot(gm, "launcher", ".hx-launcher")
    gm.click("Play the sample")
    gm.sit_down().click("Share", "Start server")
    shoot(gm, "share", ".hx-right", 470)
    gm.click("Stop server", "Export")
    shoot(gm, "export", ".hx-right", 380)

    gm.click("‹ Campaigns", "New campaign")
    gm.page.get_by_placeholder("Seed").fill("339733")
    gm.click("Generate")
    gm.find("Begin the campaign").wait_for()
    shoot(gm, "new-campaign", ".hx-launcher")

    gm.click("‹ Campaigns", "New campaign")
    upload(gm, *map_and_key(lab))
    gm.page.locator(".hx-picture").wait_for()
    shoot(gm, "picture-setup", ".hx-launcher")
    gm.page.context.close()


def picture_map(lab):
    world = hexnb.read_world(*map_and_key(lab))
    with hexnb.Campaign.create(lab.folder / "inked.hexnb", world, seed=12) as game:
        game.reveal_hex(game.hex, radius=3)
        walk(game, "NE", "NE")
        shoot(console_of(lab, game), "picture-map")


def console(lab):
    with sample_game(lab, "console") as game:
        for day in (("NE", "NE", "NE"), ("N", "NW", "SW")):
            walk(game, *day)
            game.night_camp(rolls=CALM)
        walk(game, "NW")
        game.move("SW", rolls={"encounter": 5, "forage": 2})
        gm = console_of(lab, game)
        shoot(gm, "console")
        shoot(gm, "map", ".hx-map")
        gm.click_hex("0507", middle=game.hex)
        shoot(gm, "route")
        gm.click("Calendar")
        shoot(gm, "calendar", ".hx-right", 490)
        gm.click("People", "Prosper Gault")
        shoot(gm, "person", ".hx-right", 500)
        gm.click("Edit", "Paint")
        shoot(gm, "edit")
        gm.draft_the_fever_rule()
        shoot(gm, "house-rule", ".hx-rule-form")
        gm.click("✕ Back to play")
        game.add_creature("Footpad", hp="1d8", xp=10, AC=12, Attack="club 1d6", Morale=7)
        game.force_encounter("5 footpads, who want a toll for the bridge")
        game.change_creature_hp([1, 2], -3)
        gm.find("Fought").wait_for()
        shoot(gm, "encounter", ".hx-encounter")


def lost(lab):
    with sample_game(lab, "lost") as game:
        game.set_setting("lost", "veer")
        game.place("1004")
        game.move("N", rolls={"navigation": 1, "veer": 1, "encounter": 6})
        shoot(console_of(lab, game), "lost")


def bench(lab):
    cell = """
from hexnb.widgets.designer import Bench
bench = Bench()
bench.settings = {"encounter_chance": 2, "lost_hard": 4}
bench.set_trip("0312")
bench.show("trip", n=6, days=30)
bench
"""
    gm = Seat(lab.run(cell, viewport=WINDOW))
    gm.page.locator(".hx-odds-comparison").wait_for()
    gm.page.locator(".hx-halves select").first.select_option("Settings")
    gm.rest()
    first_tinted = gm.page.locator(".hx-changed").first
    first_tinted.evaluate(
        "(cell) => cell.closest('.hx-grid-scroll').scrollTo(0, cell.offsetTop - 120)"
    )
    shoot(gm, "bench", ".hx-bench")
    gm.click("Playtest")
    gm.click("Run")
    gm.page.get_by_text("by chance").first.wait_for()
    shoot(gm, "playtest", ".hx-bench")


def phone(lab):
    with sample_game(lab, "phone") as game:
        walk(game, "NW", "SW")
        game.start_server()
        ana, bo = (Finger(local_page(lab.browser, [], **PHONE)) for _ in range(2))
        ana.page.goto(game.player_links()["Ana"].url)
        bo.page.goto(game.player_links()["Bo"].url)
        bo.press("Draw")
        bo.tap("0608")
        bo.page.keyboard.type("Mind the bull")
        bo.choose("mark", "question")
        bo.tap("0506")
        bo.page.wait_for_function("() => !hexnb.outbox.pending().length")
        ana.page.wait_for_timeout(1000)
        save("phone", ana.page.screenshot(), (600, 650))
        game.stop_server()


def heat_map(_):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)
    game.change_supplies(rations=20 - game.supplies["rations"])
    hungry = game.atlas(back=True).p_hungry
    drawn = game.heat_map(hungry, title="Hungry on a round trip with 20 rations")
    save("heat-map", drawn.png(), (600, 650))


SCENES = (launcher, console, picture_map, lost, bench, phone, heat_map)

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        launch() as browser,
        jupyterlab(browser, home, (sys.executable, "-m", "hexnb", "lab", ".")) as lab,
    ):
        for scene in SCENES:
            if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
                scene(lab)
                lab.close_pages()
