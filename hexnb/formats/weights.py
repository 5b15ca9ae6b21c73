"""Roll tables given column by column, whose rows may have weights in place of rolls."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from hexnb.errors import Problem
from hexnb.formats.choices import OWN
from hexnb.formats.columns import taken_for
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.headers import RULE_COLUMNS
from hexnb.formats.pages import RawPage
from hexnb.formats.rolltables import RollTable, dice_in, without_dice
from hexnb.formats.table_rules import rule_column
from hexnb.words import fold

_WEIGHT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?%?")


def weighted_tables(page: RawPage, gathered: GatheredWorld) -> list[RollTable]:
    """With neither rolls nor weights, every row is as likely as any other."""
    at, meanings = page.header_at + 1, taken_for(page, "tables")
    if "result" not in meanings:
        return []
    dice = dice_in(page.written_headers[meanings.index("roll")]) if "roll" in meanings else ""
    tables: dict[str, RollTable] = {}
    headers = page.written_headers
    notes_in = [
        m for m, meaning in enumerate(meanings) if meaning == OWN and rule_column(headers[m])
    ]
    for n, number in enumerate(page.numbers[at:], at):
        cells: dict[str, str] = {}
        for meaning, text in zip(meanings, page.row(n), strict=True):
            cells[meaning] = "; ".join(filter(None, (cells.get(meaning), text)))
        if "weight" in cells and fold(cells["result"]).rstrip(":") in {"total", "sum"}:
            gathered.note(page.source, f"Left out the total in row {number}.")
            continue
        name = without_dice(cells.get("table") or page.name)
        table = tables.setdefault(name, RollTable(name, dice))
        table.dice = cells.get("dice") or table.dice
        result = f"{cells.get('number', '').strip('-–—')} {cells['result']}".strip()
        roll = cells.get("roll", cells.get("weight", "1"))
        others = {column: cells[column] for column in RULE_COLUMNS if column in cells}
        notes = "; ".join(
            filter(None, [cells.get("notes"), *(page.columns[m][n] for m in notes_in)])
        )
        table.rows.append((number, {"roll": roll, "result": result, "notes": notes, **others}))
    if "roll" in meanings:
        return list(tables.values())
    return [table for table in tables.values() if _weigh(table, page.source, gathered)]


def _weigh(table: RollTable, source: str, gathered: GatheredWorld) -> bool:
    """Turn the weights that stand for a table's rolls into ranges. Returns whether all could be."""
    written = [_WEIGHT.fullmatch(cells["roll"]) for _, cells in table.rows]
    problems = [
        Problem(source, number, f"“{cells['roll'][:60]}” is not a weight. Write it as 3 or 25%.")
        for (number, cells), weight in zip(table.rows, written, strict=True)
        if not weight
    ]
    weights = _whole([Fraction(found[1].replace(",", ".")) for found in written if found])
    if problems or not any(weights):
        gathered.faulty[table.name] = problems or [Problem(source, None, "Every weight is 0.")]
        return False
    # The rows that share a `when` are weighed against each other.
    totals: Counter[str] = Counter()
    for (_, cells), weight in zip(table.rows, weights, strict=True):
        totals[when := fold(cells.get("when", ""))] += weight
        cells["roll"] = f"{totals[when] - weight + 1}-{totals[when]}"
    table.rows = [
        (number, cells | {"dice": f"d{totals[fold(cells.get('when', ''))]}"})
        for (number, cells), weight in zip(table.rows, weights, strict=True)
        if weight
    ]
    return True


def _whole(weights: Sequence[Fraction]) -> list[int]:
    scale = math.lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights]
