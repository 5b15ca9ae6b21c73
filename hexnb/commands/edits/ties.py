"""Keeps people tied to a feature or a faction that is renamed, moved or removed."""

from collections.abc import Iterator, Sequence

from hexnb.commands.edits.renames import renamed_or_removed
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world import Change, World, amend
from hexnb.world.people import Person
from hexnb.world.person_ties import feature_of, naming_place, people_of

_MOST_LISTED = 6

_Ties = Iterator[tuple[Person, dict[str, str]]]


def keep_ties(turn: Turn, before: World, changes: Sequence[Change], *, from_file: bool) -> None:
    """A file's removal may be half of a rename, so then the old names are left as they are."""
    if not any(change.sheet in {"features", "factions"} for change in changes):
        return
    ties = list(_places(before, turn.world, changes, from_file=from_file))
    ties += () if from_file else _factions(before, turn.world, changes)
    columns: dict[str, dict[str, str]] = {}
    for person, new in ties:
        columns.setdefault(person.key, {}).update(new)
    if columns:
        names = [turn.world.own.people[key].name for key in columns]
        who = join(names) if len(names) <= _MOST_LISTED else count(len(names), "person", "people")
        edits = [amend(turn.world, "people", key, new) for key, new in columns.items()]
        turn.edit(edits, f"Updated the ties of {who}.")


def _places(before: World, after: World, changes: Sequence[Change], *, from_file: bool) -> _Ties:
    ids = {change.key for change in changes if change.sheet == "features"}
    changed = [f for world in (before, after) for f in map(world.own.features.get, ids) if f]
    for old in naming_place(before, *sorted({*ids, *(feature.name for feature in changed)})):
        person, was = after.own.people.get(old.key), feature_of(before, old)
        if not (was and person and (person.place, person.hex) == (old.place, old.hex)):
            continue
        now = after.own.features.get(was.id)
        if now and feature_of(after, person) != now:
            moved = person.model_copy(update={"place": now.name})
            pinned = person.hex or feature_of(after, moved) != now
            yield person, {"place": now.name, "hex": after.grid.label(now.hex) if pinned else ""}
        elif not (now or from_file):
            yield person, {"place": "", "hex": after.grid.label(was.hex) * (was.hex in after)}


def _factions(before: World, after: World, changes: Sequence[Change]) -> _Ties:
    for old, new in renamed_or_removed("factions", before, after, changes, from_file=False):
        for person in people_of(after, old):
            yield person, {"faction": new.name if new else ""}
