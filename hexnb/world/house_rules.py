"""Ready-made house rules, such as water or mounts. Each is a few rows in `stock/house_rules`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexnb.errors import RuleError
from hexnb.words import fold, hint
from hexnb.world import stock
from hexnb.world.edits import Change, edit, table_change
from hexnb.world.procedure import Procedure
from hexnb.world.ruleset import ruleset_of
from hexnb.world.vocabulary import vocabulary, words_in
from hexnb.world.world import World

_KEYS = {
    "settings": "setting",
    "supplies": "supply",
    "choices": "choice",
    "actions": "action",
    "rules": "id",
}
_AS_IT_WAS = "{}"
"""In a cell, this stands for what the cell held before."""


class HouseRule(NamedTuple):
    name: str
    label: str
    summary: str
    """One sentence on what it does."""


def house_rules(procedure: Procedure) -> list[HouseRule]:
    """The ready-made house rules that fit a procedure."""

    def fits(row: dict[str, str]) -> bool:
        if procedure.name in stock.PROCEDURES:
            return procedure.name in row["under"].split()
        words = vocabulary(ruleset_of(procedure))
        return bool(row["needs"]) and all(word in words for word in row["needs"].split())

    rows = filter(fits, stock.house_rule_rows("house_rules"))
    return [HouseRule(row["house_rule"], row["label"], row["summary"]) for row in rows]


def house_rule_changes(world: World, name: str) -> tuple[Change, ...]:
    """The changes that add a house rule to a world, under the procedure that it has now."""
    names = [rule.name for rule in house_rules(world.procedure)]
    if fold(name) not in names:
        raise RuleError(
            f"There is no ready-made house rule “{name}” for {world.procedure.name}."
            f"{hint(name, names)}"
        )
    rows = [(sheet, row) for sheet in _KEYS for row in _rows(world, fold(name), sheet)]
    changes = (_change(world, sheet, row) for sheet, row in rows)
    return (*filter(None, changes), *_weather_changes(world, fold(name)))


def with_house_rules(world: World, names: Iterable[str]) -> World:
    """The world with each of these house rules added."""
    for name in names:
        world, _ = edit(world, house_rule_changes(world, name))
    return world


def _rows(world: World, name: str, sheet: str) -> Iterator[dict[str, str]]:
    """A row with a blank `under` is for every procedure that its house rule fits."""
    for row in stock.house_rule_rows(sheet):
        cells = {column: text for column, text in row.items() if text}
        under = cells.pop("under", "").split()
        if cells.pop("house_rule") == name and (not under or world.procedure.name in under):
            yield cells


def _change(world: World, sheet: str, cells: dict[str, str]) -> Change | None:
    """A row that the world has already is kept, so adding a house rule twice changes nothing."""
    key = cells[_KEYS[sheet]]
    own = getattr(world.own, sheet).get(key)
    templates = {column: text for column, text in cells.items() if _AS_IT_WAS in text}
    if not templates:
        return None if own else Change(sheet, key, (cells,))
    row = (own or getattr(world.procedure, sheet)[key]).text(world.grid)
    if sheet == "settings":
        row = (row if own else {"setting": key}) | {"value": world.ruleset.settings[key].text}
    for column, template in templates.items():
        if template.partition(_AS_IT_WAS)[2].strip() not in row[column]:
            row[column] = template.replace(_AS_IT_WAS, row[column])
    return Change(sheet, key, (row,))


def _weather_changes(world: World, name: str) -> Iterator[Change]:
    """Gives modifiers to each kind of weather that has one of the listed words."""
    kinds = [(set(row.pop("words").split()), row) for row in _rows(world, name, "weather")]
    for table in world.ruleset.weather_tables if kinds else ():
        written, rows = world.ruleset.tables[table], []
        for row in written.rows:
            words = words_in(row.result)
            more = next((cells for listed, cells in kinds if listed.intersection(words)), {})
            rows.append(more | {k: text for k, text in row.text(world.grid).items() if text})
        yield table_change(written.table.name, rows)
