"""Downtime with events, a site's turn, and forecasts under rules that read the date."""

import hexnb
from benchmarks.measure import Result, stopwatch, timed
from hexnb.rules.schedule import coming

_REPEATS = ("", "yearly", "full moon", "monthly")


def _game():
    return hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)


def _forecast(when):
    game = _game()
    game.add_rule(id="omen", on="night", when=when, then="encounter")
    return stopwatch(lambda: game.forecast("0303"))


def run(quick):
    days, plain, busy, site = 365 if quick else 3650, _game(), _game(), _game()
    for n in range(100):
        busy.add_event(f"Event {n}", days=n * 9 + 1, repeat=_REPEATS[n % 4])
    site.add_feature("0807", "Cellar", dark=True, visibility="overt")
    site.enter_site("Cellar")
    _forecast("forest")
    seconds = {
        f"Downtime of {days:,} days in the sample": stopwatch(lambda: plain.downtime(days)),
        "The same, with 100 more events": stopwatch(lambda: busy.downtime(days)),
        "The next day of each of those": timed(lambda: coming(busy.world, busy.state)).median,
        "A turn in a site": timed(lambda: site.pass_turn(rolls={"wandering": 6})).median,
        "A forecast, with a rule that reads no date": _forecast("swamp"),
        "The same, if it reads the moon": _forecast("full_moon"),
        "The same, if it reads the day of the month": _forecast("day_of_month == 3"),
    }
    for what, taken in seconds.items():
        yield Result(what, taken * 1000, "ms")
