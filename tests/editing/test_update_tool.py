import re

import hexnb
from hexnb.formats.workbook import workbook_bytes
from tests.console.driving import click, text
from tests.worlds import make_world


def tool(console, name):
    console.tabs.open("Edit")
    console.tabs.panels["Edit"].open(name)
    return console.tabs.panels["Edit"].tool


def test_an_uploaded_world_is_reviewed_again_if_the_campaign_changes(game, console):
    update = tool(console, "Update")
    reread = make_world(at={"0101": "swamp"})
    sheets = {"hexes": reread.hexes[["terrain"]], "features": game.world.features}
    update._uploads.button.value = [{"name": "w.xlsx", "content": workbook_bytes(sheets)}]
    assert "terrain: plains → swamp" in text(update.widget)
    game.paint("0101", "hills")
    assert "1 clash to settle" in text(update.widget)
    click(update.widget, "All file", "Update the campaign")
    assert game.world.hexes.terrain["0101"] == "swamp"


def test_the_newest_export_is_offered_and_a_reveal_is_asked_about(game, console):
    (folder := game.path.parent / "exports").mkdir()
    sheet = game.export_world(folder / "vale") / "features.csv"
    assert hexnb.read_world(sheet.parent).origin
    sheet.write_text(sheet.read_text("utf-8-sig").replace("Mill", "Hag's Mill"), "utf-8")
    update = tool(console, "Update")
    click(update.widget, "Review")
    assert re.search("Players would see .*Hag's Mill", text(update.widget))
    click(update.widget, "Update, and show players this")
    assert game.world.feature("Hag's Mill")


def test_a_key_alone_leaves_the_rest_of_the_world(game, console):
    game.path.with_name("key.md").write_text("## 0101 (swamp)\nEels.\n## 0303\nWind.")
    size = len(game.world.hexes)
    click(tool(console, "Update").widget, "Review", "Update the campaign")
    assert (len(game.world.hexes), len(game.world.features)) == (size, 2)
    assert game.world.hexes.terrain[["0101", "0303"]].tolist() == ["swamp", "plains"]
