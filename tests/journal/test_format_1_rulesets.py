"""What format 1's Python rulesets stored carries on under their procedures."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hexnb import Campaign
from tests.fixtures.record_play import GAMES, observe

FIXTURES = Path(__file__).parents[1] / "fixtures"


def changed(tmp_path, *statements):
    file = Path(shutil.copy(FIXTURES / "format-1" / "three-watch.hexnb", tmp_path))
    with closing(sqlite3.connect(file)) as database, database:
        for statement in statements:
            database.execute(*statement)
    return Campaign.open(file)


@pytest.mark.parametrize("name", GAMES)
def test_each_open_encounter_of_a_released_game_ends_as_it_did(name, tmp_path):
    """Undo to every held watch, and end its encounter again with the new engine."""
    file = tmp_path / "saved.hexnb"
    file.write_bytes(
        gzip.decompress((FIXTURES / "release-0.1.0" / f"{name}.hexnb.gz").read_bytes())
    )
    with Campaign.open(file) as saved:
        game, ended = saved.copy(), 0
    while game.journal.undoable("play"):
        entry, after = game.journal.entries("play", last=1)[0], game.state
        game.undo()
        if entry.action == "resolve" and game.state.unfinished:
            game.act("resolve", rolls=entry.rolls, **entry.params)
            assert game.state.members == after.members
            assert game.state.supplies.keys() == after.supplies.keys()
            game.undo()
            ended += 1
    assert ended > 15
    assert observe(game)["clock"][0] == 1


def test_a_column_of_one_s_own_does_not_become_a_rule_or_public(tmp_path):
    tables = {"table": ["wilds"], "roll": ["1"], "result": ["A hare"], "When": ["dusk, mostly"]}
    sql = "UPDATE sheets SET columns = ? WHERE name = 'tables'"
    with changed(tmp_path, (sql, [json.dumps(tables)])) as game:
        assert game.world.tables[["when", "own When"]].to_numpy().tolist() == [["", "dusk, mostly"]]


def test_a_campaign_under_a_python_ruleset_opens_with_its_own_watches(tmp_path):
    renames = [
        (f"UPDATE {t} SET watch = 'noon' WHERE watch = 'late'",) for t in ("facts", "entries")
    ]
    with changed(tmp_path, ("UPDATE campaign SET rules = 'vigil'",), *renames) as game:
        assert (game.rules.name, game.rules.watches) == ("vigil", ("early", "noon", "night"))
        assert (game.day, len(game.encounters)) == (18, 2)
