"""Tells a bestiary from a roll table or a key that is also called Monsters, and tidies it."""

from dataclasses import replace
from itertools import count

from hexnb.formats.choices import OWN
from hexnb.formats.gathered import GatheredWorld, sheet_of
from hexnb.formats.headers import STAT_HEADERS, sheet_headed
from hexnb.formats.pages import RawPage
from hexnb.formats.roll_signs import is_rolled_on
from hexnb.formats.table_rules import reads_as
from hexnb.words import fold
from hexnb.world.raw import RawSheet


def is_bestiary(page: RawPage) -> bool:
    """Given that its name and headers fit one."""
    headed = sheet_headed(page.headers)
    if page.chosen or headed in {"key", "features", "tables"}:
        return False
    stats = STAT_HEADERS.intersection(map(fold, page.headers))
    return not is_rolled_on(page, has_details=len(stats) >= 2 or headed in {"party", "factions"})


def tidied_creatures(raw: RawSheet, gathered: GatheredWorld) -> RawSheet:
    """A row with no name or with the sheet's totals is no creature. Namesakes are numbered."""
    if not (raw and "name" in raw.columns):
        return raw
    if not reads_as("threat", raw.columns.get("threat", ()), ()):
        gathered.note(raw.source, "“Threat” has no effect on play, since it isn't numbers.")
        columns = {f"{OWN} Threat" if k == "threat" else k: v for k, v in raw.columns.items()}
        raw = replace(raw, columns=columns)
    taken, seen = set(map(fold, raw.columns["name"])), set()
    kept, left_out, renamed = [], [], []
    for number, row in zip(raw.numbers, raw.rows(), strict=True):
        if fold(name := row["name"]).rstrip(":") in {"", "total", "totals", "sum"}:
            left_out += [f"row {number}"] * any(row.values())
            continue
        if fold(name) in seen:
            row["name"] = next(new for n in count(2) if fold(new := f"{name} {n}") not in taken)
            taken.add(fold(row["name"]))
            renamed.append(f"“{row['name']}”")
        seen.add(fold(name))
        kept.append((number, row))
    gathered.note_all(raw.source, "Left out, as naming no creature: ….", left_out)
    gathered.note_all(
        raw.source, "Each creature needs a name of its own, so there is now ….", renamed
    )
    return sheet_of(kept, raw.source) if left_out or renamed else raw
