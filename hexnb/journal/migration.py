"""Brings a campaign from format 1 to format 2."""

import json
import os
from pathlib import Path
from typing import Any

from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.identity import CHOICES, format_1_companion
from hexnb.journal.procedure_migration import store_procedure
from hexnb.journal.schema import CAMPAIGN_TABLE, NEW_TABLES, STAMP_REVISION
from hexnb.rules.knowledge import changes_in
from hexnb.world import Feature, replay


def to_format_2(database: Database, id: str, shares_map: bool | None) -> None:
    """Call it inside a write, so that the file is migrated whole or not at all.

    A new table needs only its line in `schema.NEW_IN_FORMAT_2`. Anything else is a step here.
    """
    run, entries = database.run, Entries(database)
    with entries.decoding():
        (row,) = database.query("SELECT rules, seed, revision, frame FROM campaign")
        for statement in ("DROP TABLE campaign", CAMPAIGN_TABLE, *NEW_TABLES):
            run(statement)
        run("INSERT INTO campaign VALUES (?, ?, ?, ?, ?, ?, 1, '')", *row, id, shares_map)
        run(STAMP_REVISION)
        store_procedure(database, row[0])
        _record_sightings(database, _latest_features(entries, row[0]))
    run("DELETE FROM snapshots")
    run("PRAGMA user_version = 2")


def format_1_map_choice(path: Path) -> bool | None:
    """Format 1 kept this in the Share choices until the players' folder had it, and then there."""
    choices = _json_object(format_1_companion(path, CHOICES))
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


def _latest_features(entries: Entries, procedure: str) -> dict[str, Feature]:
    """Each feature as it stands, or else as it last stood or would stand after a redo."""
    world = entries.first_world(procedure)
    latest = {feature.id: feature for feature in world.own.features}
    for status in ("done", "undone"):
        for entry in entries.select("history = 'prep' AND status = ?", status).values():
            world = replay(world, changes := changes_in(entry.facts))
            for id in (change.key for change in changes if change.sheet == "features"):
                if id in world.own.features and (status == "done" or id not in latest):
                    latest[id] = world.own.features[id]
    return latest


def _record_sightings(database: Database, features: dict[str, Feature]) -> None:
    """Format 1 held only a found feature's id, and showed players its record as it stood.

    They keep those words. They keep a moved feature's new hex only if they have seen that hex.
    """
    rows = database.query(
        "SELECT f.id, kind, event, f.cell FROM facts f JOIN entries e ON e.id = f.entry "
        "WHERE status != 'dropped' AND (kind GLOB 'Feature*' OR kind = 'HexesSeen') ORDER BY f.id"
    )
    events = [(fact, kind, json.loads(text), cell) for fact, kind, text, cell in rows]
    seen = {cell for _, kind, event, _ in events if kind == "HexesSeen" for cell in event["cells"]}
    named, visited = set[str](), set[str]()
    for fact, kind, event, cell in events:
        id = event.get("feature")
        feature = features.get(id) or Feature.model_construct(hex=cell, name="")
        if kind == "FeatureHidden":
            named.discard(id)
            visited.discard(id)
        elif kind == "FeatureNamed":
            named.add(id)
            event["name"] = feature.name
        elif kind == "FeatureVisited":
            visited.add(id)
            event["read_aloud"] = feature.read_aloud
        elif kind == "FeatureFound":
            event["sighting"] = [
                feature.hex if feature.hex in seen else cell,
                feature.name if id in named else feature.seen_as or feature.name,
                feature.read_aloud if id in visited else "",
            ]
        if id is not None:
            database.run("UPDATE facts SET event = ? WHERE id = ?", json.dumps(event), fact)
