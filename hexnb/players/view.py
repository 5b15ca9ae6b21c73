"""The players' object."""

from base64 import b64decode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hexnb.errors import RuleError, StorageError
from hexnb.grid import Cell, Grid
from hexnb.paths import as_path
from hexnb.players.chunks import KnownChunk, chunks_of, own_chunks
from hexnb.players.expedition import Expedition
from hexnb.players.known import Known, Look
from hexnb.players.mapper_work import OWN_COLOURS
from hexnb.players.phone_state import PhoneState
from hexnb.players.reading import STATE, campaign_in, decode, encode, fetch, grid_of

if TYPE_CHECKING:
    import pandas as pd

_WHEN = {"day": "int64", "watch": "str"}
_OUTING = {"session": "Int64", "expedition": "Int64"}


def _frame(
    records: Iterable[object], dtypes: Mapping[str, str], index: str | None = None
) -> "pd.DataFrame":
    # The viewer starts sooner, and in less memory, without pandas.
    from hexnb.frame_building import frame_of

    return frame_of(([getattr(each, name) for name in dtypes] for each in records), dtypes, index)


@dataclass(frozen=True, repr=False)
class PlayerView:
    """The campaign as the party knows it. As a cell's last line, it shows the map and panels.

    It is a read-only snapshot, and holds no reference to the campaign that it came from.
    """

    known: Known
    notice: str = ""
    """Why this may not be the newest state."""
    ready_chunks: Mapping[Cell, KnownChunk] | None = field(default=None, compare=False)
    """`chunks`, from a builder that has them already."""
    campaign: str = field(default="", compare=False)
    """A random public id, by which a player's file names its campaign."""
    phones: PhoneState = field(default_factory=PhoneState, compare=False)
    """Proposals, and a roll that is being asked. It is empty in a published view."""

    @classmethod
    def open(cls, path: str | Path, *, newest: str | None = None) -> Self:
        """Read a published folder, or its `state.json`.

        With `newest`, the state at that web address is shown instead, if it can be had.
        """
        file = as_path(path)
        file = file / STATE if file.is_dir() else file
        notice, campaign = "", campaign_in(file.parent)
        if newest:
            try:
                return cls(fetch(newest), campaign=campaign)
            except StorageError as error:
                notice = str(error)
        try:
            known = decode(file.read_bytes(), str(file))
        except OSError as error:
            raise StorageError(
                f"{file} can't be read ({error.strerror}). Give the folder that the GM published."
            ) from None
        notice = notice and f"{notice} This is an earlier one, from day {known.day}."
        return cls(known, notice, campaign=campaign)

    def to_json(self) -> bytes:
        """The bytes of `state.json`."""
        return encode(self.known)

    @cached_property
    def grid(self) -> Grid:
        """How the hexes lie and are numbered. With the map unshared, those of the Mapper's own."""
        return grid_of(self.known)

    @cached_property
    def chunks(self) -> Mapping[Cell, KnownChunk]:
        """The land by H3 chunk. Among a campaign's views, an unchanged one is the same object."""
        if not (chart := self.known.map):
            return own_chunks(self.known.own_map)
        return self.ready_chunks or chunks_of(chart.land, chart.links, self.grid)

    @cached_property
    def looks(self) -> Sequence[tuple[str, Look]]:
        """How each terrain of `chunks` is drawn."""
        if chart := self.known.map:
            return chart.looks
        painted = sorted({each.terrain for each in self.known.own_map.painted})
        return [(name, Look(OWN_COLOURS[name], name)) for name in painted]

    def has_role(self, player: str, role: str) -> bool:
        """A role that no one holds is open to every player."""
        return role != "gm" and self.roles.get(role, player) == player

    @property
    def places_here(self) -> list[str]:
        """The names of the known places in the party's hex. With no map, that may be any."""
        return sorted({place.name for place in self.known.places if place.hex == self.hex})

    @property
    def currencies(self) -> dict[str, int]:
        """The loot that a purchase can be paid in, the most plentiful first."""
        loot = sorted(self.known.loot_totals.items(), key=lambda pair: -pair[1])
        return {item: number for item, number in loot if item != "XP"}

    @property
    def day(self) -> int:
        return self.known.day

    @property
    def watch(self) -> str:
        return self.known.watch

    @property
    def hex(self) -> str | None:
        """Where the party last knew itself to be. None if the map isn't shared."""
        return self.known.map.party if self.known.map else None

    @property
    def weather(self) -> str:
        return self.known.weather

    @property
    def supplies(self) -> dict[str, int]:
        """Each supply's count, or the size of its usage die."""
        return dict(self.known.supplies)

    @property
    def roles(self) -> dict[str, str]:
        return dict(self.known.roles)

    @property
    def reports(self) -> dict[int, str]:
        """The Chronicler's Markdown, by expedition."""
        return {each.number: text for each in self.known.expeditions if (text := each.all_reports)}

    def expedition(self, number: int | None = None) -> Expedition:
        """By default the latest."""
        for each in reversed(self.known.expeditions):
            if number in (None, each.number):
                return each
        if self.known.expeditions:
            latest = self.known.expeditions[-1].number
            raise RuleError(f"There has been no expedition {number}. The latest is {latest}.")
        raise RuleError("There has been no expedition to report on. Start one first.")

    @property
    def hexes(self) -> "pd.DataFrame":
        """The hexes that the party has seen, by label."""
        columns = {"hex": "str", "terrain": "str", "name": "str", "crossed": "bool"}
        return _frame(self.known.map.land if self.known.map else (), columns, "hex")

    @property
    def mapper_work(self) -> "pd.DataFrame":
        """The Mapper's notes, marks, lines and paint, on the `shared` map and on their `own`."""
        from hexnb.frame_building import frame_of

        rows: list[tuple[str, ...]] = []
        for name, chart in (("shared", self.known.map), ("own", self.known.own_map)):
            if chart:
                rows += [(name, n.hex, "note", n.text, n.author) for n in chart.notes]
                rows += [(name, d.hex, d.kind, d.style, d.author) for d in chart.drawings]
        rows += [("own", p.hex, "paint", p.terrain, p.author) for p in self.known.own_map.painted]
        return frame_of(rows, dict.fromkeys(("map", "hex", "kind", "text", "author"), "str"))

    @property
    def features(self) -> "pd.DataFrame":
        """The places that the party knows of."""
        columns = {"name": "str", "hex": "str", "visited": "bool", "read_aloud": "str"}
        return _frame(self.known.places, columns)

    @property
    def party(self) -> "pd.DataFrame":
        """The roster, by name. `fatigue` is a column, and so is any condition that someone has."""
        columns = {"name": "str", "kind": "str", "hp": "Int64", "max_hp": "Int64"}
        columns |= {"player": "str", "status": "str"}
        frame = _frame(self.known.party, columns, "name")
        held = [dict(member.conditions) for member in self.known.party]
        for name in dict.fromkeys(["fatigue", *sorted(set().union(*held))]):
            column = f"{name} (condition)" if name in columns else name
            frame.insert(len(frame.columns) - 2, column, [each.get(name, 0) for each in held])
            frame[column] = frame[column].astype("int64")
        return frame

    @property
    def resources(self) -> "pd.DataFrame":
        """The ledger of supplies."""
        columns = {"resource": "str", "change": "int64", "balance": "int64", "reason": "str"}
        return _frame(self.known.ledger, _WHEN | columns | {"shortfall": "int64"} | _OUTING)

    @property
    def announcements(self) -> "pd.DataFrame":
        """The news that the GM has told the players."""
        return _frame(self.known.announcements, {"day": "int64", "text": "str"})

    @property
    def loot(self) -> "pd.DataFrame":
        """The ledger of loot and XP."""
        columns = {"item": "str", "change": "int64", "balance": "int64", "reason": "str"}
        return _frame(self.known.loot, _WHEN | columns | _OUTING)

    @property
    def people(self) -> "pd.DataFrame":
        """Those whom the party has met, with the day and the hex of meeting."""
        columns = {"name": "str", "known": "str", "day": "int64", "hex": "str"}
        return _frame(self.known.people, columns | _OUTING)

    @property
    def handouts(self) -> "pd.DataFrame":
        """The pictures that the GM has shown, newest first. `image` is a WebP file's bytes."""
        newest_first = self.known.handouts[::-1]
        frame = _frame(newest_first, {"day": "int64", "caption": "str"})
        return frame.assign(image=[b64decode(each.webp) for each in newest_first])

    @property
    def encounters(self) -> "pd.DataFrame":
        """Ended encounters, as the party saw them."""
        columns = dict.fromkeys(("hex", "outcome", "seen_as"), "str")
        return _frame(self.known.encounters, _WHEN | columns | _OUTING)

    @property
    def rumors(self) -> "pd.DataFrame":
        """The rumor log. A status is the party's belief."""
        columns = dict.fromkeys(("text", "status", "source"), "str")
        columns |= {"heard": "int64", "settled": "Int64", "pin": "str"}
        return _frame(self.known.rumors, columns | _OUTING)

    def __repr__(self) -> str:
        return f"<PlayerView “{self.known.name}”: day {self.day}, {self.watch}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from hexnb.viewer.player_screen import screen_for

        return screen_for(self)._repr_mimebundle_(**options)
