"""What the tests of the rules share.

From 0505, where the party starts: N 0504, NE 0604, SE 0605, S 0506, SW 0405, NW 0404.
"""

from contextlib import contextmanager

import pytest

from hexnb import HexnbError
from hexnb.rules import engine
from tests.worlds import make_game

RULESETS = ("four-watch", "three-watch")
QUIET = {"navigation": 6, "encounter": 6, "forage": 6, "event": 6}
"""Real dice on which nothing happens."""


def three(*args, **kwargs):
    return make_game(*args, rules="three-watch", **kwargs)


def pc(name, hp=6, **columns):
    return {"name": name, "kind": "pc", "hp": hp, "max_hp": 6, **columns}


def feature(name, visibility="overt", hex="0505", **columns):
    return {"hex": hex, "name": name, "visibility": visibility, **columns}


def road(hexes, kind="road"):
    return {"kind": kind, "hexes": hexes}


def table(name, *results, **columns):
    return [
        {"table": name, "roll": str(face), "result": result, **columns}
        for face, result in enumerate(results, 1)
    ]


def names(report):
    """The rolls that an action made, in order, leaving out the next dawn's."""
    return [roll.name for roll in report.rolls if roll.name != "weather"]


def chance(report, name):
    """The n of an n-in-6 roll, or None if it wasn't rolled."""
    return next((roll.threshold for roll in report.rolls if roll.name == name), None)


def known(game):
    features = game.features
    return set(features.name[features.known])


def seen(game):
    return set(map(game.world.grid.label, game.state.chart.seen))


def crossed(game):
    return set(map(game.world.grid.label, game.state.chart.crossed))


def to_night(game):
    game.pass_time(len(game.rules.watches) - 1 - game.state.watch)
    return game


def step(game, direction, **rolls):
    """One watch's travel under either ruleset."""
    go = game.move if game.rules.name == "four-watch" else game.travel
    return go(direction, rolls=QUIET | rolls)


def stepped(game, dice, action, **params):
    """The engine's outcome for an action, with no GM and nothing saved."""
    land = engine.Surroundings(game.world, game.state)
    return engine.step(land, engine.Situation.of(game.state), engine.Step(action, params), dice)


def sleep(game, **rolls):
    """Skip to the night, and camp, under either ruleset."""
    if game.watch != "night":
        to_night(game)
    camp = game.night_camp if game.rules.name == "four-watch" else game.camp
    return camp(rolls=QUIET | rolls)


@contextmanager
def refused(game, words, error=HexnbError):
    """The block is refused in these words, and changes nothing."""
    before = game.journal.now
    with pytest.raises(error, match=words):
        yield
    assert game.journal.now == before


def play_one(game, choose):
    """Do one of the things on offer, or end the open encounter."""
    if game.open_encounter:
        return game.resolve(choose(["avoided", "parleyed", "fought", "omen"]))
    if game.state.questions:
        return game.answer(choose(game.prompts[0].choices).label)
    offered = [a for a in game.actions if a.available and a.needs != "destination"]
    action = choose(offered)
    while action.choices:
        action = choose([each for each in action.choices if each.available])
    return game.act(action.name, **action.params)
