"""19-hex regions, each with a six-entry table that suits its ground."""

from collections import defaultdict

import numpy as np
import pandas as pd

from hexnb.generate.hex_array import Spots
from hexnb.generate.keys import ANYWHERE, unlinked
from hexnb.generate.tables import SLOT, TextRow
from hexnb.generate.text_generator import RowScope, capitalised
from hexnb.generate.world_in_progress import WorldInProgress
from hexnb.grid import MAX_SIDE

OWN_TABLES = 19
"""So many regions around the start have a table to themselves. The rest share by terrain."""

_DANGEROUS_SHARE = 0.28
_WILD = ("mountains", "swamp", "jungle", "desert", "barren")
_ENTRIES = 6
_COMPOSED = {"menace": "threat", "travellers": "passer-by", "encounters": "meeting"}
"""Each table of finished entries, with the one that makes up new entries of its kind."""
_FINISHED_SHARE = 0.12


def regions(
    draft: WorldInProgress, centres: Spots, tile: Spots
) -> tuple[list[TextRow], list[TextRow]]:
    """Rows for the `regions` and `tables` sheets, nearest the start first."""
    grid, writer = draft.patch.grid, draft.writer
    codes, terrains = pd.factorize(draft.land.terrain, sort=True)
    counts = np.zeros((len(centres), len(terrains)))
    np.add.at(counts, (tile, codes), 1)
    sizes = counts.sum(axis=1)
    namesakes = terrains[counts.argmax(axis=1)]
    # A party on foot meets what lives on the land, however little of it there is.
    counts[:, terrains == "water"] *= 0.01
    commonest = np.argsort(-counts, axis=1, kind="stable")[:, :2]
    away = np.bincount(tile, draft.patch.distances(draft.start)) / sizes
    away[tile[draft.start]] = -1

    peril = counts[:, np.isin(terrains, _WILD)].sum(axis=1) / sizes + draft.rng.random(len(sizes))
    peril += 0.5 * np.minimum(counts.sum(axis=1) / 10, 1)
    peril[tile[draft.sites]] += 0.4
    peril[tile[draft.country.settlements]] -= 0.7
    peril[tile[draft.start]] = -np.inf
    dangerous = peril > np.quantile(peril, 1 - _DANGEROUS_SHARE, method="lower")

    denizens = defaultdict(list)
    for spot, encounter in draft.denizens.items():
        denizens[tile[spot]].append(encounter)
    rows: list[TextRow] = []
    tables: dict[str, list[TextRow]] = {}
    for rank, n in enumerate(np.argsort(away, kind="stable").tolist()):
        position = grid.position(grid.at_axial(*centres[n].tolist()))
        if max(position) > MAX_SIDE:
            continue  # No label reaches its centre, so this sliver of the edge is left wild.
        grounds = [str(terrains[code]) for code in commonest[n] if counts[n, code] >= 1] or [
            "water"
        ]
        name = writer.name("region", (namesakes[n],))
        if rank < OWN_TABLES or (n in denizens and away[n] < 25):
            table, local = name, denizens[n]
            facts = draft.facts(int((tile == n).argmax()))
        else:
            table = f"{'dangerous' if dangerous[n] else 'outlying'} {grounds[0]}"
            grounds, local, facts = grounds[:1], [], ANYWHERE
        if table not in tables:
            tables[table] = _table(draft, table, grounds, local, facts, bool(dangerous[n]))
        danger = "yes" if dangerous[n] else "no"
        rows.append(
            {"name": name, "centre": grid.spell(*position), "dangerous": danger, "table": table}
        )
    return rows, [row for table in tables.values() for row in table]


def _table(
    draft: WorldInProgress,
    name: str,
    grounds: list[str],
    local: list[str],
    facts: TextRow,
    dangerous: bool,
) -> list[TextRow]:
    """Those who live nearby, what haunts a dangerous region, and what belongs to the ground."""
    writer = draft.writer
    main, other = grounds[0], grounds[-1]
    entries = dict(_entry(draft, {"result": text}, main, facts) for text in local[:2])
    draws = [("menace", main)] * 2 if dangerous else [("travellers", main)]
    draws += [("encounters", ground) for ground in (main, main, other, main, other) * 3]
    for table, ground in draws:
        if len(entries) < _ENTRIES - 1:
            finished = writer.is_changed(table, (ground,)) or writer.rng.random() < _FINISHED_SHARE
            row = writer.draw(table if finished else _COMPOSED[table], (ground,))
            entries.setdefault(*_entry(draft, row, ground, facts))
    # The last entry follows the very hex, as does any that a short table leaves unfilled.
    listed = [*entries.items(), *[("[terrain]", "")] * _ENTRIES][:_ENTRIES]
    return [
        {"table": name, "roll": str(roll), "result": result, "notes": notes}
        for roll, (result, notes) in enumerate(listed, 1)
    ]


def _entry(draft: WorldInProgress, row: TextRow, ground: str, facts: TextRow) -> tuple[str, str]:
    """An entry and its notes. The entry's dice and tables are left for play."""
    scope = RowScope((ground,), dict(facts), roll_dice=False)
    result = SLOT.sub(lambda slot: draft.writer.fill(slot[0], scope), row["result"])
    scope.roll_dice = True
    notes = capitalised(draft.writer.fill(row.get("notes", ""), scope))
    return capitalised(result) if row["result"][0] == "{" else result, unlinked(notes)
