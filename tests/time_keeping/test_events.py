import pytest

import hexnb
from hexnb.errors import WouldRevealError
from tests.time_keeping.calendars import VALE, gregorian
from tests.worlds import make_game

CULT = [{"name": "The Cult", "hex": "0101", "goal": "Wake it", "clock": 3}]


def asked(game):
    return [prompt.question for prompt in game.prompts]


@pytest.mark.parametrize(
    ("event", "days"),
    [
        ({"date": "3 Long Frost"}, [6]),
        ({"days": 4}, [5]),
        ({"repeat": "every 12 days"}, [13, 25, 37]),
        ({"date": "day 30", "repeat": "Three"}, [32, 35, 38]),
        ({"date": "day 31", "repeat": "weekly"}, [31, 34, 37, 40]),
        ({"repeat": "11th of each month"}, [2, 14, 25, 38]),
        ({"date": "1 Long Frost", "repeat": "monthly"}, [4, 16, 28, 40]),
        ({"date": "Midyear", "repeat": "yearly"}, [3, 26]),
        ({"date": "Leapfeast", "repeat": "yearly"}, [27]),
        ({"repeat": "full Ember"}, [13, 26, 38]),
        ({"when": "feast and year == 412"}, [26, 27]),
        ({"repeat": "new Luna", "when": "winter"}, [9, 33]),
    ],
)
def test_an_event_falls_due_on_the_days_foreseen(event, days):
    game = make_game(calendar=VALE)
    game.add_event("Fair", **event)
    assert game.upcoming(39).day.tolist() == days
    game.downtime(39)
    assert game.events.day.tolist() == days


def test_a_formula_may_read_what_only_the_day_itself_tells():
    game = make_game(at={"0101": "swamp"}, events=[{"name": "Fever", "when": "swamp"}])
    game.pass_time(days=2)
    assert game.upcoming().empty
    game.place("0101")
    game.pass_time(days=1)
    assert asked(game) == ["Fever: day 4."]


def test_ten_years_of_downtime_fold_into_a_line_each():
    events = [{"name": "Mass", "repeat": "Sunday"}, {"name": "Comet", "date": "29 February 2028"}]
    game = make_game(calendar=gregorian("Monday 1 January 2024"), events=events, factions=CULT)
    report = game.downtime(3650)
    mass = "Mass: 521 times, from Sunday 7 January 2024 (day 7) to Sunday 25 December 2033"
    assert asked(game) == [
        "The clock of The Cult is full: Thursday 4 January 2024 (day 4). Wake it",
        f"{mass} (day 3647).",
        "Comet: Tuesday 29 February 2028 (day 1521).",
    ]
    assert str(report).count("Mass") == 1
    game.undo()
    assert asked(game) == []


def test_a_prompt_stays_until_it_is_dealt_with(tmp_path):
    game = make_game(path=tmp_path / "a.hexnb", events=[{"name": "Fair", "date": "day 2"}])
    game.pass_time(days=40)
    game.close()
    game = hexnb.Campaign.open(tmp_path / "a.hexnb")
    game.put_off("fair", 2)
    game.pass_time(days=1)
    assert asked(game) == []
    game.pass_time(days=1)
    done = game.prompts[0].choices[0]
    game.act(done.name, **done.params)
    assert game.events.status.tolist() == ["due", "put off", "done"]
    with pytest.raises(hexnb.RuleError, match="isn't due"):
        game.mark_done("Fair")


def test_no_edit_makes_anything_due():
    game = make_game(calendar=VALE, factions=[CULT[0] | {"clock": 99}])
    game.pass_time(days=9)
    game.add_event("Mass", date="day 1", repeat="daily")
    game.update_faction("The Cult", clock=2)
    game.set_calendar(today="One 1 Thaw 1")
    assert asked(game) == []
    with pytest.raises(hexnb.RuleError, match="already dawned"):
        game.add_event("Late", date="day 10")


def test_a_clock_that_is_turned_by_hand_prompts_only_while_it_is_full():
    game = make_game(factions=CULT)
    game.set_faction("The Cult", progress=3)
    assert len(game.prompts) == 1
    game.set_faction("The Cult", progress=0)
    assert asked(game) == []


def test_players_get_the_date_and_only_the_words_that_they_are_told():
    raid = {"name": "Raid", "date": "day 2", "read_aloud": "Smoke", "notes": "Orcs"}
    game = make_game(calendar=VALE, events=[raid])
    game.pass_time_to("Midyear")
    assert (game.player_view().known.date, game.watch) == ("Midyear 411 AF", "morning")
    assert game.prompts[0].choices[-1].params["words"] == "Smoke"
    game.tell_players("Fires at [[Orc camp|the ford]]", "Raid")
    assert game.player_view().announcements.text.tolist() == ["Fires at the ford"]
    assert asked(game) == []
    assert game.search("orcs").kind.tolist() == ["event"]
    assert game.search("ford").kind.tolist() == ["news"]
    with pytest.raises(WouldRevealError, match="The date, 1 Mud 7"):
        game.act("set_calendar", months="Mud, 9", today="1 Mud 7", reveal=False)


def test_events_keep_their_days_under_another_calendar():
    game = make_game(calendar=VALE)
    game.add_event("Fair", date="5 Long Frost")
    game.add_event("Howling", repeat="full Luna")
    before = game.upcoming()[["day", "name"]]
    game.set_calendar(months="Mud, 9", weekdays="", moons="", today="1 Mud 7")
    assert game.upcoming()[["day", "name"]].equals(before)


@pytest.mark.parametrize("days", range(1, 5))
def test_changing_one_part_of_the_calendar_shifts_no_other(days):
    game = make_game(calendar=VALE)
    game.pass_time(days=days)

    def ahead():
        moons = game.rules.calendar.moons[:2]
        return [(game.rules.date(d), [m.phase(d) for m in moons]) for d in range(1, 99)]

    before = ahead()
    game.set_calendar()
    assert ahead() == before


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ({}, "Say when it happens"),
        ({"date": "31 Thaw"}, "Thaw has 10 days"),
        ({"repeat": "often"}, "can't repeat by “often”"),
        ({"repeat": "yearly"}, "its first date"),
        ({"when": "ful_luna"}, "Did you mean “full_luna”"),
    ],
)
def test_an_event_that_cannot_be_read_is_refused(event, said):
    with pytest.raises(hexnb.HexnbError, match=said):
        make_game(calendar=VALE).add_event("Fair", **event)


def test_the_samples_calendar_leaves_its_weather_as_it_was():
    games = [hexnb.Campaign.create(None, hexnb.sample_world(), seed=3) for _ in range(2)]
    games[1].set_calendar(months="", weekdays="", moons="", today="")
    for game in games:
        game.downtime(400)
    assert games[0].weather.equals(games[1].weather)


def test_a_route_stops_when_an_event_falls_due_and_not_again():
    game = make_game(size=(1, 20), settings={"start": "0101", "lost_clear": 0})
    game.add_event("Fair", days=2)
    assert "Fair" in str(game.follow("0120", rolls={"encounter": 6}))
    assert game.day == 3
    game.follow("0120", rolls={"encounter": 6})
    assert game.day > 4


def test_the_gazetteer_has_the_calendar_and_each_event(tmp_path):
    game = make_game(calendar=VALE, events=[{"name": "<Fair>", "date": "Midyear", "notes": "0505"}])
    page = game.export_gazetteer(tmp_path / "all.html").read_text(encoding="utf-8")
    assert "moon, 12.5 days" in page
    assert '<a href="#event-%3Cfair%3E">&lt;Fair&gt;</a>' in page
