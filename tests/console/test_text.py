"""Links and dice in the console's text."""

from tests.console.driving import _in_pages as clickable
from tests.console.driving import click, pages, point, text


def follow(console, words):
    next(link for link in clickable(console, "a") if link.description == words).click()


def test_dice_and_tables_in_a_key_roll_and_leave_the_last_watch_and_redo_alone(table):
    game, console = table(at={"0505": {"key": "- 2d4 rats\n- [reaction]"}})
    game.pass_time(1)
    game.pass_time(2)
    game.undo()
    heading = game.journal.entries("play", last=1)[0].title
    for words in ("2d4", "[reaction]", "2d4", "2d4"):
        follow(console, words)
    console.refresh()
    assert heading in text(console)
    assert game.rolls.query("name == 'free roll'").dice.tolist() == ["2d4", "2d6", "2d4", "2d4"]
    assert game.journal.redoable("play")
    click(console, "Log")
    assert text(console).count("Free roll") == 4


def test_a_link_shows_its_place_and_that_links_back(table):
    features = [{"hex": "0303", "name": "Barrow"}]
    game, console = table(at={"0202": {"key": "A [[Barrow|mound]]."}}, features=features)
    point(console, "0202")
    follow(console, "mound")
    assert console.selected == game.world.cell("0303")
    assert "Linked from 0202" in text(console)
    assert any("data-wanted>\n    <b>Barrow" in page.html for page in pages(console))
    game.key_hex("0202", "Nothing.")
    assert "Linked from" not in text(console)
