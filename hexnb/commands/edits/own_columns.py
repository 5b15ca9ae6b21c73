"""Setting the columns that the rules in force add to a sheet, such as a hex's encounter chance."""

from collections.abc import Collection, Iterable, Mapping

from hexnb.commands.arguments import NameOrBlank, Text, Where
from hexnb.commands.edits.records import RowValues
from hexnb.errors import RuleError
from hexnb.formulas import as_word
from hexnb.rules.turn import Turn
from hexnb.words import hint, join
from hexnb.world import World, amend, rows_of
from hexnb.world.own_columns import local_columns, local_fault
from hexnb.world.raw import column_name, known_columns


def _headers(world: World, sheet: str) -> Iterable[str]:
    if sheet == "hexes":
        return world.own.hexes.base.columns
    return dict.fromkeys(header for row in getattr(world.own, sheet) for header in row.extra)


def under_headers(
    world: World, sheet: str, key: str, details: Mapping[str, str], added: Collection[str]
) -> RowValues:
    """The details under their headers, as the sheet already spells them.

    Each must be a known column, one that the row has, or one of those `added` by the rules.
    """
    held = [header for row in rows_of(world, sheet, key) for header in row]
    allowed = dict.fromkeys([*known_columns(sheet), *added, *held])
    found = {}
    for given, text in details.items():
        name = column_name(sheet, given)
        if name not in known_columns(sheet):
            if as_word(name) not in map(as_word, allowed):
                raise RuleError(
                    f"There is no “{name}” to set in {sheet} under the {world.ruleset.name} rules."
                    f"{hint(name, allowed)}"
                )
            headers = *added, *_headers(world, sheet), *held
            name = {as_word(header): header for header in headers}[as_word(name)]
        found[name] = text
    return found


def local_details(world: World, sheet: str, key: str, details: Mapping[str, str]) -> RowValues:
    """As `under_headers`, for a hex or a region. A value that the rules can't read is refused."""
    for name, text in details.items():
        if fault := local_fault(world.ruleset, as_word(name), text):
            raise RuleError(fault)
    return under_headers(world, sheet, key, details, local_columns(world.ruleset))


def update_hex(
    turn: Turn,
    hex: Where,
    details: RowValues,
    key: Text | None = None,
    name: NameOrBlank | None = None,
) -> None:
    label = turn.label(turn.world.cell(hex))
    given = local_details(turn.world, "hexes", label, details)
    for column in given.keys() & set(known_columns("hexes")):
        raise RuleError(f"update_hex can't set “{column}”. Use paint, paint_region or key_hex.")
    given |= {column: text for column, text in (("key", key), ("name", name)) if text is not None}
    turn.title = f"Change {label}"
    changed = join(column.replace("_", " ") for column in given)
    turn.edit([amend(turn.world, "hexes", label, given)], f"Changed the {changed} of {label}.")
