"""A file that can't be trusted is refused, and left as it was."""

import random
import sqlite3
from contextlib import closing

import pytest

from hexnb import Campaign, StorageError
from hexnb.grid import Grid
from hexnb.journal import batches
from tests.rules.scenes import step
from tests.worlds import make_game


@pytest.fixture
def path(tmp_path):
    game = make_game()
    step(game, "N")
    game.key_hex("0101", "Reeds.")
    game.copy(tmp_path / "game.hexnb").close()
    return tmp_path / "game.hexnb"


def rewritten(batch, old, new):
    lines = (line.replace(old.encode(), new.encode()) for line in batches.decompress(batch))
    return batches.compress(batches.Line("", "", line) for line in lines)


def tamper(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.create_function("rewritten", 3, rewritten)
        database.executescript(sql)


def check_refused(path, words):
    content = path.read_bytes()
    with pytest.raises(StorageError, match=words):
        Campaign.open(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


@pytest.mark.parametrize("keep", [0, 10, 100, 4096, 20_000, -4096, -1])
def test_a_truncated_file(path, keep):
    path.write_bytes(path.read_bytes()[:keep])
    check_refused(path, "game.hexnb. It is (damaged or cut short|not a hexnb campaign)")


def test_a_foreign_file(path):
    path.write_text("hex,terrain\n0101,forest\n" * 99, encoding="utf-8")
    check_refused(path, "not a hexnb campaign")
    path.unlink()
    tamper(path, "PRAGMA journal_mode = WAL; CREATE TABLE campaign (x)")
    check_refused(path, "not a hexnb campaign")


def test_a_newer_file(path):
    tamper(path, "PRAGMA user_version = 3; CREATE TABLE novelty (x)")
    check_refused(path, "newer hexnb .* Upgrade")


def test_no_file(tmp_path):
    for missing in tmp_path / "nothing.hexnb", tmp_path:
        with pytest.raises(StorageError, match="no campaign file"):
            Campaign.open(missing)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "sql",
    [
        *(f"DELETE FROM {table}" for table in ("campaign", "sheets", "entries", "batches")),
        "DROP TABLE snapshots",
        "CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM batches; END",
        *(f"UPDATE campaign SET {column} = 'x'" for column in ("id", "seed")),
        "DELETE FROM revisions",
        "UPDATE sheets SET columns = '{'",
        "UPDATE sheets SET columns = replace(columns, '\"0101\",', '')",
        "UPDATE sheets SET columns = replace(columns, '0101', 'oops')",
        "DELETE FROM sheets WHERE name = 'features'",
        "UPDATE sheets SET columns = replace(columns, 'travel.foot', 'travel.goot')",
        "UPDATE entries SET params = 'x'",
        "UPDATE batches SET facts = 'x'",
        "UPDATE batches SET facts = substr(facts, 1, length(facts) - 1)",
        *(
            f"UPDATE batches SET facts = rewritten(facts, '{old}', '{new}')"
            for old, new in (
                ("PartyPlaced", "Novelty"),
                ('"cell"', '"sell"'),
                ("null,null", "null"),
                ('"89', '"zz'),
                ("hexes", "oops"),
                ('"watch":1', '"watch":9'),
            )
        ),
    ],
)
def test_a_file_damaged_by_hand(path, sql):
    tamper(path, sql)
    check_refused(path, "damaged or cut short. Restore one of its backups")


def test_a_file_with_flipped_bytes_opens_or_is_refused(path):
    whole, chance, refusals = path.read_bytes(), random.Random(1), 0
    name = whole.index(b"game.hexnb")  # Another name there is a rename, which opening records.
    used = [place for place, byte in enumerate(whole) if byte and not 0 <= place - name < 10]
    for _ in range(150):
        content = bytearray(whole)
        content[chance.choice(used)] ^= 1 << chance.randrange(8)
        path.write_bytes(content)
        try:
            with Campaign.open(path) as game:
                assert game.actions
        except StorageError:
            refusals += 1
        assert path.read_bytes() == content
    assert refusals > 20


@pytest.mark.parametrize("sql", ["DELETE FROM snapshots", "UPDATE snapshots SET state = x'00'"])
def test_snapshots_are_only_a_cache(tmp_path, sql):
    game = make_game()
    for _ in range(70):
        game.pass_time(1)
    game.copy(tmp_path / "a.hexnb").close()
    tamper(tmp_path / "a.hexnb", sql)
    assert Campaign.open(tmp_path / "a.hexnb").state == game.state


def test_a_map_that_h3_would_now_lay_out_differently_is_refused(path, monkeypatch):
    axial, at_axial = Grid.axial, Grid.at_axial
    monkeypatch.setattr(Grid, "axial", lambda grid, cell: axial(grid, cell)[::-1])
    monkeypatch.setattr(Grid, "at_axial", lambda grid, q, r: at_axial(grid, r, q))
    check_refused(path, "h3 lays the map out differently")
