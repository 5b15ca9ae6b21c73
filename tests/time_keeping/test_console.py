from hexnb.widgets.console.console import Console
from tests.console.driving import box, click, text
from tests.time_keeping.calendars import VALE
from tests.worlds import make_game


def test_a_gm_sets_up_a_calendar_schedules_an_event_and_tells_of_it():
    console = Console(game := make_game())
    click(console, "Calendar", "Set up the calendar", "Gregorian", "Save", "Show them")
    assert "Wednesday 1 March 1200" in text(console.status.widget)
    console.tabs.panels["Calendar"]._month.click({"do": "pick", "day": "5"})
    click(console, "Add an event")
    box(console, "Name").value, box(console, "Read aloud").value = "<b>Raid", "Smoke"
    click(console, "Save")
    assert "In 4 days<b>Raid" in text(console)
    click(console, "Pass time to it", "1 due", "Tell them…")
    assert (game.day, game.player_view().known.announcements) == (5, ())
    click(console, "Tell them")
    assert game.player_view().announcements.text.tolist() == ["Smoke"]


def test_a_prompt_is_put_off_or_told_from_the_last_watch():
    console = Console(game := make_game(calendar=VALE, events=[{"name": "Fair", "date": "day 2"}]))
    game.pass_time(days=1)
    click(console, "Put off…", "3 days")
    assert not game.prompts
    game.pass_time(days=3)
    click(console, "Tell the players…")
    box(console, "What the party hears").value = "A fair"
    click(console, "Tell them")
    assert game.events.status.tolist() == ["due", "put off", "told", "told"]


def test_the_site_row_shows_only_at_a_feature():
    crypt = {"hex": "0505", "name": "Crypt", "visibility": "overt", "dark": "yes"}
    console = Console(game := make_game(features=[crypt]))
    assert "At Crypt" not in text(console)
    game.explore(go_to="Crypt", rolls={"encounter": 6})
    click(console, "Enter", "Turn")
    assert "Turn 1, 10 min · watch in 35 Torch: 5 turns · Check in 1" in text(console)
    click(console, "Other light", "Leave")
    assert "10 min into the watch" in text(console)
