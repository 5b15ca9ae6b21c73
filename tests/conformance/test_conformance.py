"""What must hold under any rules: each stock procedure, and rule sets made at random.

`RULE_SETS=200 pytest tests/conformance` tries more of those.
"""

import random

import pandas as pd
import pytest

import hexnb
from hexnb.dice import Dice, SeededDice
from hexnb.formulas import as_word
from hexnb.rules import events
from hexnb.rules.engine import Situation, Step, Surroundings, step
from tests.conformance.trips import settle, trips_in_memory
from tests.console.driving import buttons, text
from tests.players.games import MARKER
from tests.procedures.scenes import play_at_random

TRIPS = 120
ROUTE = ["0504", "0503", "0603"]
COUNTED = {
    "mean_encounters": events.EncounterOpened,
    "mean_hazards": events.HazardMet,
    "mean_lost": events.GotLost,
}


@pytest.fixture(scope="module")
def played(world, tmp_path_factory):
    """A campaign with a typed die, an undo and an edit among its watches."""
    path = tmp_path_factory.mktemp("games") / "game.hexnb"
    with hexnb.Campaign.create(path, world, seed=5, rolls={"weather": 5}) as game:
        game.start_expedition()
        chance = random.Random(5)
        play_at_random(game, chance, 30)
        game.undo()
        game.key_hex(game.hex, MARKER)
        play_at_random(game, chance, 30)
        assert game.day > 1
        yield game


def figures_of(rules, happened, state):
    """Those of one trip that a forecast averages."""
    lacks = {rules.lack_of(e.resource) for e in happened if type(e) is events.SupplyLacked}
    return {
        "mean_days": state.day,
        **{name: sum(type(e) is kind for e in happened) for name, kind in COUNTED.items()},
        **{f"p_{as_word(lack)}": 1 for lack in lacks},
    }


def test_playing_a_route_agrees_with_the_forecast(world):
    # The first dawn may roll dice, so every trip starts from the same one.
    first = hexnb.Campaign.create(None, world, seed=0, rolls={"weather": 5})
    # A forecast's party steers back after a veer, which it does only if it knows of it.
    first.set_setting("lost_map", "held")
    odds = first.forecast(ROUTE)
    expected = pd.Series(odds.measures())[list(odds.errors)]
    played = trips_in_memory(first, first.plan(ROUTE), TRIPS)
    trips = pd.DataFrame(figures_of(first.rules, *trip) for trip in played)
    assert set(trips) <= set(expected.index), "Play met a lack that the forecast rules out."
    trips = trips.reindex(columns=expected.index).fillna(0)
    # The last term allows for what is too rare to show in so few trips.
    allowed = 4 * (trips.sem() + pd.Series(odds.errors)) + 4 / TRIPS
    assert (abs(trips.mean() - expected) <= allowed).all(), (trips.mean(), expected)


class NamedDice(Dice):
    """Every roll of one name falls alike, so it doesn't matter that only play rolls for words."""

    def __init__(self, seed):
        self.seed = seed

    def entropy(self, name, _moment=None):
        chance = random.Random(f"{self.seed} {name}")
        return iter(lambda: chance.getrandbits(64), None)

    def roll(self, ask, effect, words=None):
        return effect(ask.dice.total(self.entropy(ask.name)))


def test_a_watch_in_play_ends_as_it_does_with_no_gm(world, monkeypatch):
    """Play stops for each encounter and question. A forecast goes straight on."""
    game, chance = hexnb.Campaign.create(None, world, seed=4), random.Random(4)
    settle(game)
    for seed in range(60):
        monkeypatch.setattr(SeededDice, "entropy", (dice := NamedDice(seed)).entropy)
        action = chance.choice(
            [a for a in game.actions if a.available and a.needs != "destination"]
        )
        while action.choices:
            action = chance.choice(action.choices)
        land, now = Surroundings(game.world, game.state), Situation.of(game.state)
        expected = step(land, now, Step(action.name, action.params), dice).situation
        game.act(action.name, **action.params)
        settle(game)
        assert Situation.of(game.state) == expected._replace(found=frozenset())


def test_an_unchanged_rerun_is_alike(played):
    again = hexnb.rerun(played)
    assert again.state == played.state
    assert again.journal.entries() == played.journal.entries()


def test_the_file_reopens_and_undoes_to_its_start(played):
    with hexnb.Campaign.open(played.path) as reopened:
        assert (reopened.state, reopened.world) == (played.state, played.world)
        assert reopened.procedure.equals(played.procedure)
        game = reopened.copy()
    while game.journal.undoable("play"):
        game.undo()
    while game.journal.redoable("play"):
        game.redo()
    assert game.state == played.state


def test_an_export_comes_back_as_no_change(played, tmp_path):
    game = played.copy()
    game.export_world(tmp_path / "world.xlsx")
    assert game.review_world(tmp_path / "world.xlsx").changes.empty
    begun = hexnb.Campaign.create(None, hexnb.read_world(tmp_path / "world.xlsx"))
    assert begun.procedure.equals(played.procedure)


def test_the_console_draws_every_watch(world):
    game, chance = hexnb.Campaign.create(None, world, seed=6), random.Random(6)
    console = game.console()
    for _ in range(12):
        play_at_random(game, chance, 1)
        assert f"Day {game.day}, {game.watch}" in text(console)
        assert not console.notice.html
        assert any(not button.disabled for button in buttons(console).values())
    console.close()


def test_no_secret_is_published(played, tmp_path):
    game = played.copy()
    game.write_report(game.draft_report())
    game.publish(tmp_path / "players")
    files = [file for file in (tmp_path / "players").rglob("*") if file.is_file()]
    assert MARKER in game.log.text.str.cat() + game.world.hexes.key.str.cat()
    assert MARKER.encode() not in b"".join(file.read_bytes() for file in files).lower()
    assert hexnb.PlayerView.open(tmp_path / "players").supplies == game.supplies
