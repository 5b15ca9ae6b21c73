"""What the Last watch tab leads to."""

from tests.console.driving import click, text


def test_the_people_of_the_partys_hex_are_listed(table):
    game, console = table(features=[{"hex": "0505", "name": "Mill"}])
    game.add_person("Maud", place="Mill")
    game.add_person("Hob", place="0505")
    shown = text(console.tabs.panels["Last watch"].widget)
    assert "People: Maud" in shown
    assert "People: Hob" in shown


def test_telling_players_of_an_event_leads_back_to_play(table):
    game, console = table()
    game.add_event("Fair", days=1, read_aloud="The fair opens.")
    game.downtime(1)
    click(console, "Tell the players…", "Tell them")
    assert console.tabs.open_name == "Last watch"
    assert "The fair opens." in game.watch_news().text
