"""What a publish would newly reveal. It compares two players' states, so it misses nothing."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from hexnb.drawing.geometry import RADIUS, plane_of
from hexnb.drawing.seen_picture import squares_near
from hexnb.players.known import Known, KnownMap
from hexnb.players.reading import grid_of
from hexnb.sharing.mapper_news import mapper_news
from hexnb.words import count, join, mid_sentence

T = TypeVar("T", bound=Hashable)
_LISTED_HEXES = 24
SMALL_CHANGES = "Small changes, and no new names"


def _new(before: Iterable[T], after: Iterable[T]) -> list[T]:
    if before is after:
        return []
    old = set(before)
    return [each for each in after if each not in old]


def _at(hex: str | None) -> str:
    return f" ({hex})" if hex else ""


def _hexes(labels: list[str]) -> str:
    rest = len(labels) - _LISTED_HEXES
    return join(labels[:_LISTED_HEXES] + [f"{rest:,} more"] * (rest > 0))


def news(before: Known | None, after: Known) -> list[str]:
    """With no `before`, everything is new."""
    old = before or Known(1, "", 0, "")
    lines = list(_story(old if after.map else without_map(old), after))
    if old.map is not after.map:
        lines += [*_map(old.map, after.map), *_picture(old.map, after)]
    lines += [*mapper_news(old, after), *_party(old, after)]
    if (old.day, old.watch, old.weather) != (after.day, after.watch, after.weather):
        lines.insert(0, f"Day {after.day}, {after.watch}: {after.weather}")
    if after.date not in {"", old.date}:
        lines.insert(0, f"The date: {after.date}")
    if old.name != after.name:
        lines.insert(0, f"The campaign's name: {after.name}")
    return list(dict.fromkeys(lines)) or ([SMALL_CHANGES] * (old != after))


def without_map(known: Known) -> Known:
    """For comparing across a change in sharing, which gives or takes every record's hex."""
    if not known.map:
        return known
    return replace(
        known,
        map=None,
        places=tuple(replace(each, hex=None) for each in known.places),
        rumors=tuple(replace(each, pin=None) for each in known.rumors),
        encounters=tuple(replace(each, hex=None) for each in known.encounters),
        people=tuple(replace(each, hex=None) for each in known.people),
    )


def _map(old: KnownMap | None, new: KnownMap | None) -> Iterator[str]:
    if not new:
        yield from ["The map is no longer shared"] if old else []
        return
    old = old or KnownMap(new.orientation, new.parity, "")
    if old.party != new.party:
        yield f"The party is in {new.party}"
    if seen := _new(*([(x.hex, x.terrain) for x in each.land] for each in (old, new))):
        yield f"Terrain of {count(len(seen), 'hex')}: {_hexes([hex for hex, _ in seen])}"
    for hex, name in _new(*([(x.hex, x.name) for x in m.land if x.name] for m in (old, new))):
        yield f"Hex name: {name} ({hex})"
    stretches: dict[str, set[str]] = {}
    for link in _new(old.links, new.links):
        name = f"{link.kind.capitalize()}{link.name and ': '}{link.name}"
        if link.barrier:
            yield f"{name} (between {join(link.hexes)})"
        else:
            stretches.setdefault(name, set()).update(link.hexes)
    for name, hexes in stretches.items():
        yield f"{name} ({_hexes(sorted(hexes))})"
    for each in _new(old.differences, new.differences):
        yield f"{each.hex}: {each.text}"


def _picture(old: KnownMap | None, known: Known) -> Iterator[str]:
    """It names every hex that a changed piece shows some of."""
    if not (known.map and (picture := known.map.picture)):
        return
    pieces = _new(old.picture.pieces if old and old.picture else (), picture.pieces)
    changed, grid = {(piece.column, piece.row) for piece in pieces}, grid_of(known)
    shown = [
        hex
        for hex in _new(picture.beyond, (land.hex for land in known.map.land))
        if changed.intersection(squares_near(plane_of(grid).point(grid.parse(hex)), RADIUS + 5))
    ]
    if shown:
        yield f"The map's picture, in {count(len(shown), 'hex')}: {_hexes(shown)}"


def _story(old: Known, new: Known) -> Iterator[str]:
    for place in _new(old.places, new.places):
        aloud = place.read_aloud and f": “{place.read_aloud}”"
        yield f"Place{' reached' * place.visited}: {place.name}{_at(place.hex)}{aloud}"
    for rumor in _new(old.rumors, new.rumors):
        about = [rumor.status, rumor.from_whom]
        about += [f"pinned on {rumor.pin}"] if rumor.pin else []
        yield f"Rumor ({', '.join(filter(None, about))}): “{rumor.text}”"
    for told in _new(old.announcements, new.announcements):
        yield f"News on day {told.day}: “{told.text}”"
    for met in _new(old.encounters, new.encounters):
        saw = met.seen_as and f": “{met.seen_as}”"
        yield f"Encounter on day {met.day}, {met.watch}{_at(met.hex)}, {met.outcome}{saw}"
    reworded = {person.day for person in _new(new.people, old.people)}
    for person in _new(old.people, new.people):
        verb = "More on" if person.day in reworded else "Met"
        words = person.known and f": “{' '.join(person.known.split())}”"
        yield f"{verb} {mid_sentence(person.name)}{_at(person.hex)}{words}"
    for handout in _new(old.handouts, new.handouts):
        yield f"Picture{handout.caption and ': '}{handout.caption}"
    yield from _new(*([trip.title for trip in each.expeditions] for each in (old, new)))
    reports = (
        [(t.number, text) for t in each.expeditions if (text := t.all_reports)]
        for each in (old, new)
    )
    for number, report in _new(*reports):
        yield f"Report of expedition {number}: {count(len(report.split()), 'word')}"


def _party(old: Known, new: Known) -> Iterator[str]:
    if members := _new(old.party, new.party):
        yield f"Party: {join(member.name for member in members)}"
    if roles := _new(old.roles, new.roles):
        yield f"Roles: {join(f'{player} ({role})' for role, player in roles)}"
    for row in _new(old.loot, new.loot):
        verb = "Gained" if row.change > 0 else "Spent"
        yield f"{verb}: {abs(row.change):,} {row.item} ({row.reason}), {row.balance:,} in all"
    if rows := _new(old.ledger, new.ledger):
        reasons = dict.fromkeys(row.reason for row in rows)
        yield f"Supplies, {count(len(rows), 'ledger row')}: {join(reasons)}"
