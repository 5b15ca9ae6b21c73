"""Following a route, against the same watches played one by one, and the clicks that it takes."""

import statistics
import tempfile

import hexnb
from benchmarks.campaigns import LONG, SIZES, campaign
from benchmarks.measure import Result, stopwatch
from hexnb.analysis.decisions import open_business
from hexnb.rules.route_entries import split

EXPEDITION = {"route": "0807", "via": ["0307", "0510", "0910"]}
"""From the sample's town and back, in about ten days."""


def _settle(game):
    count = 0
    while game.state.waiting:
        name, params = open_business(game.state)
        game.act(name, **params)
        count += 1
    return count


def _milliseconds(game):
    """For each watch followed, each played by hand, and each Go on in the console."""
    reach = game.watches_from_party(60)
    game.follow(reach.index[-1], watches=1)
    followed = by_hand = watches = 0
    clicks = []
    while game.state.route and watches < 200:
        _settle(game)
        followed += stopwatch(game.follow)
        played, _ = split(game.journal.entries(last=1)[0])
        game.undo()
        for watch in played:
            by_hand += stopwatch(lambda w=watch: game.act(w.action, **w.params))
        for _ in played:
            game.undo()
        console = game.console()
        clicks.append(stopwatch(console.route_bar.go))
        console.close()
        watches += len(played)
    return followed / watches * 1000, by_hand / watches * 1000, statistics.median(clicks) * 1000


def _expedition(seed):
    """Its days, the actions that it takes by hand, and its stops."""
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=seed)
    reports, endings = [game.follow(**EXPEDITION)], _settle(game)
    while game.state.route:
        reports.append(game.follow())
        endings += _settle(game)
    return game.day, sum(len(report.watches) for report in reports) + endings, len(reports)


def run(quick=False):
    size, length = (list(SIZES)[1], 0) if quick else (list(SIZES)[-1], LONG)
    with tempfile.TemporaryDirectory() as folder:
        for name, played in (("sample", 0), (size, length)):
            with hexnb.Campaign.open(campaign(name, played, folder=folder)) as game:
                followed, by_hand, click = _milliseconds(game)
            where = f"{name}, {played:,} watches"
            yield Result(
                f"A watch followed: {where}", followed, "ms", detail=f"{by_hand:.2g} by hand"
            )
            yield Result(f"Go on, in the console's kernel: {where}", click, "ms")
    days, actions, stops = map(statistics.mean, zip(*map(_expedition, range(20)), strict=True))
    detail = f"{days:.1f} days; {actions:.0f} actions by hand"
    yield Result("Stops on an expedition in the sample", stops, "stops", detail=detail)
