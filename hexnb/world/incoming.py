"""What a re-read world changes since the last import, under the campaign's own ids."""

import re
from collections.abc import Collection, Container, Iterable, Mapping

from hexnb.world.comparing import LastImport, Row, Written
from hexnb.world.edits import rows_of
from hexnb.world.matching import WITH_IDS, match
from hexnb.world.procedure import RULE_SHEETS
from hexnb.world.raw import GROUPED_SHEETS, required_columns
from hexnb.world.terrain import UNPAINTED
from hexnb.world.world import World

# A hex's terrain word is read by the terrains, so those come first.
ORDER = (
    "settings",
    "terrains",
    "hexes",
    "tables",
    "regions",
    *WITH_IDS,
    "factions",
    "creatures",
    "people",
    "pictures",
    "calendar",
    "events",
    "barriers",
    *RULE_SHEETS,
)
_ASKED_AT_THE_START = {"name", "start", "procedure"}
_SILENT = {
    "terrain": UNPAINTED,
    "tier": "minor",
    "visibility": "hidden",
    "dark": "no",
    "haven": "no",
}
_PUBLIC_COLUMNS = ("visibility", "seen_as", "read_aloud")


def free_id(wanted: str, *taken: Container[str]) -> str:
    id, copy = wanted, 1
    while any(id in ids for ids in taken):
        copy += 1
        id = f"{wanted}-{copy}"
    return id


def incoming(
    last: LastImport, ours: World, theirs: World, in_play: Collection[tuple[str, str]]
) -> dict[tuple[str, str], Written]:
    """The file's rows, by sheet and key, wherever they aren't as last imported."""
    keys = {sheet: last.differing(theirs, sheet) for sheet in ORDER}
    # "New campaign" asks for these, so a file that is silent on them hasn't removed them.
    # Nor has it removed `lost_map`, which the upgrade from format 1 adds.
    asked = {*_ASKED_AT_THE_START, "lost_map", *ours.ruleset.supplies}
    unsaid = {key for key in asked if not rows_of(theirs, "settings", key)}
    keys["settings"] = [key for key in keys["settings"] if key not in unsaid]
    keys["party"] = keys["party"] if theirs.own.party else []
    # Files may have lost their picture on the way. With the GM's own, they can stop the sharing.
    keys["pictures"] = keys["pictures"] if "gm" in theirs.own.pictures else []
    ids = {sheet: _our_ids(last, ours, theirs, sheet, keys[sheet], in_play) for sheet in WITH_IDS}
    clues = {id: own for id, own in (ids["rumors"] | ids["features"]).items() if id != own}
    keys["features"] += [
        f.id for id in clues for f in theirs.own.features.under(f"unlocked by:{id}")
    ]

    found: dict[tuple[str, str], Written] = {}
    for sheet in ORDER:
        written: dict[str, Written] = dict.fromkeys(keys[sheet], ())
        for key in keys[sheet]:
            if rows := rows_of(theirs, sheet, key):
                own = ids.get(sheet, {}).get(key, key)
                if own != key:
                    rows[0]["id"] = own
                if sheet == "features" and rows[0].get("unlocked_by") in clues:
                    rows[0]["unlocked_by"] = clues[rows[0]["unlocked_by"]]
                written[own] = rows
        if sheet == "hexes":
            _drop_implied_regions(last, theirs, written)
        if theirs.partial:
            written = _additions(last, theirs, sheet, written)
        found |= {(sheet, k): rows for k, rows in written.items() if rows != last.rows(sheet, k)}
    return found


def _additions(
    last: LastImport, theirs: World, sheet: str, written: Mapping[str, Written]
) -> dict[str, Written]:
    """For a key that was read without its map: blanks, defaults and missing rows change nothing."""
    if sheet == "settings":
        return {}
    said: dict[str, Written] = {}
    for key, rows in written.items():
        was = last.rows(sheet, key)
        if rows and was and sheet not in GROUPED_SHEETS:
            said[key] = (was[0] | {c: v for c, v in rows[0].items() if _SILENT.get(c, "") != v},)
        elif rows and not _is_filler(theirs, sheet, rows[0]):
            said[key] = rows
    return said


def _is_filler(world: World, sheet: str, row: Row) -> bool:
    """A reader fills the land between keyed hexes with blank ones."""
    blank = sheet == "hexes" and row == {"hex": row["hex"], "terrain": UNPAINTED}
    return blank and not world.features_at(world.grid.parse(row["hex"]))


def _drop_implied_regions(last: LastImport, theirs: World, hexes: Mapping[str, Written]) -> None:
    """`World.hexes` spells out every hex's region, which is no change to a hex that lies in it."""
    named = {
        theirs.grid.parse(label): rows[0]
        for label, rows in hexes.items()
        if rows
        and "region" in rows[0]
        and not any("region" in r for r in last.rows("hexes", label))
    }
    implied = theirs.regions_around(list(named)) if named else []
    for row, around in zip(named.values(), implied, strict=True):
        if row["region"] == around:
            del row["region"]


def _whole(sheet: str, row: Row, ours: World) -> Row:
    """A row that both sides added has no base for a column on which they still clash."""
    console = (rows_of(ours, sheet, row["id"]) or ({},))[0]
    lacking = (column for column in required_columns(sheet) if column not in row)
    return row | {column: console.get(column, "") for column in lacking}


def _our_ids(
    last: LastImport,
    ours: World,
    theirs: World,
    sheet: str,
    keys: Iterable[str],
    in_play: Collection[tuple[str, str]],
) -> dict[str, str]:
    held, our_rows = getattr(theirs.own, sheet), getattr(ours.own, sheet)
    new = {key: rows_of(theirs, sheet, key)[0] for key in keys if key in held}
    if not new:
        return {}
    old = {key: _whole(sheet, rows[0], ours) for key in keys if (rows := last.rows(sheet, key))}
    # The GM may have copied into the file something first made in the console.
    for key in last.differing(ours, sheet):
        if key in our_rows and not last.rows(sheet, key):
            old[key] = rows_of(ours, sheet, key)[0]
    derived = {
        key for key in new if held[key].derive_id(theirs.grid) in {key, re.sub(r"-\d+$", "", key)}
    }

    def may_guess(id: str) -> bool:
        """A wrong guess must pass on neither what the party knows nor what the console shows it."""
        was, now = ((rows or ({},))[0] for rows in (last.rows(sheet, id), rows_of(ours, sheet, id)))
        edited = any(
            was.get(c, _SILENT.get(c)) != now.get(c, _SILENT.get(c)) for c in _PUBLIC_COLUMNS
        )
        return not edited and (sheet, id) not in in_play

    ids = match(sheet, old, new, derived, may_guess)
    before = {*last.ever(sheet), *(id for of, id in in_play if of == sheet)}
    given: set[str] = set()
    for key in new:
        if key not in ids:
            # A removed feature's id is never derived again, or the party would know its namesake.
            remembered = sheet == "features" and (key in before or key in our_rows)
            used = key in old or (key in derived and remembered)
            ids[key] = free_id(key, old, our_rows, held, before, given) if used else key
            given.add(ids[key])
    return ids
