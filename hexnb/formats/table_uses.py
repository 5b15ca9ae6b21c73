"""What each imported table is for.

The rules find a table by its name, such as `forest` or `weather`. So "Forest Encounters" is put
to use by a table `forest` whose one entry calls it, and keeps its own name.
"""

import itertools
import re
from collections.abc import Iterable, Mapping

from hexnb.dice.entry_text import CALL
from hexnb.errors import WorldError
from hexnb.words import fold, hint
from hexnb.world import UNPAINTED, WILDS, Change, World, edit, rows_of, stock, table_change
from hexnb.world.records import WrittenTable
from hexnb.world.table_events import stock_event_tables

BY_NAME = "only called by name"
_ENCOUNTERS = {"encounter", "encounters", "wandering", "monsters"}
_HAZARDS = {"hazard", "hazards"}
_FILLER = {"random", "table", "tables", "chart", "the", "in", "of", "for", "on"}
_WILDS = {"", WILDS, "wild", "wilderness", "overland"}


def uses_in(*worlds: World) -> dict[str, str]:
    """What a table can be for, in words, by the name that the rules look for."""
    world = worlds[0]
    on_map = sorted({name for each in worlds for name in each.terrain_names} - {UNPAINTED})
    terrains = list(dict.fromkeys([*on_map, *(row.terrain for row in stock.terrains())]))
    regions = [region.name for each in worlds for region in each.own.regions]
    regions += sorted(set(world.own.hexes.base.columns["region"]) - {""})
    weather = fold(world.config.weather_table)
    return {
        "": BY_NAME,
        **{fold(name): f"encounters in the region {name}" for name in regions},
        WILDS: "encounters anywhere",
        **{name: f"encounters in {name}" for name in terrains},
        "hazards": "hazards anywhere",
        **{f"{name} hazards": f"hazards in {name}" for name in terrains},
        weather: "the weather",
        **{f"{weather} {season}": f"the weather in {season}" for season in world.ruleset.seasons},
        "number": "how many are met",
        "distance": "an encounter's distance",
        "reaction": "an encounter's reaction",
        "feature": "places found by chance",
    }


def _stands_for(written: WrittenTable) -> list[str]:
    """The tables that this one calls, if it does nothing else."""
    calls = [CALL.fullmatch(row.result) for row in written.rows]
    if any(row.when or row.then or row.uses or row.threat is not None for row in written.rows):
        return []
    plain = [row.roll for row in written.rows] == [str(n + 1) for n in range(len(calls))]
    return [fold(call[1]) for call in calls if call] if plain and all(calls) else []


def present_uses(world: World, uses: Mapping[str, str]) -> dict[str, str]:
    """Each of the world's tables with its use, apart from those that only stand for others."""
    own = world.own.tables
    found = {
        t.key: t.key if t.key in uses else "" for t in own if t.key not in stock_event_tables()
    }
    for region in world.own.regions:
        if found.get(fold(region.table)) == "":
            found[fold(region.table)] = region.key
    for written in own:
        called = _stands_for(written) if written.key in uses else []
        if called and all(found.get(key) == "" for key in called):
            found |= dict.fromkeys(called, written.key)
            del found[written.key]
    return {own[key].table.name: use for key, use in found.items()}


def guess_use(name: str, uses: Mapping[str, str]) -> str:
    """`forest` for "Forest Encounters" or "Wandering monsters: woods"."""
    words = re.findall(r"[\w']+", fold(name))
    rest = " ".join(w for w in words if w not in {*_ENCOUNTERS, *_HAZARDS, *_FILLER})
    place = rest if rest in uses else stock.terrain_called(rest) or rest
    if _HAZARDS.intersection(words):
        guesses = ["hazards" if place in _WILDS else f"{place} hazards"]
    elif _ENCOUNTERS.intersection(words):
        guesses = [WILDS] if place in _WILDS else [place, f"the {place}"]
    else:
        guesses = [" ".join(sorted(rest.split(), key="weather".__ne__))] * ("weather" in words)
    return next((guess for guess in guesses if guess in uses), "")


def assign_uses(
    world: World, uses: Mapping[str, str], chosen: Mapping[str, str], guessed: Iterable[str]
) -> tuple[World, dict[str, str]]:
    """Put tables to their `chosen` uses, and those `guessed` to the ones that their names suggest.

    Returns the new world, and each table's use under the name that its file gives it.
    """
    before = present_uses(world, uses)
    picked = {fold(name): fold(use) for name, use in chosen.items()}
    after = dict(before)
    for name in (name for name in guessed if before.get(name) == ""):
        if (use := guess_use(name, uses)) not in before.values():
            after[name] = use
    for name in (name for name in before if fold(name) in picked):
        use = picked[fold(name)]
        after[name] = use if use in uses else stock.terrain_called(use) or use
        if after[name] not in uses:
            advice = hint(use, uses) or " Give a terrain, a region, wilds, hazards or weather."
            raise WorldError(f"Table “{name}” can't be for “{use}”.{advice}")
    moved = {
        use for name in before if before[name] != after[name] for use in (before[name], after[name])
    }
    changes = _changes(world, after, moved - {""})
    return edit(world, changes)[0] if changes else world, after


def _changes(world: World, after: Mapping[str, str], moved: set[str]) -> list[Change]:
    holders = {use: [name for name in after if after[name] == use] for use in sorted(moved)}
    holders = {use: names for use, names in holders.items() if list(map(fold, names)) != [use]}
    # A table that is named for a use which it no longer has alone must give the name up.
    renamed = {fold(name): _free_name(world, name) for name in after if fold(name) in holders}

    def recalled(text: str) -> str:
        return CALL.sub(lambda call: f"[{renamed.get(fold(call[1]), call[1])}]", text)

    changes = []
    for written in world.own.tables if renamed else ():
        rows = [
            row | {column: recalled(row[column]) for column in ("result", "then") if column in row}
            for row in rows_of(world, "tables", written.key)
        ]
        changes.append(table_change(renamed.get(written.key, written.table.name), rows))
    for use, names in holders.items():
        calls = [
            {"roll": str(n), "result": recalled(f"[{name}]")} for n, name in enumerate(names, 1)
        ]
        changes.append(table_change(use, calls))
        regions = rows_of(world, "regions", use)
        changes += (Change("regions", use, (region | {"table": ""},)) for region in regions)
    return changes


def _free_name(world: World, name: str) -> str:
    names = (f"{name} table{f' {n}' * (n > 1)}" for n in itertools.count(1))
    return next(free for free in names if fold(free) not in world.own.tables)
