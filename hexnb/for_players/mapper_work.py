"""The Mapper's notes, marks, lines and paint as they now stand, on both maps."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from hexnb.errors import PlaceError
from hexnb.for_players.corrections import cell_now
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.journal import Journal, Now
from hexnb.players.label import is_label
from hexnb.players.mapper_work import Drawing, Note, OwnMap, OwnTerrain, PaintedHex
from hexnb.players.submissions import Submitted
from hexnb.players.submissions.mapper import (
    MapChange,
    MapLine,
    MapMark,
    MapNote,
    MapPaint,
    in_force,
)

Sent: TypeAlias = Submitted[Any]


class MapperWork(NamedTuple):
    notes: tuple[Note, ...]
    drawings: tuple[Drawing, ...]
    """These and the notes are on the shared map."""
    own_map: OwnMap
    submitted: Sequence[Submitted[MapChange]]
    """What all of it came from. That is the GM's."""


class _LastWork(NamedTuple):
    changes: object
    corrected: object
    records: dict[tuple[str, str, int], Note | Drawing | None]
    """By author, id and the number of the first wording."""
    work: MapperWork


_last: WeakKeyDictionary[Journal, _LastWork] = WeakKeyDictionary()


def mapper_work(journal: Journal, now: Now) -> MapperWork:
    """The same object until the Mapper's work changes, or the party gets its bearings."""
    changes, corrected = SubmissionIndex.of(journal).map_changes, now.state.corrected
    last = _last.get(journal)
    if last and last.corrected != corrected:
        last = None
    if last and last.changes is changes:
        return last.work
    shown, by_id = in_force(changes), {(each.author, each.content.id): each for each in changes}
    records: dict[tuple[str, str, int], Note | Drawing | None] = {}
    on_map: dict[tuple[str, type], list[Any]] = defaultdict(list)
    for each in shown:
        first = wordings_of(each, by_id)[-1]
        key = each.author, each.content.id, first.number
        # Kept from last time, so that a new submission costs only its own hexes.
        records[key] = record = (last and last.records.get(key)) or _record(
            journal, now, each, first
        )
        on_map[each.content.map, type(record)].append(record)
    notes, drawings, own_notes, own_drawings = (
        tuple(on_map[map, kind]) for map in ("shared", "own") for kind in (Note, Drawing)
    )
    own_map = OwnMap(now.prep.world.grid.orientation, _painted(shown), own_notes, own_drawings)
    work = MapperWork(notes, drawings, own_map, shown)
    _last[journal] = _LastWork(changes, corrected, records, work)
    return work


def wordings_of(sent: Sent, by_id: Mapping[tuple[str, str], Sent]) -> list[Sent]:
    """A submission and, if it is a note, the earlier wordings that it replaced. Newest first."""
    versions = [sent]
    while isinstance(last := versions[-1].content, MapNote):
        earlier = by_id.get((sent.author, last.replaces or ""))
        if not earlier or earlier.number >= versions[-1].number:
            break
        if not isinstance(earlier.content, MapNote) or earlier.content.map != last.map:
            break
        versions.append(earlier)
    return versions


def label_now(journal: Journal, now: Now, sent: Submitted[MapChange], label: str) -> str:
    """Where one of a submission's hexes is now shown. Raises `PlaceError` if it names none."""
    if sent.content.map == "own":
        return label
    grid = now.prep.world.grid
    cell = grid.parse(label)
    moved = grid.label(cell_now(journal, cell, sent.after, now.state))
    return moved if is_label(grid, moved) else grid.label(cell)


def _record(
    journal: Journal, now: Now, sent: Submitted[MapChange], first: Submitted[MapChange]
) -> Note | Drawing | None:
    content, hex_now = sent.content, cache(partial(label_now, journal, now, first))
    # One that was sent while the map was kept back may name no hex at all.
    with suppress(PlaceError):
        match content:
            case MapNote(text=text) if text.strip():
                return Note(hex_now(first.content.labels[0]), text, sent.author, content.id)
            case MapMark(symbol=symbol, point=(hex, x, y)):
                return Drawing(symbol, ((hex_now(hex), x, y),), sent.author, content.id)
            case MapLine(style=style, points=points):
                placed = tuple((hex_now(hex), x, y) for hex, x, y in points)
                return Drawing(style, placed, sent.author, content.id)
    return None


def _painted(shown: Sequence[Submitted[MapChange]]) -> tuple[PaintedHex, ...]:
    """The newest paint shows. Taking one's own off uncovers any other player's."""
    coats: dict[tuple[str, str], OwnTerrain] = {}
    for each in shown:
        if isinstance(paint := each.content, MapPaint):
            for hex in paint.hexes:
                coats.pop((hex, each.author), None)
                if paint.terrain:
                    coats[hex, each.author] = paint.terrain
    top = {hex: PaintedHex(hex, terrain, author) for (hex, author), terrain in coats.items()}
    return tuple(top[hex] for hex in sorted(top))
