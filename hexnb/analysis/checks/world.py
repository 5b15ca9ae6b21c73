"""Runs every check. Those of ways, secrets, rumors, links and unused tables are here."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from hexnb.analysis.checks.features import FeatureSpread
from hexnb.analysis.checks.finding import Finding
from hexnb.analysis.checks.tables import rare_entries, repeating_tables
from hexnb.analysis.map_arrays import columns_of, map_arrays, region_names
from hexnb.analysis.search import WaySearch
from hexnb.commands.play.start import default_start
from hexnb.dice import calls
from hexnb.errors import WorldError
from hexnb.formulas import every_effect, parse_effects
from hexnb.grid import Cell, label_order
from hexnb.rules import State
from hexnb.rules.engine import Traveller, obstacle
from hexnb.rules.site_clock import own_table
from hexnb.words import fold
from hexnb.world import Feature, World
from hexnb.world.links import broken_links
from hexnb.world.table_events import stock_event_tables
from hexnb.world.texts import every_text

_ALWAYS_ROLLED = ("number", "distance", "reaction", "feature", "treasure", "tone")


def check(world: World, state: State | None = None) -> pd.DataFrame:
    """A row for each finding. With a campaign's state, what has happened in play counts too."""
    if not isinstance(world, World):
        raise WorldError("check takes a world, from read_world. For a campaign, use game.check().")
    start = state.cell if state else default_start(world)
    cut_off = _cut_off(world, start, state.means if state else world.config.means)
    advice = "It plays as moderate going until the terrains sheet gives it a class, or a like."
    spread, areas = FeatureSpread(world, cut_off), _region_tables(world)
    findings = [
        *(Finding("notice", "", None, notice) for notice in world.notices),
        *(Finding("unclassed terrain", name, None, advice) for name in world.unclassed),
        *_unreachable(world, start, cut_off),
        *_locked(world, state or State(), cut_off),
        *_unrumored(world, state or State(), start),
        *_broken_links(world),
        *_unused(world, areas),
        *spread.empty_regions(),
        *spread.unlikely_features(state or State(), start),
        *rare_entries(world),
        *repeating_tables(world, areas),
    ]
    return pd.DataFrame(findings, columns=Finding._fields, dtype="str")


def _cut_off(world: World, start: Cell, means: str) -> dict[Cell, str]:
    """The hexes that no way leads to, with their labels. A mount can always be left behind."""

    def cost(here: Cell, there: Cell) -> float:
        return math.inf if obstacle(world, Traveller(means), here, there) else 1

    search = WaySearch(world, map_arrays(world), cost)
    cut = np.ones(len(search.arrays.cells), bool)
    cut[search.costs(start, math.inf)[0]] = False
    return dict(zip(search.arrays.cells[cut], search.arrays.labels[cut], strict=True))


def _unreachable(world: World, start: Cell, cut_off: dict[Cell, str]) -> Iterator[Finding]:
    message = f"No way leads there from {world.grid.label(start)}. Add a road, or mend the map."
    for cell, label in sorted(cut_off.items(), key=lambda item: label_order(item[1])):
        if world.terrain_at(cell).going != "water" or world.features_at(cell):
            yield Finding("unreachable hex", label, label, message)


def _locked(world: World, state: State, cut_off: dict[Cell, str]) -> Iterator[Finding]:
    features = world.own.features
    opened = {
        feature.id
        for feature in features
        if feature.visibility != "secret"
        or feature.unlocked_by in world.own.rumors
        or feature.unlocked_by in state.chart.visited
        or feature.id in state.clues
        or state.chart.knows(feature)
    }
    keys = list(opened)
    while keys:
        if (key := features[keys.pop()]).hex not in cut_off:
            unlocked = {feature.id for feature in features.under(f"unlocked by:{key.id}")} - opened
            opened |= unlocked
            keys += unlocked
    for secret in features:
        if secret.id not in opened:
            why = _why_locked(world, secret, opened)
            yield Finding("locked secret", secret.name, world.grid.label(secret.hex), why)


def _why_locked(world: World, secret: Feature, opened: set[str]) -> str:
    features = world.own.features
    if (key := features.get(secret.unlocked_by)) is None:
        return "Nothing unlocks it. Fill in unlocked_by, or grant the clue in play."
    if key.id in opened:
        return f"It is unlocked by {key.name}, in a hex that no way leads to."
    passed, next_key = set(), key
    while next_key.id not in passed and next_key.unlocked_by in features:
        passed.add(next_key.id)
        next_key = features[next_key.unlocked_by]
    if secret.id in passed and next_key.id == key.id:
        return f"It is unlocked by {key.name}, in a loop of secrets that nothing outside unlocks."
    return f"It is unlocked by {key.name}, a secret that is itself never unlocked."


def _unrumored(world: World, state: State, start: Cell) -> Iterator[Finding]:
    rumors = world.own.rumors
    pointed_to = {rumor.hex for rumor in rumors} | {rumor.cell for rumor in state.rumors.values()}
    for feature in world.own.features:
        told = feature.hex in pointed_to or feature.unlocked_by in rumors
        known = state.chart.knows(feature)
        at_hand = feature.hex == start and feature.visibility == "overt"
        if feature.tier == "major" and not (told or known or at_hand):
            advice = "No rumor points to its hex. Add one to the rumors sheet."
            yield Finding("no rumor", feature.name, world.grid.label(feature.hex), advice)


def _broken_links(world: World) -> Iterator[Finding]:
    for source, link, why in broken_links(world):
        label = world.grid.label(source.cell) if source.cell else None
        subject = (
            source.key if source.sheet == "hexes" else source._replace(cell=None).title(world.grid)
        )
        yield Finding("broken link", subject, label, f"{link} leads nowhere. {why}")


def _region_tables(world: World) -> dict[str, Counter[str]]:
    """Each table that a region rolls on, with its hexes counted by terrain."""
    hexes = columns_of(world)
    regions = region_names(world, hexes).tolist()
    tables = {
        r: world.region_at(c).table for r, c in dict(zip(regions, hexes.cells, strict=True)).items()
    }
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for (region, terrain), size in Counter(zip(regions, hexes.terrains, strict=True)).items():
        found[tables[region]][terrain] += size
    return found


def _tables_named(*effects: str) -> set[str]:
    return {e.table for written in effects for e in every_effect(parse_effects(written)) if e.table}


def _unused(world: World, areas: Mapping[str, Counter[str]]) -> Iterator[Finding]:
    """A table that a stock procedure would roll on counts as used, since a world suits them all."""
    rules, everywhere = world.ruleset, world.terrain_names
    anywhere = {
        *_ALWAYS_ROLLED,
        *stock_event_tables(),
        *rules.weather_tables,
    }
    anywhere |= _tables_named(*(text for r in rules.rules for text in (r.then, r.otherwise)))
    clicked = (text for row, text in every_text(world) if row.sheet != "tables" and "[" in text)
    anywhere |= {name for text in clicked for name in calls(text)}
    anywhere |= {name for creature in world.own.creatures for name in calls(creature.treasure)}
    anywhere |= {name for site in world.own.features if (name := own_table(world, site))}
    waiting = [
        *((table, terrain) for table in anywhere for terrain in everywhere),
        *((world.terrain_table(world.terrain(name), "hazards").name, name) for name in everywhere),
        *((table, terrain) for table, where in areas.items() for terrain in where),
    ]
    rolled: set[tuple[str, str]] = set()
    while waiting:
        name, terrain = waiting.pop()
        key = fold(world.terrain_table(world.terrain(terrain)).name if name == "terrain" else name)
        if (key, terrain) not in rolled and key in rules.tables:
            rolled.add((key, terrain))
            rows = rules.tables[key].rows
            called = {name for row in rows for name in calls(row.result)}
            waiting += [(n, terrain) for n in called | _tables_named(*(row.then for row in rows))]
    used = {key for key, _ in rolled}
    advice = (
        "No region, rule or other table rolls on it. Give it to a region, or call it as [name]."
    )
    for written in world.own.tables:
        if written.key not in used:
            yield Finding("unused table", written.table.name, None, advice)
