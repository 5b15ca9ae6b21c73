"""Campaigns and published state in format 2 open whole. No test ever makes these files again."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from hexnb import Campaign, PlayerView
from hexnb.players.submissions import Submission
from hexnb.rules.events import KINDS, WorldEdited
from hexnb.world import SHEETS
from hexnb.world.stock import PROCEDURES
from tests.fixtures.make_campaigns import observe, observe_view
from tests.fixtures.stored_fields import stored_fields
from tests.journal.old_files import FIXTURES

each_procedure = pytest.mark.parametrize("rules", PROCEDURES)


def unzipped(name):
    return gzip.decompress((FIXTURES / "format-2" / f"{name}.gz").read_bytes())


def opened(rules, folder):
    (path := folder / f"{rules}.hexnb").write_bytes(unzipped(path.name))
    return Campaign.open(path)


def recorded(rules):
    return json.loads(unzipped(f"{rules}.json"))


def only_as_in(old, new, depth=3):
    """A later hexnb may add frames, sheets and columns, but no rows."""
    if not (depth and isinstance(old, dict)):
        return new
    return {
        key: only_as_in(value, new[key], 3 if key == "players" else depth - 1)
        for key, value in old.items()
    }


@each_procedure
def test_it_reads_as_it_did_with_its_snapshots_and_without(rules, tmp_path):
    old = recorded(rules)
    with opened(rules, tmp_path) as game:
        game.journal.check_integrity()
        assert only_as_in(old, observe(game)) == old
        with closing(sqlite3.connect(game.path)) as database, database:
            database.execute("DELETE FROM snapshots")
        with Campaign.open(game.path) as replayed:
            assert replayed.journal.now == game.journal.now


@each_procedure
def test_it_can_be_redone_played_on_and_undone_to_its_start(rules, tmp_path):
    with opened(rules, tmp_path) as saved:
        game = saved.copy()
    game.redo()
    assert game.supplies["lamps"] == 1
    assert "A slip." in str(game.redo_edit())
    game.pass_time(days=1)
    assert game.day == recorded(rules)["now"][1] + 1
    for entry in reversed(game.journal.entries()[1:]):
        game.undo() if entry.history == "play" else game.undo_edit()
    assert (game.day, game.hex, game.world) == (1, "0505", game.journal.first_world)


@each_procedure
def test_its_published_state_opens(rules):
    old = recorded(rules)["players"]
    assert only_as_in(old, observe_view(PlayerView.open(FIXTURES / f"published-2-{rules}"))) == old


def test_no_stored_field_is_renamed_moved_or_removed():
    """One with a default would otherwise read back as that default, and nothing would fail."""
    frozen = (FIXTURES / "format-2" / "fields.txt").read_text("utf-8").splitlines()
    assert set(frozen) - set(stored_fields()) == set()


def test_pictures_and_an_export_are_kept(tmp_path):
    with opened("classic", tmp_path) as game:
        assert game.world.players_picture.image.startswith(b"\x89PNG")
        origin = game.journal.facts(KINDS["WorldImported"])[-1].event.origin
        assert {"hexes", "pictures"} <= {change.sheet for change in game.journal.exported(origin)}
    with opened("four-watch", tmp_path) as game:
        assert game.world.image(game.world.person("Edda").picture).startswith(b"\x89PNG")


def final_kinds(kind):
    below = [final for each in kind.__subclasses__() for final in final_kinds(each)]
    return below or [kind]


def test_between_them_they_hold_all_that_the_format_can(tmp_path):
    """A new kind needs a new format, since a hexnb that lacks it would call the file damaged."""
    kinds, submissions, changes, astray, rows = set(), set(), [], [], {}
    for rules in PROCEDURES:
        with opened(rules, tmp_path) as game, closing(sqlite3.connect(game.path)) as database:
            entries = game.journal.entries(rolls=True)
            kinds |= {type(fact.event).__name__ for entry in entries for fact in entry.facts}
            submissions |= {type(sent.content) for sent in game.journal.submissions()}
            changes += (c for f in game.journal.facts(WorldEdited) for c in f.event.changes)
            astray.append(game.hex != game.believed_hex)
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                (count,) = database.execute(f"SELECT count(*) FROM {table}").fetchone()
                rows[table] = rows.get(table, 0) + count
    assert KINDS.keys() - kinds == {"PlayEvent", "PrepEvent"}
    assert submissions == {
        kind for kind in final_kinds(Submission) if kind.__module__.startswith("hexnb.")
    }
    assert {change.sheet for change in changes} == set(SHEETS)
    assert any(not change.rows for change in changes)
    assert any(astray)
    assert all(rows.values()), rows
