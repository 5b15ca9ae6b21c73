"""Importing and updating a world, by mouse in JupyterLab."""

import pytest

import hexnb
from hexnb.world import amend, edit
from tests.browser.test_editing import gm  # noqa: F401

pytestmark = pytest.mark.browser


def test_update_from_a_file_and_settle_a_clash(gm):  # noqa: F811
    gm.game.revision  # noqa: B018 - catches up with the console
    gm.game.key_hex("0102", "From the console.")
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
