"""A snapshot gives what replaying would, and the file stays small."""

import sqlite3
from contextlib import closing

import pandas as pd
import pytest

import hexnb
from benchmarks.campaigns import Wanderer
from benchmarks.storage import MapEditor
from hexnb import Campaign
from hexnb.journal import batches, state_cache
from hexnb.rules import events
from hexnb.world import SHEETS
from hexnb.world.stock import PROCEDURES
from tests.rules.scenes import feature
from tests.worlds import make_game, make_world


def written(game):
    """All of prep, with each sheet's rows in their order."""
    prep = game.journal.now.prep
    sheets = {name: dict(prep.world.sheet(name).columns) for name in SHEETS}
    return sheets, prep.pins, prep.stray_notes, prep.repaints, prep.reports, prep.shown


@pytest.fixture
def replayed(monkeypatch):
    """The edits that have been applied."""
    applied, apply = [], events.WorldEdited.apply
    monkeypatch.setattr(
        events.WorldEdited, "apply", lambda edit, prep: applied.append(edit) or apply(edit, prep)
    )
    return applied


def test_opening_replays_few_edits_and_undo_edit_goes_all_the_way_back(tmp_path, replayed):
    game = Campaign.create(None, hexnb.sample_world(), seed=1)
    editor, stages = MapEditor(game), [written(game)]
    for _ in range(14):
        for _ in range(10):
            editor.edit()
        stages.append(written(game))
    game.copy(tmp_path / "a.hexnb").close()
    replayed.clear()
    with Campaign.open(tmp_path / "a.hexnb") as saved:
        assert len(replayed) < state_cache.SNAPSHOT_EVERY
        game = saved.copy()
    for stage in reversed(stages[1:]):
        assert written(game) == stage
        for _ in range(10):
            game.undo_edit()
    assert (written(game), game.journal.undoable("prep")) == (stages[0], None)


def test_a_snapshot_keeps_every_sort_of_edit(tmp_path, monkeypatch, replayed):
    monkeypatch.setattr(state_cache, "SNAPSHOT_EVERY", 1)
    edited = make_game(features=[feature("Mill"), feature("Well"), feature("Oak")])
    edited.remove_feature("Mill")
    edited.paint("0101", "swamp")
    game = Campaign.create(None, edited.world, seed=1)  # Its first world has edits of its own.
    ghosts = pd.DataFrame({"roll": ["1", "2"], "result": ["A ghost", "Mist"], "Mood": ["", "sad"]})
    for name in "Ash", "Elk", "Owl":
        game.add_faction(name, hex="0101")
    game.update_faction("Ash", name="Yew")
    game.update_feature("Oak", height=2)
    game.add_creature("Wolf", Colour="grey")
    game.add_creature("Boar", AC=12)
    game.add_feature("0202", "Mill")
    game.remove_faction("Elk")
    game.set_table("ghosts", ghosts)
    game.add_rule(on="night", then="encounter [ghosts]")
    game.add_event("Fair", days=1)
    game.class_terrain("ash", like="barren")
    game.paint("0102", "ash")
    game.grow_map("east")
    game.update_hex("0103", encounter_chance=3)
    game.add_barrier("0303", "0304")
    game.pin("0505", "Here")
    game.update_world(make_world(settings={"name": "Other"}, features=[feature("Well")]))
    replayed.clear()
    again = game.copy(tmp_path / "a.hexnb")
    assert (written(again), replayed) == (written(game), [])
    with closing(sqlite3.connect(again.path)) as database, database:
        database.execute("UPDATE snapshots SET state = x'00'")
    assert written(Campaign.open(again.path)) == written(game)


def test_an_undone_edit_s_snapshot_is_not_used(monkeypatch):
    monkeypatch.setattr(state_cache, "SNAPSHOT_EVERY", 2)
    game = make_game()
    game.key_hex("0101", "Reeds.")
    game.key_hex("0102", "Mud.")
    game.undo_edit()
    assert written(game.copy()) == written(game)
    game.key_hex("0103", "Sand.")
    assert list(game.copy().world.hexes.key[["0101", "0102", "0103"]]) == ["Reeds.", "", "Sand."]


@pytest.mark.parametrize("rules", PROCEDURES)
def test_a_watch_adds_under_a_kilobyte(rules):
    game = Campaign.create(None, hexnb.sample_world(), rules, seed=2)
    game.change_supplies(**dict.fromkeys(game.supplies, 10**4))
    wanderer, sizes = Wanderer(game), []
    for watches in 100, 150:  # The first make the few snapshots that are always there.
        for _ in range(watches):
            wanderer.watch()
            wanderer.settle()
        sizes.append(len(game.to_bytes()))
    assert (sizes[1] - sizes[0]) / 150 <= 1000


def test_facts_are_found_in_any_batch_of_a_long_entry():
    game = make_game()
    facts = game.pass_time(days=batches.BATCH_SIZE).facts
    weather = [fact for fact in facts if isinstance(fact.event, events.WeatherRolled)]
    find = game.journal.facts
    assert game.journal.entries("play", last=1)[0].facts == facts
    assert find(events.WeatherRolled)[1:] == weather
    assert find(events.WeatherRolled, events.PartyPlaced, last=70) == weather[-70:]
    assert find(events.WeatherRolled, cell=game.state.cell, last=70) == weather[-70:]
    assert find(events.WeatherRolled, cell=game.world.cell("0101")) == []
    game.undo()
    assert len(find(events.WeatherRolled, last=70)) == 1
