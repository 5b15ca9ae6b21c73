"""Sheets as plain text, before they are validated: what readers give and writers take."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

import numpy as np
import pandas as pd

from hexnb.errors import Problem, WorldError
from hexnb.words import fold
from hexnb.world.fields import as_text
from hexnb.world.records import RECORDS

HEX_COLUMNS = ("hex", "terrain", "name", "key", "region")
SHEETS = ("hexes", *RECORDS)
GROUPED_SHEETS = ("tables", "calendar")
"""Those with several rows under one key, which change as one."""

_OTHER_NAMES = {
    "description": "notes",
    "center": "centre",
    "color": "colour",
    "hex_number": "hex",
    "hex_no": "hex",
    "hex_id": "hex",
    "hex_num": "hex",
    "hex_ref": "hex",
    "hex_label": "hex",
    "hex_code": "hex",
    "hex_coordinates": "hex",
    "coordinate": "hex",
    "coordinates": "hex",
    "coords": "hex",
    "xxyy": "hex",
    "terrain_type": "terrain",
    "biome": "terrain",
    "desc": "notes",
    "gm_notes": "notes",
    "danger": "dangerous",
    "hit_points": "hp",
    "hp_max": "max_hp",
    "rumor": "text",
    "rumour": "text",
    "going": "class",
    "four_watch_class": "class",
    "three_watch_event_modifier": "event_modifier",
    "three_watch_difficult": "difficult",
    "three_watch_height": "height",
}
_CREATURE_COLUMNS = {
    **dict.fromkeys(("monster", "monsters", "monster_name"), "name"),
    **dict.fromkeys(("creature", "creatures", "creature_name"), "name"),
    **dict.fromkeys(("experience", "exp", "xp_value"), "xp"),
    "loot": "treasure",
}
_PERSON_COLUMNS = {
    **dict.fromkeys(("npc", "npcs", "npc_name", "person", "character", "character_name"), "name"),
    **dict.fromkeys(("full_name", "who"), "name"),
    **dict.fromkeys(("occupation", "job", "profession", "position"), "role"),
    **dict.fromkeys(("location", "where", "home", "town", "settlement", "found_at"), "place"),
    **dict.fromkeys(("affiliation", "allegiance", "organization", "organisation"), "faction"),
    **dict.fromkeys(("what_the_party_knows", "party_knows", "players_know"), "known"),
    "known_as": "seen_as",
    "portrait": "picture",
}
_OWN_SPELLINGS = {"creatures": _CREATURE_COLUMNS, "people": _PERSON_COLUMNS}


def row_noun(sheet: str) -> str:
    """What one row of a sheet is called."""
    odd = {"hexes": "hex", "party": "member", "people": "person", "supplies": "supply"}
    return odd.get(sheet, sheet.removesuffix("s"))


@cache
def known_columns(sheet: str) -> tuple[str, ...]:
    return HEX_COLUMNS if sheet == "hexes" else tuple(RECORDS[sheet].columns())


@cache
def required_columns(sheet: str) -> tuple[str, ...]:
    if sheet in {"hexes", "settings"}:
        return known_columns(sheet)[:2]
    fields = RECORDS[sheet].model_fields
    return tuple(c for c, name in RECORDS[sheet].columns().items() if fields[name].is_required())


def _spelled(header: str) -> str:
    parted = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", header[:200])
    return re.sub(r"[\W_]+", "_", fold(parted)).strip("_")


def column_among(known: Collection[str], header: str) -> str | None:
    """The column that a header means: `Max HP`, `maxHP` and `maxhp` are all `max_hp`."""
    word = _spelled(header)
    joined = {name.replace("_", ""): name for name in known}
    for form in (word, word.removesuffix("s"), f"{word}s"):
        if name := joined.get(_OTHER_NAMES.get(form, form).replace("_", "")):
            return name
    return None


@lru_cache(maxsize=1024)
def column_name(sheet: str, header: str) -> str:
    """The known column that a header means, or else the header as it stands."""
    if sheet == "hexes" and column_among(["notes"], header):
        return "key"
    if column := _OWN_SPELLINGS.get(sheet, {}).get(_spelled(header)):
        return column
    return column_among(known_columns(sheet), header) or header.strip()


@dataclass(frozen=True)
class RawSheet:
    """Columns of stripped text under their headers, with where each row stands in its file."""

    columns: Mapping[str, Sequence[str]]
    source: str
    row_numbers: Sequence[int] | None = None
    row_sources: Sequence[str] | None = None
    """Each row's own file, for a sheet that was gathered from several."""

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, source: str) -> Self:
        if not isinstance(frame, pd.DataFrame):
            raise WorldError(f"{source} must be a DataFrame, not {type(frame).__name__}.")
        if frame.index.name is not None and frame.index.name not in frame.columns:
            frame = frame.reset_index()
        if frame.columns.has_duplicates:
            twice = frame.columns[frame.columns.duplicated()][0]
            raise WorldError(f"{source} has two columns called “{twice}”. Rename one.")
        cells = frame.to_numpy(object)
        columns = zip(frame.columns, np.where(pd.isna(cells), "", cells).T.tolist(), strict=True)
        return cls({str(name): list(map(as_text, values)) for name, values in columns}, source)

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, object]], source: str) -> Self:
        names = dict.fromkeys(name for row in rows for name in row)
        return cls({name: [as_text(row.get(name)) for row in rows] for name in names}, source)

    def __len__(self) -> int:
        return max(map(len, self.columns.values()), default=0)

    @property
    def numbers(self) -> Sequence[int]:
        """Row numbers as a spreadsheet shows them, under a header in row 1."""
        return self.row_numbers if self.row_numbers is not None else range(2, len(self) + 2)

    def place(self, row: int) -> tuple[str, int]:
        """The file and row number of the nth row."""
        return self.row_sources[row] if self.row_sources else self.source, self.numbers[row]

    def problem(self, row: int, message: str) -> Problem:
        return Problem(*self.place(row), message)

    def followed_by(self, other: Self) -> Self:
        columns = {
            name: [cell for s in (self, other) for cell in s.columns.get(name) or [""] * len(s)]
            for name in {**self.columns, **other.columns}
        }
        sources = [name for s in (self, other) for name in s.row_sources or [s.source] * len(s)]
        return type(self)(columns, self.source, [*self.numbers, *other.numbers], sources)

    def taking(self, rows: Sequence[int]) -> Self:
        """These rows in this order, each still known by its place in its file."""
        columns = {name: [cells[row] for row in rows] for name, cells in self.columns.items()}
        places = [self.place(row) for row in rows]
        return type(self)(columns, self.source, [n for _, n in places], [s for s, _ in places])

    def misspelt(self, known: Collection[str]) -> Iterator[Problem]:
        """Headers that all but spell a missing column, and so would leave it at its default."""
        missing = [name for name in known if name not in self.columns]
        for header in self.columns:
            word = "" if header in known else _spelled(header)
            alike = [name for name in missing if name[0] == word[:1]]
            swapped = [name for name in alike if sorted(name) == sorted(word)]
            for name in swapped[:1] or difflib.get_close_matches(word, alike, n=1, cutoff=0.82):
                message = (
                    f"The column “{header}” looks like a slip for “{name}”. Correct it, or add "
                    f"an empty “{name}” column to keep it as a column of your own."
                )
                yield Problem(self.source, None, message)

    def rows(self) -> Iterator[dict[str, str]]:
        for values in zip(*self.columns.values(), strict=True):
            yield dict(zip(self.columns, values, strict=True))

    def named(self, sheet: str) -> Self:
        """With known headers in their usual spelling. One spelled exactly so has first claim."""
        taken = set(self.columns)
        columns = {}
        for header, values in self.columns.items():
            name = column_name(sheet, header)
            columns[header if name in taken else name] = values
            taken.add(name)
        return type(self)(columns, self.source, self.row_numbers, self.row_sources)
