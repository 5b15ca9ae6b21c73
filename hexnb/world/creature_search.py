"""Finds creatures in a bestiary, and where a world uses them."""

from collections import defaultdict
from functools import lru_cache

from hexnb.grid import Cell
from hexnb.markup import without_links
from hexnb.world.creature_mentions import mentions
from hexnb.world.creature_stats import number_appearing
from hexnb.world.creatures import Creature
from hexnb.world.records import WrittenTable
from hexnb.world.rows import Rows
from hexnb.world.search import plain
from hexnb.world.world import World


@lru_cache(2)
def _by_name(creatures: Rows[Creature]) -> list[tuple[str, Creature]]:
    return sorted(((plain(f"{c.name} {c.many}"), c) for c in creatures), key=lambda pair: pair[0])


def creatures_matching(creatures: Rows[Creature], text: str) -> list[Creature]:
    """In alphabetical order, those whose name or plural has every word."""
    found = _by_name(creatures)
    for word in plain(text).split():
        found = [pair for pair in found if word in pair[0]]
    return [creature for _, creature in found]


@lru_cache(2)
def _tables(creatures: Rows[Creature], *sheets: Rows[WrittenTable]) -> dict[str, list[str]]:
    naming = defaultdict(list)
    for written in {each.key: each for tables in sheets for each in tables}.values():
        named = (m.creature.key for row in written.rows for m in mentions(creatures, row.result))
        for key in set(named):
            naming[key].append(written.table.name)
    return naming


def tables_naming(world: World, creature: Creature) -> list[str]:
    sheets = world.procedure.tables, world.own.tables
    return _tables(world.own.creatures, *sheets).get(creature.key, [])


def keyed_encounters(world: World, cell: Cell) -> dict[str, str]:
    """An entry for each creature that a hex's key or features link or count, under its words."""
    texts = [world.hex(cell).key, *(feature.notes for feature in world.features_at(cell))]
    entries: dict[str, tuple[bool, str]] = {}
    for text in texts:
        for found in mentions(world.own.creatures, text):
            creature, number = found.creature, found.number
            if not found.linked and number in {"", "1"}:
                continue
            several = number != "1" if number else found.plural
            shown = creature.many if several else creature.one
            lower = without_links(text[found.start : found.end]).islower()
            link = f"[[{creature.name}|{shown.lower() if lower else shown}]]"
            number = number or (number_appearing(creature) if several else "1")
            # The mention that says how many is the one to go by.
            if not entries.get(creature.key, (False, ""))[0]:
                entries[creature.key] = bool(found.number), f"{number} {link}".strip()
    return {without_links(entry): entry for _, entry in entries.values()}
