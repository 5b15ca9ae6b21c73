"""Brings a campaign from format 1 to format 2."""

import json
import os
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from hexnb.journal.batches import line_of
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.format_1_rulesets import store_procedure
from hexnb.journal.format_1_sightings import record_sightings
from hexnb.journal.identity import CHOICES, format_1_side_file
from hexnb.journal.schema import ADD_REVISION, CAMPAIGN_TABLE, NEW_TABLES
from hexnb.journal.state_cache import PlayCache, PrepCache
from hexnb.rules import Prep, State


def to_format_2(database: Database, id: str, shares_map: bool | None) -> None:
    """Call it inside a write, so that the file is migrated whole or not at all.

    A new table needs only its line in `schema.NEW_IN_FORMAT_2`. Anything else is a step here.
    """
    run = database.run
    with Entries(database).decoding():
        ((*row, revision),) = database.query("SELECT rules, seed, frame, revision FROM campaign")
        for statement in ("DROP TABLE campaign", CAMPAIGN_TABLE, *NEW_TABLES):
            run(statement)
        run("INSERT INTO campaign VALUES (?, ?, ?, ?, ?, 1, '')", *row, id, shares_map)
        run(ADD_REVISION, int(revision))
        store_procedure(database, row[0])
        record_sightings(database)
        _keep_held_map(database)
        _batch_facts(database)
        run("DELETE FROM snapshots")
        PlayCache(database, State()).save_newest()
        PrepCache(database, Prep(Entries(database).first_world())).save_newest()
    run("PRAGMA user_version = 2")


def _batch_facts(database: Database) -> None:
    """Format 1 had a row for each fact. The steps before this one work on those rows."""
    entries = Entries(database)
    rows = database.query(
        "SELECT entry, kind, CAST(json(event) AS BLOB), day, watch, cell, "
        "session, expedition, text FROM facts ORDER BY entry, id"
    )
    for entry, own in groupby(rows, itemgetter(0)):
        entries.append_facts(entry, [line_of(*row[1:]) for row in own])
    database.run("DROP TABLE facts")


def _keep_held_map(database: Database) -> None:
    """In format 1, players were told when their party had veered."""
    ((text,),) = database.query("SELECT columns FROM sheets WHERE name = 'settings'")
    columns, row = json.loads(text), {"setting": "lost_map", "value": "held"}
    added = {name: [*columns.get(name, ()), row.get(name, "")] for name in columns | row}
    sql = "UPDATE sheets SET columns = ? WHERE name = 'settings'"
    database.run(sql, json.dumps(added, ensure_ascii=False))


def format_1_map_choice(path: Path) -> bool | None:
    """Format 1 kept this in the Share choices until the players' folder had it, and then there."""
    choices = _json_object(format_1_side_file(path, CHOICES))
    if isinstance(choices.get("map"), bool):
        return bool(choices["map"])
    folder = Path(os.path.expanduser(str(choices.get("folder") or f"{path.stem}-players")))  # noqa: PTH111
    manifest = _json_object(path.parent / folder / "published.json")
    return False if manifest.get("map") is False and "campaign" not in manifest else None


def _json_object(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
