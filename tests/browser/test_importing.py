"""Importing and updating a world, by mouse in JupyterLab."""

import pytest
from playwright.sync_api import expect

import hexnb
from hexnb.world import amend, edit
from tests.browser.test_editing import gm  # noqa: F401

pytestmark = pytest.mark.browser


def test_update_from_a_file_and_settle_a_clash(gm):  # noqa: F811
    gm.open("Edit")
    gm.game.key_hex("0102", "From the console.")
    gm.did("Key 0102")
    first = gm.game.journal.first_world
    changes = [amend(first, "hexes", hex, {"key": "From the file."}) for hex in ("0102", "0103")]
    hexnb.write_world(edit(first, changes)[0], gm.game.path.with_name("vale.xlsx"))
    gm.tool("Update")
    gm.press("Review")
    gm.sees("1 clash to settle")
    gm.press("File")
    gm.sees("would change 2 hexes.")
    gm.press("Update the campaign")
    assert set(gm.did("World updated").hexes.key[["0102", "0103"]]) == {"From the file."}


def test_say_what_the_columns_of_a_key_are(gm, tmp_path):  # noqa: F811
    (key := tmp_path / "key.csv").write_text("Ann,0104,A ford.\nBo,0105,Six huts.")
    gm.tool("Update")
    with gm.page.expect_file_chooser() as chooser:
        gm.press("Upload")
    chooser.value.set_files(key)
    gm.sees("there is no header row")
    columns = gm.side.locator(".hx-import-columns select:visible")
    expect(columns).to_have_count(3)
    columns.nth(1).select_option(label="hex number")
    gm.sees("key.csv: a hex key")
    columns.nth(2).select_option(label="key text")
    gm.sees("→ A ford.")
    gm.press("Update the campaign")
    gm.sees("Updated")
    gm.game.revision  # noqa: B018 - catches up with the console
    assert gm.game.world.hexes.key["0105"] == "Six huts."
