"""Rows for the `creatures` sheet: one for each creature that the world's text names."""

import re
from collections.abc import Iterable

from hexnb.generate.decks import cards_of, stock_cards
from hexnb.generate.keys import LINK
from hexnb.generate.tables import TextRow, stock_book
from hexnb.generate.text_generator import TextGenerator
from hexnb.generate.world_in_progress import WorldInProgress
from hexnb.world import stock

CREATURE_TABLES = ("pack", "brute", "band", "monster", "stranger", "creature")
_COLUMNS = ("plural", "hp", "treasure", "xp", "threat", "seen_as", "notes")
_STATS = ("HD", "Armour", "Attack", "Move", "Morale")
_WORD = re.compile(r"[\w'-]+")
_LONGEST_NAME = 3


def creatures(draft: WorldInProgress, entries: list[TextRow]) -> list[TextRow]:
    """Those that an encounter or a major site names, and those that a key or a note links to."""
    terrains = set(draft.land.terrain)
    features = [row for rows in draft.features.values() for row in rows]
    named = _phrases(
        {
            *(row["result"] for row in entries),
            *(
                row.result
                for table in stock.tables()
                if table.key in terrains
                for row in table.rows
            ),
            *(row.get("notes", "") for spot in draft.sites[:30] for row in draft.features[spot]),
        }
    )
    notes = {row.get("notes", "") for row in (*features, *entries, *draft.people, *draft.rumors)}
    named.update(LINK.findall("\n".join(notes.union(draft.keys.values())).lower()))
    rows = {
        row["result"].lower(): row
        for row in _bestiary(draft.writer)
        if row["result"].lower() in named or row.get("plural", "").lower() in named
    }
    return [_sheet_row(rows[name]) for name in sorted(rows)]


def stock_creatures_in(text: str) -> list[TextRow]:
    """The sheet's rows for the stock creatures that a text names. A young dragon is no dragon."""
    named, cards = _phrases([text]), (c for key in CREATURE_TABLES for c in stock_cards(key, ""))
    found = {
        name: card.row
        for card in cards
        for name in named & {card.row["result"].lower(), card.row.get("plural", "").lower()}
    }
    whole = (name for name in found if not any(f" {name}" in other for other in found))
    return list({found[name]["result"]: _sheet_row(found[name]) for name in sorted(whole)}.values())


def _bestiary(writer: TextGenerator) -> Iterable[TextRow]:
    """The stock rows first, so that a designer's row of the same name replaces one."""
    for written in (*stock_book(), *writer.own):
        if written.key in CREATURE_TABLES:
            is_stock = written is stock_book().get(written.key)
            cards = stock_cards(written.key, "") if is_stock else cards_of(written, "")
            yield from (card.row for card in cards)


def _phrases(texts: Iterable[str]) -> set[str]:
    """Every run of up to a few whole words."""
    words = _WORD.findall(" _ ".join(texts).lower())
    runs = (zip(*(words[i:] for i in range(n)), strict=False) for n in range(1, _LONGEST_NAME + 1))
    return {" ".join(run) for alike in runs for run in alike}


def _sheet_row(row: TextRow) -> TextRow:
    name = row["result"]
    return (
        {"name": name[0].upper() + name[1:]}
        | {column: row.get(column, "") for column in _COLUMNS}
        | {column: row.get(column.lower(), "") for column in _STATS}
    )
