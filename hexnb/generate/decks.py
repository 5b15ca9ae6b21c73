"""Deals a table's rows like cards, leaving out those of another tone or terrain."""

import random
from dataclasses import dataclass
from functools import cache

from hexnb.generate.tables import TextRow, stock_book, texts
from hexnb.words import fold
from hexnb.world.records import TableRow, WrittenTable

TONES = ("plain", "grim", "whimsical")

_QUICK_TRIES = 4
_COPIES = 100
"""The size of a deck that stands in for several dice, whose totals are not equally likely."""


def listed(row: TableRow, column: str) -> frozenset[str]:
    """The words in a row's `tone` or `ground` column."""
    return frozenset(fold(texts(row).get(column, "")).replace(",", " ").split())


@dataclass(frozen=True)
class Card:
    row: TextRow
    ground: frozenset[str]
    """The terrains that it suits. With none, it suits all."""

    def suits(self, terrains: frozenset[str]) -> bool:
        return not self.ground or not self.ground.isdisjoint(terrains)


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
        self._left = list(cards)
        self._suited: dict[frozenset[str], list[Card]] = {}

    def deal(self, terrains: frozenset[str]) -> TextRow:
        """The row is shared, and must not be changed."""
        left = self._left
        for _ in range(_QUICK_TRIES if left else 0):
            if left[n := self._below(len(left))].suits(terrains):
                return left.pop(n).row
        places = [n for n, card in enumerate(left) if card.suits(terrains)]
        if places:
            return left.pop(places[self._below(len(places))]).row
        if terrains not in self._suited:
            self._suited[terrains] = [card for card in self.cards if card.suits(terrains)]
        if not (suited := self._suited[terrains]):
            return self._rng.choice(self.cards).row
        left += suited
        return left.pop(-1 - self._below(len(suited))).row

    def _below(self, count: int) -> int:
        """Several times quicker than `randrange`."""
        return int(self._rng.random() * count)
