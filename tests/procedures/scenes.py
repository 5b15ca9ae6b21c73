"""What the tests of the stock procedures share. The party starts at the foot of a long map."""

import pandas as pd

import hexnb
from hexnb.dice import odds
from hexnb.rules.engine import Situation, Step, Surroundings, step
from hexnb.rules.engine.movement import furthest
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.step import check_allowed
from tests.rules.scenes import table
from tests.worlds import make_game, make_world

START = "0330"
FAIR = table("weather", "Fair")


def long_world(terrain="plains", settings=None, tables=FAIR, **sheets):
    """30 hexes from south to north, in weather that never changes."""
    settings = {"start": START, "rations": 100} | (settings or {})
    return make_world(terrain, size=(5, 30), settings=settings, tables=tables, **sheets)


def long_game(rules, *args, **kwargs):
    return hexnb.Campaign.create(None, long_world(*args, **kwargs), rules=rules, seed=1)


def north(kind):
    """A path from the start to the top of the map."""
    return [{"kind": kind, "hexes": " ".join(f"03{row:02}" for row in range(30, 0, -1))}]


def hexes_north(game, **choices):
    """How many hexes due north the next Travel can cover."""

    run = Runner(Surroundings(game.world, game.state), Situation.of(game.state), dice=None)
    travel = game.rules.actions["travel"]
    check_allowed(run, travel, choices)
    return len(furthest(run, travel, ["N"] * 15).route)


def rolled(report, name):
    return [roll for roll in report.rolls if roll.name == name]


def exact_odds(game, action, measure, **params):
    """The probability of each value that `measure` gives for the action's outcome."""
    land, now = Surroundings(game.world, game.state), Situation.of(game.state)
    return odds(lambda dice: measure(step(land, now, Step(action, params), dice, dawn=False)))


def mean_count(game, action, kind, **params):
    """How many happenings of a kind the action has, on average."""

    def count(outcome):
        return sum(isinstance(each, kind) for each in outcome.happenings)

    return sum(n * chance for n, chance in exact_odds(game, action, count, **params).items())


def own_game(settings, terrain="plains", **sheets):
    """A campaign under a procedure that starts from nothing. A setting is a value or a row."""
    rows = [
        {"setting": name, **(given if isinstance(given, dict) else {"value": given})}
        for name, given in settings.items()
    ]
    frames = {name: pd.DataFrame(sheet) for name, sheet in (sheets | {"settings": rows}).items()}
    raw = {name: hexnb.world.RawSheet.of_frame(frame, name) for name, frame in frames.items()}
    return make_game(terrain, rules=hexnb.world.build_procedure("mine", raw))


def play_at_random(game, chance, actions):
    """Take any of the actions on offer, and settle whatever they open."""
    for _ in range(actions):
        if game.open_encounter:
            game.resolve("avoided")
        elif game.state.questions:
            game.answer(chance.choice(game.state.questions[0].answers)[0])
        elif offered := [a for a in game.actions if a.available and a.needs != "destination"]:
            action = chance.choice(offered)
            while action.choices:
                action = chance.choice(action.choices)
            game.act(action.name, **action.params)
