"""A playtest's results by hex."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from hexnb.frame_building import frame_of
from hexnb.grid import Cell, label_order
from hexnb.playtesting.run_record import RunRecord
from hexnb.world import World

HEX_COLUMNS = {
    "p_seen": "Chance of being seen",
    "p_visited": "Chance of a visit",
    "mean_watches": "Watches spent",
    "p_found": "Chance to find its least-found feature",
    "p_hungry": "Chance of going hungry here",
    "mean_encounters": "Encounters",
    "mean_threat": "Threat met",
    "p_empty": "Share of watches that are empty",
}
"""Each column of `Playtest.hexes` that can be mapped, with its title."""


def _total(counts: Iterable[Mapping[Cell, float] | Iterable[Cell]]) -> Counter[Cell]:
    total: Counter[Cell] = Counter()
    for each in counts:
        total.update(each)
    return total


def hex_frame(world: World, records: Sequence[RunRecord], p_found: pd.Series) -> pd.DataFrame:
    """A row for each hex that some party saw. `p_found` is by feature."""
    n, chances = len(records), p_found.to_dict()
    seen, hungry = _total(r.seen for r in records), _total(r.hungry for r in records)
    visited = _total(r.entered for r in records)
    watches, empty = _total(r.watches for r in records), _total(r.empty for r in records)
    met, threat = _total(r.encounters for r in records), _total(r.threat for r in records)
    rows = [
        (
            *(world.grid.label(cell), world.region_at(cell).name),
            *(seen[cell] / n, visited[cell] / n, watches[cell] / n),
            min((chances[feature.id] for feature in world.features_at(cell)), default=None),
            *(hungry[cell] / n, met[cell] / n, threat[cell] / n),
            empty[cell] / watches[cell] if watches[cell] else None,
        )
        for cell in seen
    ]
    rows.sort(key=lambda row: label_order(row[0]))
    columns = {"hex": "str", "region": "str"} | dict.fromkeys(HEX_COLUMNS, "float64")
    return frame_of(rows, columns, "hex")
