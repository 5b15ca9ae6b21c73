"""What a map from another program holds, by position, and how that becomes sheets."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field

from hexnb.formats.gathered import GatheredWorld, refusal, sheet_of
from hexnb.grid import ColumnAndRow, Grid, Orientation, Parity
from hexnb.world import UNPAINTED, RawSheet, stock

_HARDNESS = ("water", "mountains", "swamp", "jungle", "hills", "forest", "desert", "city", "barren")


def stock_terrain(words: Iterable[str]) -> str | None:
    """The stock terrain that several words make together, or else the hardest that one names."""
    words = list(words)
    named = filter(None, map(stock.terrain_called, words))
    ranks = [*_HARDNESS, *(row.terrain for row in stock.terrains())]
    return stock.terrain_called(" ".join(words)) or min(named, key=ranks.index, default=None)


@dataclass
class ImportedMap:
    source: str
    orientation: Orientation = "flat"
    parity: Parity = "even"
    terrain: dict[ColumnAndRow, str] = field(default_factory=dict)
    keys: dict[ColumnAndRow, str] = field(default_factory=dict)
    features: list[tuple[ColumnAndRow, dict[str, str]]] = field(default_factory=list)
    paths: list[tuple[list[ColumnAndRow], dict[str, str]]] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def grid(self) -> Grid:
        digits = 3 if max(map(max, self.terrain), default=0) > 99 else 2
        return Grid(self.orientation, self.parity, digits)

    def add_key(self, at: ColumnAndRow, text: str) -> None:
        self.keys[at] = f"{self.keys.get(at, '')}\n\n{text}".strip()

    def into(self, gathered: GatheredWorld) -> None:
        bare = [way for way, _ in self.paths if self.terrain.keys().isdisjoint(way)]
        # Such a path isn't leaving the map: it is all there is of that part of it.
        self.terrain |= {at: UNPAINTED for way in bare for at in way}
        if not self.terrain:
            raise refusal(self.source, "This map has no hexes. Add some, as in: 0101 forest")
        grid = self.grid
        columns = {
            "hex": [grid.spell(*at) for at in self.terrain],
            "terrain": list(self.terrain.values()),
            "key": [self.keys.get(at, "") for at in self.terrain],
        }
        gathered.add("hexes", RawSheet(columns, self.source))
        fixed = {"orientation": grid.orientation, "parity": grid.parity, "digits": grid.digits}
        sheets = {
            "features": [{"hex": grid.spell(*at), **cells} for at, cells in self.features],
            "paths": self._paths(grid, gathered),
            "settings": [
                {"setting": name, "value": str(value)}
                for name, value in (fixed | self.settings).items()
            ],
        }
        for name, rows in sheets.items():
            gathered.add(name, sheet_of(list(enumerate(rows, 1)), self.source))

    def _paths(self, grid: Grid, gathered: GatheredWorld) -> list[dict[str, str]]:
        """A path that leaves the map and comes back becomes two."""
        rows, cut = [], []
        for way, cells in self.paths:
            runs = [
                [grid.spell(*at) for at in run]
                for on_map, run in itertools.groupby(way, self.terrain.__contains__)
                if on_map
            ]
            kept = [run for run in runs if len(run) > 1]
            rows += [{**cells, "hexes": "-".join(run)} for run in kept]
            if sum(map(len, kept)) < len(way):
                cut.append(f"the {cells['kind']} from {grid.spell(*way[0])}")
        gathered.note_all(self.source, "Left out what joins no two hexes on the map, of ….", cut)
        return rows
