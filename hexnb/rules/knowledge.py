"""What players may be told of the GM's records, and what an edit would newly show them.

Play records each feature as the party saw it. An edit reaches players only through this module,
which puts every such change into words, so that the GM is told of it or asked first.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import TypeAlias

from hexnb.grid import Cell, CellSet, label_order
from hexnb.markup import without_links
from hexnb.rules.believed_hexes import belief_shown, both_numbers, their_number
from hexnb.rules.events import EditShown, Event, WorldEdited
from hexnb.rules.record import Fact
from hexnb.rules.repaints import repaints
from hexnb.rules.state import Chart, Prep, Sighting, State
from hexnb.words import count, fold, join
from hexnb.world import UNPAINTED, Change, Feature, Path, Terrain, World
from hexnb.world.images import digest_in
from hexnb.world.records import Barrier

UNKNOWN = "unknown"
PLAIN_PATHS = ("road", "trail", "river")
PLAIN_BARRIERS = ("cliff", "river", "wall")
_LISTED = 12
_Labeller: TypeAlias = Callable[[Cell], str]


def public_name(state: State, feature: Feature) -> str:
    return feature.name if feature.id in state.named else feature.seen_as or feature.name


def sighting_of(state: State, feature: Feature) -> Sighting:
    """What the party would learn of a feature by seeing it now."""
    visited = feature.id in state.chart.visited
    return Sighting(feature.hex, public_name(state, feature), feature.read_aloud if visited else "")


def as_known(prep: Prep, state: State, chart: Chart, key: str) -> Sighting | None:
    """A feature as the party saw it, in any newer words that the GM has let them have."""
    seen = chart.known.get(key)
    if not (seen and (feature := prep.world.own.features.get(id := seen.of or key))):
        return None
    name, aloud = public_name(state, feature), feature.read_aloud
    return Sighting(
        seen.cell,
        name if (id, "name", name) in prep.shown else seen.name,
        aloud
        if key in chart.visited and (id, "read_aloud", aloud) in prep.shown
        else seen.read_aloud,
    )


def public_terrain(world: World, name: str) -> Terrain:
    """A terrain as players know it. A word that the GM hasn't classed may be a secret."""
    terrain = world.terrain(name)
    if terrain.seen_as:
        seen_as = without_links(terrain.seen_as)
        disguise = world.terrain(world.terrain_name(seen_as))
        return (disguise if disguise.classed else terrain)._replace(name=seen_as)
    if terrain.classed or name == UNPAINTED:
        return terrain._replace(name=without_links(terrain.name))
    return Terrain(UNKNOWN)


def land_words(world: World, cell: Cell) -> str:
    """`forest`, or `Ashby Wood, forest`. Blank off the map."""
    if not (hex := world.own.hexes.get(cell)):
        return ""
    name = without_links(hex.name)
    return f"{name}{name and ', '}{public_terrain(world, hex.terrain).name}"


def public_kind(record: Path | Barrier) -> str:
    """What players are told that it is. Any word but the plainest may be a secret."""
    plain, other = (
        (PLAIN_PATHS, "path") if isinstance(record, Path) else (PLAIN_BARRIERS, "barrier")
    )
    return next((word for word in (record.kind, fold(record.seen_as)) if word in plain), other)


def public_date(world: World, day: int) -> str:
    """Players get today's date from a calendar sheet, and nothing else of it."""
    return world.ruleset.date(day).text if world.own.calendar else ""


def changes_in(facts: Iterable[Fact[Event]]) -> list[Change]:
    return [c for f in facts if isinstance(f.event, WorldEdited) for c in f.event.changes]


def lines_shown(facts: Iterable[Fact[Event]]) -> list[str]:
    return [line for f in facts if isinstance(f.event, EditShown) for line in f.event.lines]


def edit_shown(
    before: Prep, world: World, state: State, changes: Sequence[Change], shares_map: bool
) -> EditShown:
    """What players get of the changes that turn `before` into this world."""
    wordings = tuple(_new_wordings(before.world, world, state, changes))
    after = replace(before, world=world, shown=before.shown.update(wordings))
    lines = newly_shown(before, after, state, changes, shares_map)
    marked = tuple(
        each
        for each in (repaints(before.world, world, state, changes) if shares_map else ())
        if land_words(before.world, each.cell) != land_words(world, each.cell)
    )
    if marked:
        hexes = _listed(_label(world, state, each.cell) for each in marked)
        lines.append(f"For a week, a mark that says what the map had in {hexes}")
    return EditShown(tuple(lines), wordings, marked)


def announcement(lines: Sequence[str]) -> str:
    rest = [f"and {len(lines) - _LISTED:,} more"] if len(lines) > _LISTED else []
    return f"Players now see: {'; '.join([*lines[:_LISTED], *rest])}."


def _new_wordings(
    before: World, after: World, state: State, changes: Iterable[Change]
) -> Iterator[tuple[str, str, str]]:
    """The words that changes give to known features: an id, a column and its text.

    A change that also makes the feature secret keeps its words from players.
    """
    for id in dict.fromkeys(c.key for c in changes if c.sheet == "features"):
        old, new = before.own.features.get(id), after.own.features.get(id)
        if not (old and new and id in state.chart.known):
            continue
        if new.visibility == "secret" != old.visibility:
            continue
        was, now = sighting_of(state, old), sighting_of(state, new)
        if now.name != was.name:
            yield id, "name", now.name
        if now.read_aloud != was.read_aloud:
            yield id, "read_aloud", now.read_aloud


def newly_shown(
    before: Prep, after: Prep, state: State, changes: Iterable[Change], shares_map: bool
) -> list[str]:
    """What players would see once these changes are made or undone, and don't see now."""
    keys: dict[str, dict[str, None]] = {}
    for change in changes:
        keys.setdefault(change.sheet, {})[change.key] = None
    old, new = before.world, after.world
    lines = list(_features(before, after, state, keys.get("features", ()), shares_map))
    if "settings" in keys or "calendar" in keys:
        lines += _settings(old, new, state, shares_map)
    if shares_map:
        seen, label = _drawn(state), partial(_label, new, state)
        edited = filter(seen.__contains__, map(new.grid.parse, keys.get("hexes", ())))
        if "hexes" in keys or "terrains" in keys:
            lines += _land(old, new, seen if "terrains" in keys else edited, label)
        lines += _paths(old, new, seen, keys.get("paths", ()), label)
        lines += _barriers(old, new, seen, keys.get("barriers", ()), label)
        lines += _picture(old, new, state.chart) if "pictures" in keys else ()
        lines += _straying(old, new, state)
    return lines


def _drawn(state: State) -> CellSet:
    """The land on the players' map. A believed map may keep a copy of some that was hidden."""
    seen = state.chart.seen
    if state.belief:
        first, *later = state.belief.layers
        masks = {name: mask | seen.masks.get(name, 0) for name, mask in first.seen.masks.items()}
        moved = (layer.offset.true_of(cell) for layer in later for cell in layer.seen)
        seen = CellSet(seen.masks.update(masks)).adding(moved)
    return seen


def _label(world: World, state: State, cell: Cell) -> str:
    theirs = their_number(world, state, cell)
    return f"{world.grid.label(cell)}{theirs and f' ({theirs})'}"


def _straying(old: World, new: World, state: State) -> Iterator[str]:
    was, now = belief_shown(old, state), belief_shown(new, state)
    if was and not now:
        yield "That the party has lost its way"
    elif now and not was:
        yield "The land seen since the veer, where the party believes that it is"


def _features(
    before: Prep, after: Prep, state: State, ids: Iterable[str], shares_map: bool
) -> Iterator[str]:
    for id in ids:
        was, now = (as_known(prep, state, state.chart, id) for prep in (before, after))
        if not now:
            continue
        where = f" ({both_numbers(after.world, state, now.cell)})" if shares_map else ""
        if not was:
            yield f"The place “{now.name}”{where}"
        elif now.name != was.name:
            yield f"“{was.name}”{where} is now called “{now.name}”"
        if now.read_aloud and now.read_aloud != (was and was.read_aloud):
            yield f"The read-aloud text of “{now.name}”: “{now.read_aloud}”"


def _settings(old: World, new: World, state: State, shares_map: bool) -> Iterator[str]:
    if new.config.name != old.config.name:
        yield f"The campaign's name, “{new.config.name}”"
    if (season := new.ruleset.season(state.day)) != old.ruleset.season(state.day):
        yield f"The season, {season}"
    if (date := public_date(new, state.day)) not in {"", public_date(old, state.day)}:
        yield f"The date, {date}"
    if shares_map and new.config.hex_miles != old.config.hex_miles:
        yield f"The map's scale, {new.config.hex_miles:g} miles a hex"


def _listed(labels: Iterable[str]) -> str:
    ordered = sorted(labels, key=label_order)
    return join(ordered) if len(ordered) <= _LISTED else count(len(ordered), "hex")


def _land(old: World, new: World, cells: Iterable[Cell], label: _Labeller) -> Iterator[str]:
    def look(world: World, terrain: str) -> tuple[str, str, str]:
        shown = public_terrain(world, terrain)
        return shown.name, shown.colour, shown.glyph

    looks_now, looked = (cache(partial(look, world)) for world in (new, old))
    repainted: dict[str, list[str]] = {}
    for cell in cells:
        was, now = old.own.hexes.get(cell), new.own.hexes.get(cell)
        if now and now.name and now.name != (was and was.name):
            yield f"The name “{now.name}” on {label(cell)}"
        if was and now and was.terrain == now.terrain and old.own.terrains is new.own.terrains:
            continue
        if now and (shown := looks_now(now.terrain)) != (was and looked(was.terrain)):
            repainted.setdefault(shown[0], []).append(label(cell))
    for name, labels in repainted.items():
        yield f"The terrain “{name}” in {_listed(labels)}"


def _picture(old: World, new: World, chart: Chart) -> Iterator[str]:
    was, now = old.own.pictures.get("players"), new.own.pictures.get("players")
    if not now:
        return
    if not was:
        what = "The map's picture"
    elif digest_in(now.picture) != digest_in(was.picture):
        what = "A new picture of the map"
    elif now.grid != was.grid:
        what = "The map's picture, with its grid moved,"
    else:
        return
    where = _listed(map(new.grid.label, chart.seen)) or "no hex yet"
    yield (
        f"{what} in each hex that they have seen ({where}) or come to see, with all that is "
        "printed there, such as part of a name from the next hex"
    )


def _paths(
    old: World, new: World, seen: CellSet, ids: Iterable[str], label: _Labeller
) -> Iterator[str]:
    for path in filter(None, map(new.own.paths.get, ids)):
        hexes = {
            label(cell)
            for a, b in pairwise(path.hexes)
            if a in seen and b in seen
            if not any(
                _as_seen(was) == _as_seen(path) and b in was.beside(a)
                for was in old.own.paths.under(a)
            )
            for cell in (a, b)
        }
        if hexes:
            yield f"{_as_seen(path)} in {_listed(hexes)}"


def _barriers(
    old: World, new: World, seen: CellSet, keys: Iterable[str], label: _Labeller
) -> Iterator[str]:
    for barrier in filter(None, map(new.own.barriers.get, keys)):
        was = old.own.barriers.get(barrier.key)
        shown = all(cell in seen for cell in barrier.hexes)
        if shown and _as_seen(barrier) != (was and _as_seen(was)):
            yield f"{_as_seen(barrier)} between {_listed(map(label, barrier.hexes))}"


def _as_seen(record: Path | Barrier) -> str:
    return f"A {public_kind(record)}{record.seen_as and f', “{record.seen_as}”,'}"
