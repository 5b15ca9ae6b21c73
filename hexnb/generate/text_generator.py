"""Rolls the generator's tables into words."""

import random
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from hexnb.dice.notation import parse_dice
from hexnb.errors import WorldError
from hexnb.generate.decks import Deck, cards_of, stock_cards
from hexnb.generate.tables import TextRow, same_rows, stock_book
from hexnb.generate.templates import parts_of
from hexnb.words import fold, hint
from hexnb.world import stock
from hexnb.world.records import WrittenTable
from hexnb.world.rows import Rows

_AKIN = {"grassland": "plains", "city": "farmland", "jungle": "forest", "desert": "barren"}
# A small letter, perhaps in bold or in what a link shows, that isn't the d of dice.
_TEXT_START = re.compile(r"(?:\*\*)?(?:\[\[(?:[^\]|]*\|)?+)?[a-z](?!\d)")
_SENTENCE_START = re.compile(rf"[.!?] {_TEXT_START.pattern}")
_MOST_ROLLS = 100
_LONGEST_TEXT = 20_000
_NAME_TRIES = 4
_NATIVE_WEIGHT = 3


@dataclass(slots=True)
class RowScope:
    """What the columns of one row share."""

    ground: tuple[str, ...]
    facts: TextRow
    """A slot that is rolled is added to these."""
    rows: dict[str, TextRow] = field(default_factory=dict)
    """The row behind each slot that was rolled."""
    roll_dice: bool = True
    rolls_left: int = _MOST_ROLLS


class TextGenerator:
    """`[view]` is the table `forest view` in a forest, and the plain `view` where there is none."""

    def __init__(self, own: Rows[WrittenTable], seed: object, tone: str = "plain") -> None:
        self.own, self.tone = own, tone
        self.rng = random.Random(str(seed))
        self.climate = ""
        self._entropy = iter(lambda: self.rng.getrandbits(32), None)
        self._decks: dict[str, Deck] = {}
        self._dealers: dict[tuple[str, tuple[str, ...]], tuple[Deck, frozenset[str]] | None] = {}
        self._changed: dict[tuple[str, tuple[str, ...]], bool] = {}
        self._names: Counter[str] = Counter()

    def find(self, name: str, ground: tuple[str, ...] = ()) -> WrittenTable | None:
        """`ground` holds the hex's terrain, then what that terrain is like."""
        kinds = (*ground, *(_AKIN.get(kind) for kind in ground), self.climate)
        names = [*(fold(f"{kind} {name}") for kind in kinds if kind), fold(name)]
        if names[-1] == "terrain":
            names = [*ground, "wilds"]
        books = self.own, stock_book(), stock.tables()
        return next((book[key] for book in books for key in names if key in book), None)

    def is_changed(self, name: str, ground: tuple[str, ...]) -> bool:
        """Whether a designer wrote this table, which is then rolled wherever it could be."""
        if (name, ground) not in self._changed:
            found = self.find(name, ground)
            usual = found and stock_book().get(found.key)
            same = found is usual or bool(found and usual and same_rows(found, usual))
            self._changed[name, ground] = not same
        return self._changed[name, ground]

    def _dealer(self, name: str, ground: tuple[str, ...]) -> tuple[Deck, frozenset[str]] | None:
        if (name, ground) not in self._dealers:
            dealer = None
            if found := self.find(name, ground):
                if found.key not in self._decks:
                    is_stock = found is stock_book().get(found.key)
                    cards = (
                        stock_cards(found.key, self.tone)
                        if is_stock
                        else cards_of(found, self.tone)
                    )
                    self._decks[found.key] = Deck(cards, self.rng)
                # A jungle borrows whole tables from the forest, but not its oaks and wolves.
                akin = (_AKIN.get(kind, kind) for kind in ground if kind != "jungle")
                dealer = self._decks[found.key], frozenset((*ground, *akin))
            self._dealers[name, ground] = dealer
        return self._dealers[name, ground]

    def _needed(self, name: str, ground: tuple[str, ...]) -> tuple[Deck, frozenset[str]]:
        if found := self._dealer(name, ground):
            return found
        known = [written.key for written in (*self.own, *stock_book())]
        raise WorldError(f"There is no table “{name}”.{hint(name, known) or ' Add it.'}")

    def draw(self, name: str, ground: tuple[str, ...] = ()) -> TextRow:
        """One row as it is written, with its dice and tables still to roll."""
        deck, terrains = self._needed(name, ground)
        return dict(deck.deal(terrains))

    def draw_mixed(self, name: str, ground: tuple[str, ...]) -> TextRow:
        """As `draw`, but on dry land the terrain's table and the plain one are rolled as one."""
        native, plain = (self._needed(name, where)[0] for where in (ground, ()))
        weight = len(native.cards) * _NATIVE_WEIGHT
        if "water" in ground or self.rng.randrange(weight + len(plain.cards)) < weight:
            return self.draw(name, ground)
        return dict(plain.deal(self._needed(name, ground)[1]))

    def row(self, name: str, ground: tuple[str, ...] = (), /, **facts: str) -> TextRow:
        """One row in finished words. Its other columns can use its result as `{name}`."""
        return self.finish(self.draw(name, ground), ground, facts)

    def finish(self, row: Mapping[str, str], ground: tuple[str, ...], facts: TextRow) -> TextRow:
        """A slot that is rolled is added to `facts`."""
        scope, told = RowScope(ground, facts), {}
        for column, written in row.items():
            text = written and self.fill(written, scope)
            facts.setdefault("name", text)
            told[column] = capitalised(text)
        return told

    def text(self, name: str, ground: tuple[str, ...] = (), /, **facts: str) -> str:
        return capitalised(self.fill(self.draw(name, ground)["result"], RowScope(ground, facts)))

    def fill(self, text: str, scope: RowScope) -> str:
        """Roll what is written in a text."""
        first, parts = parts_of(text)
        if not parts:
            return first
        pieces = [first]
        for kind, name, written, after in parts:
            if kind == "slot":
                found = scope.facts.get(name)
                piece = self._slot(name, written, scope) if found is None else found
            elif kind == "dice":
                piece = str(parse_dice(name).total(self._entropy)) if scope.roll_dice else written
            elif scope.rolls_left:
                scope.rolls_left -= 1
                deck, terrains = self._needed(name, scope.ground)
                piece = self.fill(deck.deal(terrains)["result"], scope)
            else:
                piece = written
            pieces += piece, after
        if len(filled := "".join(pieces)) > _LONGEST_TEXT:
            raise WorldError(
                f"“{text[:60]}” comes to over {_LONGEST_TEXT:,} characters. "
                "Shorten the tables that it calls."
            )
        return filled

    def _slot(self, name: str, written: str, scope: RowScope) -> str:
        """A slot that names no table stays as it is written."""
        table, _, column = name.partition(".")
        dealer = self._dealer(table, scope.ground)
        if not dealer or not scope.rolls_left:
            return written
        scope.rolls_left -= 1
        if table not in scope.rows:
            scope.rows[table] = dealer[0].deal(dealer[1])
        row = scope.rows[table]
        # A designer's table may have only results, which then stand in for every column.
        scope.facts[name] = self.fill(row.get(column) or row["result"], scope)
        return scope.facts[name]

    def name(self, table: str, ground: tuple[str, ...] = ()) -> str:
        """A name that nothing else in the world has."""
        for _ in range(_NAME_TRIES):
            if fold(name := self.text(table, ground)) not in self._names:
                break
        return self.unique(name)

    def unique(self, name: str) -> str:
        """The name, or if that is taken `Crowford by Ashby`, or at last `Crowford 2`."""
        found = name
        for _ in range(_NAME_TRIES):
            if fold(found) in self._names:
                found = self.text("namesake", name=name)
        while fold(found) in self._names:
            self._names[fold(name)] += 1
            found = f"{name} {self._names[fold(name)]}"
        self._names[fold(found)] = 1
        return found


def capitalised(text: str) -> str:
    """Each sentence starts with a capital, whatever was rolled there."""
    if start := _TEXT_START.match(text):
        text = _upper(start) + text[start.end() :]
    return _SENTENCE_START.sub(_upper, text)


def _upper(letter: re.Match[str]) -> str:
    return letter[0][:-1] + letter[0][-1].upper()
