"""A hex key as GMs keep one, with any number of rows a hex, and how it joins a map."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from hexnb.errors import PlaceError
from hexnb.formats.gaps import gaps_between, in_one_piece
from hexnb.formats.gathered import GatheredWorld, refusal, sheet_of
from hexnb.formats.headers import KEY_COLUMNS, key_names
from hexnb.formats.key_hexes import key_grid, key_numbering, labelled, placed_rows
from hexnb.grid import ColumnAndRow
from hexnb.progress import begin, track
from hexnb.words import count, fold
from hexnb.world import UNPAINTED, RawSheet, stock
from hexnb.world.build_steps import grid_of
from hexnb.world.label_styles import with_zeros_restored
from hexnb.world.raw import known_columns

_NOTHING = {"", "none", "nothing", "n/a", "empty", "no"}
_IN_SIGHT = {"landmark", "visible", "obvious", "public"}
_NAMES = re.compile(r"name|feature(?: \d+)?")
_TEXTS = re.compile(r"notes|key(?: \d+)?")
_KeyedRow = tuple[int, dict[str, str]]
_OF_FEATURE = known_columns("features")[2:]


def as_key(sheet: RawSheet) -> RawSheet:
    """With the headers that a key may have in their usual spelling."""
    names = key_names(list(sheet.columns))
    return replace(sheet, columns=dict(zip(names, sheet.columns.values(), strict=True)))


def _painted(key: RawSheet) -> int:
    return sum(map(bool, key.columns.get("terrain", ())))


def _terrain_among(text: str) -> str | None:
    """The stock terrain in a list such as `cliffs/forest` or `plains, king's road`."""
    parts = [part.strip() for part in re.split(r"[,;/+&()]| (?:and|with) ", fold(text))]
    known = [part for part in parts if stock.terrain_called(part)]
    if len(parts) < 2 or not known:
        return None
    return stock.terrain_called(" ".join(known)) or stock.terrain_called(known[0])


def _terrain(word: str) -> str:
    return stock.terrain_called(word) or fold(word)


def _place_in(feature: Mapping[str, str]) -> tuple[str, str]:
    return feature.get("hex", "").lstrip("0"), fold(feature.get("name", "")).removeprefix("the ")


class _Joiner:
    """Lays keys over the map's hexes. Without a map, the keys say what hexes there are."""

    def __init__(self, gathered: GatheredWorld) -> None:
        self.gathered = gathered
        sheet = gathered.sheets.get("hexes", RawSheet({}, ""))
        self.mapped = bool(sheet)
        self.source = (sheet or gathered.keys[0]).source
        settings = gathered.sheets.get("settings", RawSheet({}, "")).columns.get("setting", ())
        first, digits = gathered.keys[0], "digits" in map(fold, settings)
        own = not gathered.grid and (not digits or "A" in key_numbering(first))
        self.grid = grid_of(gathered.sheets | {"hexes": sheet or labelled(first, own_numbers=own)})
        if self.grid.numbering and "numbering" not in map(fold, settings):
            row = {"setting": "numbering", "value": self.grid.numbering}
            gathered.add("settings", RawSheet.of_rows([row], self.source))
        labels = with_zeros_restored(sheet.columns.get("hex", ()), self.grid.numbers)
        terrains = gathered.sheets.get("terrains", RawSheet({}, "")).columns.get("terrain", ())
        self.own_terrains = set(map(fold, terrains))
        self.mixed: dict[str, str | None] = {}
        self.hexes: dict[ColumnAndRow, dict[str, str]] = {}
        self.places: dict[ColumnAndRow, tuple[str, int]] = {}
        self.unread: list[tuple[tuple[str, int], dict[str, str]]] = []
        for n, row in enumerate(sheet.rows()):
            place = sheet.place(n)
            try:
                position = self.grid.read(labels[n])
            except PlaceError:
                position = None
            if position is None or position in self.hexes:
                self.unread.append((place, row))  # For the world's own checks to report.
            else:
                self.hexes[position], self.places[position] = row | {"hex": labels[n]}, place

    def join(self, key: RawSheet) -> None:
        gathered, features = self.gathered, []
        gathered.problems += key.misspelt([name for name in KEY_COLUMNS if len(name) > 4])
        missed: dict[str, list[str]] = defaultdict(list)
        begin(f"Joining {key.source} to the map")
        grid = key_grid(key, self.grid, self.hexes)
        placed = placed_rows(key, grid, gathered)
        if grid.numbers.letters and grid != self.grid:
            example = f"{grid.spell(5, 7)} is {self.grid.spell(5, 7)} on the map"
            gathered.note(key.source, f"Read the letters as columns, so that {example}.")
        for position, (number, row) in track(f"Joining {key.source} to the map", placed):
            label = self.grid.spell(*position)
            if position not in self.hexes:
                if self.mapped:
                    missed["off"].append(f"{label} (row {number})")
                    continue
                self.hexes[position] = {"hex": label, "terrain": UNPAINTED}
                self.places[position] = key.source, number
            cells = self._with_one_terrain(dict(row))
            features += [(number, {"hex": label, **found}) for found in self._features(cells)]
            if clash := self._merge(self.hexes[position], cells):
                if self.mapped:
                    missed["clash"].append(f"{label} ({clash})")
                else:
                    gathered.fault(key.source, number, f"Hex {label} is both {clash}. Keep one.")
        if placed and len(missed["off"]) == len(placed):
            message = f"None of these hexes is on the map, such as {missed['off'][0]}."
            raise refusal(key.source, f"{message} Check that the two number hexes alike.")
        gathered.note_all(key.source, "Not on the map, so left out: ….", missed["off"])
        gathered.note_all(
            key.source, "Map and key differ, and the map stands, at ….", missed["clash"]
        )
        mixed = (f"“{text}” as {terrain}" for text, terrain in self.mixed.items() if terrain)
        gathered.note_all(key.source, "Read ….", mixed)
        self.mixed.clear()
        features = self._unmapped(features)
        gathered.note_hidden(key.source, sum("visibility" not in cells for _, cells in features))
        if gathered.public:
            features = [(number, {"visibility": "overt"} | cells) for number, cells in features]
        gathered.add("features", sheet_of(features, key.source))
        # A key that gives the terrain of an unbroken stretch of land is the map for any other.
        painted = _painted(key) > len(key) / 2 and len(gathered.keys) > 1
        self.mapped = self.mapped or (painted and in_one_piece(self.hexes, self.grid))

    def _with_one_terrain(self, cells: dict[str, str]) -> dict[str, str]:
        """What else the cell says goes to the hex's key."""
        text = cells.get("terrain", "")
        if text not in self.mixed:
            self.mixed[text] = None if fold(text) in self.own_terrains else _terrain_among(text)
        if terrain := self.mixed[text]:
            return cells | {"terrain": terrain, "key 0": f"Terrain: {text}"}
        return cells

    def _unmapped(self, features: list[_KeyedRow]) -> list[_KeyedRow]:
        """A place that both the map and its key name is one feature. Returns the others."""
        if not (held := self.gathered.sheets.get("features")):
            return features
        rows, others = list(held.rows()), []
        by_place = {_place_in(row): row for row in rows}
        for number, cells in features:
            if same := by_place.get(_place_in(cells)):
                notes = "\n\n".join(filter(None, (same.get("notes"), cells.get("notes"))))
                same |= {**cells, "name": same["name"], "notes": notes}
            else:
                others.append((number, cells))
        self.gathered.sheets["features"] = replace(held, columns=RawSheet.of_rows(rows, "").columns)
        return others

    def _features(self, cells: dict[str, str]) -> list[dict[str, str]]:
        """Take a row's features out of it. A name is one too, since a hex's own name is public."""
        named = sorted(filter(_NAMES.fullmatch, cells), key="name".__ne__)
        names = {column: cells.pop(column) for column in named}
        names = {k: name for k, name in names.items() if fold(name).strip(" .-–—") not in _NOTHING}
        found = [{"name": name} for name in dict.fromkeys(names.values())]
        if found and fold(cells.get("visibility", "")) in _IN_SIGHT:
            cells["visibility"] = "overt"
        for column in _OF_FEATURE if found else ():
            if column in cells and column != "notes":
                found[-1][column] = cells.pop(column)
        # The description stays in the row as well, to be the hex's key.
        if "notes" in cells and names.keys() - {"name"}:
            found[-1]["notes"] = cells["notes"]
        return found

    def _merge(self, held: dict[str, str], cells: dict[str, str]) -> str:
        """Add a row to its hex. Returns what they disagree on, if anything."""
        clashes = []
        for header, text in cells.items():
            column = "key" if _TEXTS.fullmatch(header) else header
            old = held.get(column, "")
            if not old or (column, old) == ("terrain", UNPAINTED):
                held[column] = text
            elif column not in {"terrain", "region"}:
                held[column] = old if f"\n{old}".endswith(f"\n{text}") else f"{old}\n\n{text}"
            elif _terrain(old) != _terrain(text):
                clashes.append(f"{old} and {text}")
        return "; ".join(clashes)

    def fill_gaps(self) -> None:
        """A key lists only the hexes that hold something. The party needs the land between."""
        painted = any(row["terrain"] != UNPAINTED for row in self.hexes.values())
        if painted and in_one_piece(self.hexes, self.grid):
            return
        gaps = gaps_between(self.hexes, self.grid)
        self.hexes |= {at: {"hex": self.grid.spell(*at), "terrain": UNPAINTED} for at in gaps}
        self.hexes = dict(sorted(self.hexes.items()))
        if gaps:
            self.gathered.note(
                self.source, f"Added {count(len(gaps), 'hex')} between the keyed ones."
            )

    def sheet(self) -> RawSheet:
        found = [(self.places.get(at, (self.source, 1)), row) for at, row in self.hexes.items()]
        found += self.unread
        sheet = sheet_of([(number, row) for (_, number), row in found], self.source)
        return replace(sheet, row_sources=[name for (name, _), _ in found])


def join_keys(gathered: GatheredWorld, *, fill: bool) -> None:
    """With `fill`, keys that have no map get the land between their hexes."""
    if not gathered.keys or (
        "hexes" in gathered.sheets and "hex" not in gathered.sheets["hexes"].columns
    ):
        return
    # With no map, the key that gives the most terrain is the map.
    gathered.keys.sort(key=_painted, reverse=True)
    joiner = _Joiner(gathered)
    for key in gathered.keys:
        with gathered.going_on():
            joiner.join(key)
    if fill and joiner.hexes and not joiner.mapped:
        joiner.fill_gaps()
    gathered.sheets["hexes"] = joiner.sheet()
