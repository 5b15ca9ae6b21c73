"""What a `[[link]]` in the GM's text leads to, and what links to a place, creature or person."""

from collections.abc import Iterator
from typing import Any

from hexnb.dice import is_dice
from hexnb.errors import PlaceError
from hexnb.markup import WIKI_LINK
from hexnb.words import fold, join
from hexnb.world.aliases import aliases_of
from hexnb.world.creatures import called
from hexnb.world.hex_mentions import hexes_in
from hexnb.world.link_index import link_key, rows_aliased, rows_holding, rows_linking
from hexnb.world.texts import Source, every_text, source_of, text_of
from hexnb.world.world import World

TARGET_SHEETS = ("features", "hexes", "people", "creatures", "regions")
"""Of two with one name, a link means the one in the earlier sheet."""


def target_of(world: World, name: str) -> Source:
    """By hex number, name, a feature's id or an alias. Raises `PlaceError` if it leads nowhere."""
    key = link_key(world.grid, name)
    try:
        cell = world.grid.parse(key)
    except PlaceError:
        cell = None
    if cell and cell in world:
        return source_of("hexes", world.hex(cell))
    rows = [*_named(world, fold(name))] or [*_named(world, fold(key))]
    rows = rows or [*rows_aliased(world, key, TARGET_SHEETS)]
    found = [source_of(*row) for row in rows]
    places = {each.cell for each in found if each.cell and each.sheet != "regions"}
    if len(places) > 1:
        labels = sorted(map(world.grid.label, places))[:8]
        raise PlaceError(f"It could be {join(labels, 'or')}. Write [[{labels[0]}|{name}]].")
    if not found:
        raise PlaceError(f"{'No hex on the map' if cell else 'Nothing'} is called “{name}”.")
    return found[0]


def leads_to(world: World, name: str) -> Source | None:
    try:
        return target_of(world, name)
    except PlaceError:
        return None


def _named(world: World, key: str) -> Iterator[tuple[str, Any]]:
    own = world.own
    yield from (("features", feature) for feature in own.features.named(key))
    yield from (("hexes", world.hex(cell)) for cell in own.hexes.named(key) if key)
    for sheet in ("features", *TARGET_SHEETS[2:]):
        if record := getattr(own, sheet).get(key):
            yield sheet, record
    for creature in own.creatures.under(called(key)):
        if key in {fold(creature.one), fold(creature.many)}:
            yield "creatures", creature


def names_of(sheet: str, record: Any) -> list[str]:
    """The names by which a link can mean a record."""
    forms = (record.one, record.many) if sheet == "creatures" else ()
    return list(dict.fromkeys(filter(None, (record.name, *forms, *aliases_of(record)))))


def links_in(world: World, text: str) -> Iterator[Source]:
    """What a text's links and hex numbers lead to."""
    yield from filter(None, (leads_to(world, link["target"]) for link in WIKI_LINK.finditer(text)))
    for _, cell in hexes_in(world, WIKI_LINK.sub(" ", text)):
        yield source_of("hexes", world.hex(cell))


def broken_links(world: World) -> Iterator[tuple[Source, str, str]]:
    """Each link that leads nowhere: where it is, how it is written, and why."""
    for source, text in every_text(world):
        for target in dict.fromkeys(link["target"] for link in WIKI_LINK.finditer(text)):
            try:
                target_of(world, target)
            except PlaceError as error:
                if not is_dice(target):
                    yield source, f"[[{target}]]", str(error)


def backlinks(world: World, sheet: str, key: str) -> Iterator[Source]:
    """The other rows whose text links to this one. Each is read only when it is asked for."""
    if record := world.record(sheet, key):
        target = source_of(sheet, record)
        seen = {target}
        for row in _rows_naming(world, target, [key, *names_of(sheet, record)]):
            if (source := source_of(*row)) not in seen:
                seen.add(source)
                yield source


def _rows_naming(world: World, target: Source, names: list[str]) -> Iterator[tuple[str, Any]]:
    for name in {fold(name): name for name in names}.values():
        if leads_to(world, name) == target:
            yield from rows_linking(world, name)
    for row in rows_holding(world, target.key) if target.sheet == "hexes" else ():
        if target in links_in(world, text_of(*row)):
            yield row
