"""Deals a table's rows like cards, leaving out those of another tone or terrain."""

import random
from dataclasses import dataclass
from functools import cache

from hexnb.generate.tables import Row, stock_book, texts
from hexnb.words import fold
from hexnb.world.records import TableRow, WrittenTable

TONES = ("plain", "grim", "whimsical")

_COPIES = 100
"""The size of a deck that stands in for several dice, whose totals are not equally likely."""


def listed(row: TableRow, column: str) -> frozenset[str]:
    """The words in a row's `tone` or `ground` column."""
    return frozenset(fold(texts(row).get(column, "")).replace(",", " ").split())


@dataclass(frozen=True)
class Card:
    row: Row
    ground: frozenset[str]
    """The terrains that it suits. With none, it suits all."""


def cards_of(written: WrittenTable, tone: str) -> list[Card]:
    """A table's rows of one tone, each as many times as the dice have faces for it."""
    cards = []
    for row, copies in in_tone(written, tone):
        words = {name: text for name, text in texts(row).items() if name not in ("tone", "ground")}
        cards += [Card(words, listed(row, "ground"))] * copies
    return cards


def in_tone(written: WrittenTable, tone: str) -> list[tuple[TableRow, int]]:
    """The rows that suit a tone, or all if none does or none is given, each with its weight."""
    table = written.table
    chances = table.dice.chances
    even = max(chances.values()) - min(chances.values()) < 1e-12
    faces = len(chances) if even else _COPIES
    rows = [
        (row, max(round(chance * faces), 1))
        for row, chance in zip(written.rows_when(""), table.chances(), strict=True)
        if chance
    ]
    if not tone:
        return rows
    return [(row, n) for row, n in rows if tone in (listed(row, "tone") or (tone,))] or rows


@cache
def stock_cards(key: str, tone: str) -> list[Card]:
    return cards_of(stock_book()[key], tone)


class Deck:
    """Every row comes up before any comes up again, so a world repeats itself little."""

    def __init__(self, cards: list[Card], rng: random.Random) -> None:
        self.cards, self._rng = cards, rng
        self._left: list[Card] = []

    def deal(self, terrains: frozenset[str]) -> Row:
        """The row is shared, and must not be changed."""
        left = self._left
        if not left:
            left += self._rng.sample(self.cards, len(self.cards))
        for n in range(len(left) - 1, -1, -1):
            if not left[n].ground or not left[n].ground.isdisjoint(terrains):
                return left.pop(n).row
        suited = [card for card in self.cards if not card.ground or card.ground & terrains]
        if not suited:
            return self._rng.choice(self.cards).row
        left += self._rng.sample(suited, len(suited))
        return left.pop().row
