"""A watch's news, to paste in a chat. It compares two `PlayerView`s, so it holds no secret."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, takewhile

from markupsafe import Markup

from hexnb.drawing import to_png
from hexnb.drawing.player_scene import player_scene
from hexnb.grid import chunk_of, disk
from hexnb.markup.data_urls import data_url
from hexnb.players import PlayerView
from hexnb.players.known import Known
from hexnb.rules.state import TRAIL_LENGTH
from hexnb.sharing.news import SMALL_CHANGES, news, without_map
from hexnb.words import join

_AROUND_PARTY, _AROUND_WAY = 3, 2
"""How many hexes the picture takes in."""
_HEX_PIXELS, _PICTURE_PIXELS = 120, 2000


@dataclass(frozen=True, repr=False)
class WatchNews:
    """What players have learnt since a watch began. As a cell's last line, it shows both parts."""

    before: PlayerView
    after: PlayerView
    watches: Sequence[str]
    """The names of a day's watches."""

    @cached_property
    def text(self) -> str:
        """Plain text: where the party went, what it found and met, and how it stands."""
        new = self.after.known
        now = f"It is now day {new.day}, {new.watch}{new.weather and ': '}{new.weather}"
        return "\n".join([self.heading, *(f"• {line}" for line in self.lines), now])

    @cached_property
    def lines(self) -> tuple[str, ...]:
        """The items of `text`. No step reads the whole map, since phones get them at each click."""
        old, new = self.before.known, self.after.known
        if not (old.map and new.map):
            old, new = without_map(old), without_map(new)
        return (*self._travel(), *_story(old, new), *_health(old, new), *_supplies(old, new))

    @cached_property
    def png(self) -> bytes | None:
        """The players' map around the party and the way it came. None if the map isn't shared."""
        scene = player_scene(self.after)
        if not scene.party:
            return None
        grid = self.after.grid
        near = set(disk(scene.party.cell, _AROUND_PARTY))
        near.update(*(disk(grid.parse(hex), _AROUND_WAY) for hex in set(self._way)))
        tiles = {cell: tile for cell, tile in scene.tiles.items() if cell in near}
        span = max(max(n) - min(n) for n in zip(*map(grid.position, near), strict=True))
        party = scene.party._replace(trail=[grid.parse(hex) for hex in self._way])
        pins = [pin for pin in scene.pins if pin.cell in tiles]
        sketches = [each for each in scene.sketches if near.issuperset(each.cells)]
        scene = replace(scene, tiles=tiles, party=party, pins=pins, sketches=sketches)
        return to_png(
            replace(scene, title=self.heading),
            hex_pixels=max(min(_HEX_PIXELS, _PICTURE_PIXELS // span), 1),
            legend=False,
        )

    @property
    def heading(self) -> str:
        old, new = self.before.known, self.after.known
        if new.day - old.day > 1:
            return f"Days {old.day} to {new.day}"
        first, nth = f"Day {old.day}, {old.watch}", self.watches.index(new.watch)
        day, last = new.day - (nth == 0), self.watches[nth - 1]
        if (old.day, old.watch) in {(day, last), (new.day, new.watch)}:
            return first
        return f"{first} to {last}" if day == old.day else f"{first} to day {day}, {last}"

    @cached_property
    def _trail_change(self) -> tuple[list[str], bool]:
        """The trail from where it is new, and whether that takes the place of some of the old."""
        old, new = self.before.known.map, self.after.known.map
        if not (old and new):
            return [], False
        had, has = (list(chain(*each.trail)) for each in (old, new))
        # A trail of full length loses its oldest hexes as it gains new ones.
        starts = range(len(had) if len(has) == TRAIL_LENGTH else 1)
        same, start = max((_alike(had[n:], has), -n) for n in starts or [0])
        if same and same < len(had) + start and len(has) >= len(had):
            return has[same - 1 :], True
        return [old.party, *(has[same:] if same == len(had) + start else ())], False

    @cached_property
    def _way(self) -> list[str]:
        """The hexes entered, after the one that the party began in."""
        if not (self._trail_change[0] and (chart := self.after.known.map)):
            return []
        return [hex for hex, _ in groupby([*self._trail_change[0], chart.party])]

    def _travel(self) -> Iterator[str]:
        known = self.after.known
        old, chart = self.before.known.map, known.map
        if not (old and chart):
            return
        cell = self.after.grid.parse(chart.party)
        chunk = self.after.chunks.get(chunk_of(cell))
        land = chunk.land.get(cell) if chunk else None
        about = ", ".join(filter(None, (land.name, land.terrain))) if land else ""
        way = " → ".join(self._way) + (about and f" ({about})")
        if known.astray:
            yield f"The party has lost its way. Last known: {way}"
        elif self._trail_change[1]:
            yield f"The party has its bearings. The way that it really went: {way}"
        else:
            yield f"{'Travel:' if self._way[1:] else 'The party is in'} {way}" + (
                ", part-way across" * bool(chart.origin)
            )
        noted = old.differences
        yield from (f"{each.hex}: {each.text}" for each in chart.differences if each not in noted)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        html = Markup('<p style="white-space: pre-line">{}</p>').format(self.text)
        if self.png:
            picture = Markup('<img alt="The map" width="500" src="{}">')
            html += picture.format(data_url(self.png))
        return str(html)


def _alike(one: list[str], other: list[str]) -> int:
    """For how many hexes two ways begin alike."""
    return sum(takewhile(bool, map(operator.eq, one, other)))


def _story(old: Known, new: Known) -> list[str]:
    """All the news of a publish, less what is worded here."""
    told_here = "day", "watch", "weather", "map", "party", "ledger"
    caught_up = replace(old, **{name: getattr(new, name) for name in told_here})
    return [line for line in news(caught_up, new) if line != SMALL_CHANGES]


def _health(old: Known, new: Known) -> Iterator[str]:
    earlier = {member.name: member for member in old.party}
    for member in new.party:
        if not (was := earlier.get(member.name)):
            yield f"{member.name} joins the party"
            continue
        had, has = dict(was.conditions), dict(member.conditions)
        changes = [member.status] * (member.status != was.status)
        if None not in (was.hp, member.hp) and was.hp != member.hp:
            changes.append(f"HP {was.hp} → {member.hp}")
        changes += [f"{name} {level}" for name, level in has.items() if had.get(name) != level]
        changes += [f"no more {name}" for name in had if name not in has]
        if changes:
            yield f"{member.name}: {', '.join(changes)}"


def _supplies(old: Known, new: Known) -> Iterator[str]:
    had = dict(old.supplies)
    changed = [
        f"{name} {old.amount(name, had.get(name, 0))} → {new.amount(name, left)}"
        for name, left in new.supplies
        if left != had.get(name, 0)
    ]
    if changed:
        yield f"Supplies: {', '.join(changed)}"
    if short := dict.fromkeys(r.resource for r in new.ledger[len(old.ledger) :] if r.shortfall):
        yield f"Went short of {join(short)}"
