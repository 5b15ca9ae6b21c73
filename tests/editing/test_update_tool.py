import pytest

from hexnb.formats.workbook import workbook_bytes
from tests.console.driving import click, text
from tests.worlds import make_game, make_world

FEATURES = [
    {"hex": "0505", "name": "Mill", "visibility": "overt"},
    {"hex": "0505", "name": "<i>Vault</i>", "unlocked_by": "Mill"},
]


@pytest.fixture
def game(tmp_path):
    regions = [{"name": "Fells", "centre": "0303", "table": "SWAMP"}]
    with make_game(features=FEATURES, regions=regions, path=tmp_path / "game.hexnb") as game:
        yield game


@pytest.fixture
def console(game):
    console = game.console()
    yield console
    console.close()


def tool(console, name):
    console.shelf.open("Edit")
    console.shelf.panels["Edit"].open(name)
    return console.shelf.panels["Edit"].tool


def test_an_uploaded_world_is_reviewed_again_if_the_campaign_changes(game, console):
    update = tool(console, "Update")
    reread = make_world(at={"0101": "swamp"})
    sheets = {"hexes": reread.hexes[["terrain"]], "features": game.world.features}
    content = memoryview(workbook_bytes(sheets))
    update._tray.button.set_state(
        {"value": [dict(name="w.xlsx", type="", size=1, content=content, last_modified=0)]}  # noqa: C408
    )
    assert "terrain: plains → swamp" in text(update.widget)
    game.paint("0101", "hills")
    assert "1 clash to settle" in text(update.widget)
    click(update.widget, "All file", "Update the campaign")
    assert game.world.hexes.terrain["0101"] == "swamp"
