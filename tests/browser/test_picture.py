"""From a map's picture to the first move, by mouse in JupyterLab."""

import math
import sys

import pytest
from playwright.sync_api import expect

import hexnb
from tests.browser.lab import jupyterlab
from tests.browser.seat import start
from tests.pictures.drawn_maps import drawn_map

pytestmark = pytest.mark.browser


def test_upload_a_picture_correct_its_numbers_and_play(chromium, tmp_path):
    drawn = drawn_map(first=0)
    drawn.image.save(file := tmp_path / "map.png")
    with jupyterlab(chromium, tmp_path, (sys.executable, "-m", "hexnb", "lab", ".")) as lab:
        gm = start(lab)
        page = gm.page
        gm.click("New campaign")
        with page.expect_file_chooser() as chooser:
            gm.find("Upload files").click()
        chooser.value.set_files(file)
        captions = page.locator(".hx-close-ups figcaption")
        expect(captions).to_have_count(3)
        printed = [f"{int(counted) - 101:04}" for counted in captions.all_inner_texts()]
        gm.click("Correct the numbers")
        for n, number in enumerate(printed):
            page.locator(".hx-picture-numbers input").nth(n).fill(number)
        gm.click("Use these numbers", "Terrain")

        map = page.locator(".hx-map")
        place = map.bounding_box()
        map.click()
        expect(page.locator(".hx-error")).to_contain_text("Pick a terrain first")
        assert map.bounding_box() == place
        gm.click("plains")
        map.click()
        expect(page.locator(".hx-picture")).to_contain_text("any hex that is wrong")
        gm.click("Begin the campaign")
        gm.sit_down().click("N")
        assert gm.clock == "Day 1, afternoon"
        page.context.close()

    with hexnb.Campaign.open(next(lab.folder.glob("*.hexnb"))) as game:
        assert math.dist(game.world.picture.centre("0000"), drawn.centres[0, 0]) < 3
        assert set(game.world.hexes.terrain) == {"plains"}
