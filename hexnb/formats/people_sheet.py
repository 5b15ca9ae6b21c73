"""Tells a list of people from a roll table of the same name, and reads it as GMs keep one."""

from collections import Counter

from hexnb.formats.gathered import GatheredWorld, sheet_of
from hexnb.formats.headers import sheet_headed
from hexnb.formats.pages import RawPage
from hexnb.formats.roll_signs import has_row_numbers, is_rolled_on
from hexnb.words import fold
from hexnb.world.raw import RawSheet, column_name

PEOPLE_NAMES = ("npcs", "npc", "person", "persons", "cast", "dramatis personae")


def is_people(page: RawPage) -> bool:
    """Given that its name and headers fit one."""
    headed = sheet_headed(page.headers)
    has_terrain = headed == "key" and "terrain" in map(str.lower, page.headers)
    is_roster = headed == "party" and "player" in map(fold, page.headers)
    if page.chosen or headed == "tables" or has_terrain or is_roster:
        return False
    columns = {column_name("people", header) for header in page.headers}
    has_details = len(columns) > 3 or bool(columns & {"place", "hex", "faction", "known"})
    has_details |= headed in {"party", "factions"}
    return not is_rolled_on(page, has_details or has_row_numbers(page))


def tidied_people(raw: RawSheet, gathered: GatheredWorld) -> RawSheet:
    """Namesakes and the nameless get names of their own. Words under `hex` are a place."""
    if not (raw and "name" in raw.columns):
        return raw
    rows, renamed, counts = list(raw.rows()), [], Counter[str]()
    taken = {fold(row["name"]) for row in rows}
    for row in (row for row in rows if any(row.values())):
        name = stem = row["name"] or "Someone"
        counts[fold(stem)] += 1
        if counts[fold(stem)] > 1 or not row["name"]:
            number = 1
            while fold(name) in taken:
                name = f"{stem} ({(number := number + 1)})"
            taken.add(fold(name))
            row.update(name=name, seen_as=row.get("seen_as") or stem)
            renamed.append(f"“{name}”")
        hex = row.get("hex", "")
        if hex and not any(map(str.isdigit, hex)):
            is_words = any(map(str.isalpha, hex))
            places = row.get("place"), hex * is_words
            row.update(hex="", place=", ".join(dict.fromkeys(filter(None, places))))
    gathered.note_all(
        raw.source, "Each person needs a name of their own, so there is now ….", renamed
    )
    return sheet_of(list(zip(raw.numbers, rows, strict=True)), raw.source)
