"""Works out what players knew of features in format 1, which held only a found feature's id.

It showed them each record as it stood. So play gets the words of its day, and each later edit the
words that it showed, as if the campaign had been played in format 2.
"""

import json
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from hexnb.journal.batches import adapter
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.world import Feature, replay

_PLAY = """
SELECT f.id, entry, kind, event, f.cell FROM facts f JOIN entries e ON e.id = f.entry
WHERE status != 'dropped' AND (kind GLOB 'Feature*' OR kind = 'HexesSeen') ORDER BY f.id
"""
_EDITS = """
SELECT entry, status = 'done', event FROM facts f JOIN entries e ON e.id = f.entry
WHERE status != 'dropped' AND kind = 'WorldEdited' ORDER BY f.id
"""
_ADD_EDIT_SHOWN = """
INSERT INTO facts (entry, day, watch, cell, session, expedition, kind, event, text)
SELECT id, day, watch, cell, session, expedition, 'EditShown', ?, '' FROM entries WHERE id = ?
"""


class _FeatureVersion(NamedTuple):
    """A feature as an edit left it. Entry 0 is the first world."""

    entry: int
    done: bool
    feature: Feature


def record_sightings(database: Database) -> None:
    versions = _versions(database)
    facts = [(*row, json.loads(text), cell) for *row, text, cell in database.query(_PLAY)]
    seen = {cell for *_, kind, event, _ in facts if kind == "HexesSeen" for cell in event["cells"]}
    first: dict[tuple[str, str], int] = {}
    named, visited = set[str](), set[str]()
    for fact, entry, kind, event, cell in facts:
        if (id := event.get("feature")) is None:
            continue
        first.setdefault((id, kind), entry)
        own = versions.get(id) or [
            _FeatureVersion(0, True, Feature.model_construct(hex=cell, name=""))
        ]
        standing = [version for version in own if version.done] or own
        then = next((v for v in reversed(standing) if v.entry <= entry), standing[0]).feature
        if kind == "FeatureHidden":
            named.discard(id)
            visited.discard(id)
        elif kind == "FeatureNamed":
            named.add(id)
            event["name"] = then.name
        elif kind == "FeatureVisited":
            visited.add(id)
            event["read_aloud"] = then.read_aloud
        elif kind == "FeatureFound":
            # They keep a moved feature's new hex only if they have seen that hex.
            now = standing[-1].feature
            event["sighting"] = [
                now.hex if now.hex in seen else then.hex,
                then.name if id in named else then.seen_as or then.name,
                then.read_aloud if id in visited else "",
            ]
        database.run("UPDATE facts SET event = ? WHERE id = ?", json.dumps(event), fact)
    _record_wordings(database, versions, first)


def _versions(database: Database) -> dict[str, list[_FeatureVersion]]:
    world = Entries(database).first_world()
    versions = {feature.id: [_FeatureVersion(0, True, feature)] for feature in world.own.features}
    for (entry, done), rows in groupby(database.query(_EDITS), itemgetter(0, 1)):
        edits = (adapter("WorldEdited").validate_json(event) for *_, event in rows)
        world = replay(world, changes := [change for edit in edits for change in edit.changes])
        for id in (change.key for change in changes if change.sheet == "features"):
            if feature := world.own.features.get(id):
                versions.setdefault(id, []).append(_FeatureVersion(entry, bool(done), feature))
    return versions


def _record_wordings(
    database: Database,
    versions: dict[str, list[_FeatureVersion]],
    first: dict[tuple[str, str], int],
) -> None:
    """`first` is the entry in which each kind of event first happened to each feature."""

    def shown(id: str, version: _FeatureVersion) -> Iterator[tuple[str, str, str]]:
        feature = version.feature
        for kind, column, text in (
            ("FeatureFound", "name", feature.seen_as or feature.name),
            ("FeatureNamed", "name", feature.name),
            ("FeatureVisited", "read_aloud", feature.read_aloud),
        ):
            if (id, kind) in first and (first[id, kind] < version.entry or not version.done):
                yield id, column, text

    wordings: dict[int, list[Any]] = {}
    for id, own in versions.items():
        for version in own:
            wordings.setdefault(version.entry, []).extend(shown(id, version))
    for entry, words in wordings.items():
        if words:
            database.run(_ADD_EDIT_SHOWN, json.dumps({"lines": [], "wordings": words}), entry)
