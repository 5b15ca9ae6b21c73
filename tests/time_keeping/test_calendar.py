import datetime
import pickle

import pytest

import hexnb
from hexnb.widgets.console.rule_menus import words_of
from hexnb.world.date_reading import read_day
from hexnb.world.formula_sentences import Wording
from tests.time_keeping.calendars import VALE, gregorian
from tests.worlds import make_game, make_world

THERE_AND_BACK = ["0504", "0505"] * 5


def test_the_gregorian_calendar_agrees_with_datetime_for_five_centuries():
    calendar = make_world(calendar=gregorian("Saturday 1 January 1684")).ruleset.calendar
    for day in (*range(-400, 1500), *range(1500, 183_000, 13)):
        real, date = datetime.date(1684, 1, 1) + datetime.timedelta(day - 1), calendar.date(day)
        assert date.text == f"{real:%A} {real.day} {real:%B %Y}"
        assert date.day_of_year == real.timetuple().tm_yday
        assert read_day(calendar, date.text) == read_day(calendar, real.isoformat()) == day


def test_feasts_lie_outside_the_week_and_a_leap_feast_comes_in_its_years():
    rules = make_world(calendar=VALE).ruleset
    assert [str(rules.date(day)) for day in (2, 3, 4, 26, 27, 28)] == [
        *("Three 10 Thaw 411 AF", "Midyear 411 AF", "One 1 Long Frost 411 AF"),
        *("Midyear 412 AF", "Leapfeast 412 AF", "Two 1 Long Frost 412 AF"),
    ]
    assert [rules.season(day) for day in (5, 6, 15, 16)] == ["spring", "winter", "winter", "spring"]


@pytest.mark.parametrize(
    ("text", "day"),
    [("thaw 10th, 411", 2), ("the 1st of Long Frost", 4), ("Leapfeast", 27), ("day 40", 40)],
)
def test_dates_are_read_as_people_write_them(text, day):
    assert read_day(make_world(calendar=VALE).ruleset.calendar, text) == day


def test_a_moon_is_full_on_one_day_of_each_cycle():
    luna, ember = make_world(calendar=VALE).ruleset.calendar.moons
    assert [luna.phase(day) for day in (1, 2, 3, 5, 8)] == [
        *("new", "waxing crescent", "first quarter", "full", "waning crescent")
    ]
    assert [day for day in range(1, 52) if ember.phase(day) == "full"] == [1, 13, 26, 38, 51]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ({"kind": "month", "name": "Mud"}, "how many days Mud has"),
        ({"kind": "month", "name": "thaw", "days": 3}, "in the calendar already"),
        ({"kind": "month", "name": "Mud", "days": 3, "leap": "4 10"}, "no leap rule"),
        ({"kind": "moon", "name": "Pale", "days": 9, "phase": "blue"}, "phase: write new"),
        ({"kind": "weekday", "name": "Four", "days": 2}, "a weekday row has none"),
        ({"kind": "start", "name": "11 Thaw 411"}, "Thaw has 10 days"),
        ({"kind": "start", "name": "1 Thow 411"}, "Did you mean “Thaw”"),
    ],
)
def test_a_faulty_row_is_named(row, said):
    with pytest.raises(hexnb.WorldError, match=said) as error:
        make_world(calendar=[*VALE[1:], row])
    assert [problem.row for problem in error.value.problems] == [len(VALE) + 1]


@pytest.mark.parametrize(
    ("when", "days", "sentence"),
    [
        ("full_luna", [5, 13], "there is a full luna"),
        ("full_moon", [1, 5, 13], "there is a full moon"),
        ('ember == "full"', [1, 13], "the phase of ember is full"),
        ("thaw and not two", [2], "the month is Thaw and it isn't Two"),
        ("feast", [3], "it is a feast day"),
        ("day_of_month == 10", [2, 13], "the day of the month is 10"),
        ('weekday == "three" and year < 412', [2, 6, 9, 12], None),
    ],
)
def test_formulas_read_the_date(when, days, sentence):
    game = make_game(calendar=VALE, rules="classic")
    game.add_rule(id="omen", on="night", when=when, then='tell "Omen"')
    for _ in range(26):
        game.interact()
    assert game.log.day[game.log.text.str.contains("Omen Day")].tolist() == days
    assert sentence in (None, Wording(game.rules).condition(when))


def test_a_month_takes_no_word_from_the_weather():
    rules = make_world(calendar=[{"kind": "month", "name": "Frost", "days": 9}]).ruleset
    assert Wording(rules).condition("frost") == "the weather is frost"
    assert words_of(rules, "month") == [("frost", "month.frost")]


def test_date_words_need_a_calendar_and_come_in_the_menus():
    with pytest.raises(hexnb.WorldError, match="needs a calendar"):
        make_game().add_rule(id="x", on="night", when="full_moon", then="harm 1")
    rules = make_world(calendar=VALE).ruleset
    assert ("long frost", "long_frost") in words_of(rules, "month")
    assert ("full luna", "full_luna") in words_of(rules, "moon")


@pytest.mark.parametrize(
    "when", ["full_luna", "two", "winter and one", "day_of_year * year == 411 * 11"]
)
def test_a_forecast_is_what_play_gives_when_a_rule_reads_the_date(when):
    game = make_game(calendar=VALE, settings={"lost_clear": 0, "weather_table": "calm"},
                     tables=[{"table": "calm", "roll": "1", "result": "Fair"}])  # fmt: skip
    plain = game.forecast(THERE_AND_BACK * 2).mean_days
    game.add_rule(id="mud", on="dawn", when=when, then="delay 3")
    odds = game.forecast(THERE_AND_BACK * 2).days.to_dict()
    for hex in THERE_AND_BACK * 2:
        while game.world.grid.label(game.state.cell) != hex:
            if game.watch == "night":
                game.night_camp(rolls={"encounter": 6})
            else:
                game.move("N" if hex == "0504" else "S", rolls={"encounter": 6})
    assert odds == {game.day: pytest.approx(1)}
    assert game.day > plain


@pytest.mark.parametrize("name", ["vale", "vale.xlsx"])
def test_the_sheets_go_through_a_file(tmp_path, name):
    world = make_world(calendar=VALE, events=[{"name": "Fair", "date": "Midyear"}])
    assert hexnb.read_world(hexnb.write_world(world, tmp_path / name)) == world


def test_an_update_puts_a_new_month_in_its_place():
    game = make_game(calendar=VALE)
    months = [*VALE[:2], {"kind": "month", "name": "Mud", "days": 5}, *VALE[2:]]
    game.update_world(make_world(calendar=months))
    assert game.rules.date(3).month == "Mud"


@pytest.mark.parametrize(
    "notes",
    [
        {"Calendar": "Kind,Name,Notes\nholiday,Yule,Cold", "Events": "Name,Date\nWar,Long ago"},
        {"Calendar": "Month,Days\nThaw,30", "Events": "Event,Repeat\nRaid,often"},
        {"Calendar": "Kind,Name\nmonth,Thaw", "Events": "Name,Date,Repeat\nFair,Autumn,yearly"},
    ],
)
def test_tabs_of_notes_with_these_names_are_left_out(tmp_path, notes):
    for name, text in (notes | {"hexes": "hex,terrain\n0101,plains"}).items():
        (tmp_path / f"{name}.csv").write_text(text)
    world = hexnb.read_world(tmp_path)
    assert world.calendar.empty
    assert world.events.empty


def test_a_procedures_table_may_be_in_a_file_called_events(tmp_path):
    folder = hexnb.write_procedure(hexnb.world.stock_procedure("classic"), tmp_path / "mine")
    (folder / "events.csv").write_text("roll,result\n1,Rain\n2,Wolves")
    assert "events" in hexnb.read_procedure(folder).tables


def test_a_world_can_be_pickled_once_its_dates_have_been_read():
    world = make_world(calendar=VALE)
    date = world.ruleset.date(3)
    assert pickle.loads(pickle.dumps(world)).ruleset.date(3) == date  # noqa: S301 - our own
