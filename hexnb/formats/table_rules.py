"""Tells a table's `when`, `then`, `uses` and `threat` from a GM's own columns of those names.

An "Uses" column may list what herbs are good for, and a "When" column may say "after dusk". Unless
the files are plainly written for rules, such a column counts only if its cells read as ours do.
"""

import difflib
import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from hexnb.dice import parse_spans
from hexnb.errors import NotationError
from hexnb.formats.choices import OWN
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.headers import RULE_COLUMNS, table_column
from hexnb.formats.pages import RawPage
from hexnb.formulas import parse_effects
from hexnb.formulas.effects import FORMS
from hexnb.words import fold
from hexnb.world.raw import column_among

USES_NOTICE = (
    "Read “uses” as how many times an entry can be met before it is gone. "
    "If it means something else, rename the column."
)
_NUMBER = re.compile(r"-?[0-9]*[.,]?[0-9]+")
_WHY_OWN = {
    "when": "The rows that share a “when” must be a whole table, and so must those with none.",
    "then": "A “then” holds effects, such as: harm 1d4.",
    "uses": "“uses” holds how many times an entry can be met.",
    "threat": "A “threat” is a number.",
}


def rule_column(header: str) -> str | None:
    return column_among(RULE_COLUMNS, header) if header else None


def reads_as(column: str, cells: Sequence[str], rolls: Sequence[tuple[str, str]]) -> bool:
    """`rolls` has each row's table and roll. A few faulty cells are faults, not a sign of notes."""
    filled = list(filter(None, cells))
    if column == "when":
        return not filled or _overlap(rolls)
    if column == "threat":
        return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in filled) >= len(filled)
    sound = sum(map(_is_effect if column == "then" else str.isdecimal, filled))
    return 2 * sound >= len(filled)


def _is_effect(text: str) -> bool:
    """Also if only its first word is misspelt."""
    verb, _, rest = text.partition(" ")
    try:
        near = difflib.get_close_matches(fold(verb)[:20], FORMS, n=1, cutoff=0.75)
        return bool(parse_effects(f"{near[0]} {rest}" if near and verb.isalpha() else text))
    except NotationError:
        return False


def _overlap(rolls: Sequence[tuple[str, str]]) -> bool:
    """A table with variants gives a face more than once. Two ranges may share an end by a slip."""
    spans: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for table, roll in rolls:
        try:
            spans[fold(table)] += parse_spans(roll)
        except NotationError:
            continue
    pairs = (pair for each in spans.values() for pair in itertools.pairwise(sorted(each)))
    return any(a[0] == b[0] or b[0] < a[1] for a, b in pairs)


def with_own_columns(page: RawPage, gathered: GatheredWorld) -> RawPage:
    """A page with a column for each part of an entry, with those that are notes marked as such."""
    headers = page.written_headers
    found = {n: rule_column(h) for n, h in enumerate(headers) if n not in page.chosen}
    # An export has both: `own Uses` is the GM's, and `uses` ours.
    kept = {header for header in gathered.kept_own if f"{OWN} {header}" not in headers}
    ours = {n: column for n, column in found.items() if column and headers[n] not in kept}
    own = {n: OWN for n, column in found.items() if column and n not in ours}
    sure = gathered.has_rules or {*ours.values()} >= {"when", "then", "uses"}
    # Files that are written for rules may still rate their entries in words.
    if doubtful := {n: column for n, column in ours.items() if not sure or column == "threat"}:
        body = [cells[page.header_at + 1 :] for cells in page.columns]
        named = dict(zip(map(table_column, page.headers), body, strict=True))
        rolls = list(
            zip(named.get("table", itertools.repeat("")), named.get("roll", ()), strict=False)
        )
        for n, column in doubtful.items():
            if not reads_as(column, body[n], rolls):
                own[n] = OWN
                gathered.note(
                    page.source, f"“{headers[n]}” has no effect on play. {_WHY_OWN[column]}"
                )
        # Numbers alone don't show what they count.
        filled = {column for n, column in doubtful.items() if n not in own and any(body[n])}
        if filled - {"threat"} == {"uses"}:
            gathered.note(page.source, USES_NOTICE)
    return replace(page, chosen={**page.chosen, **own}) if own else page
