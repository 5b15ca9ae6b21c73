"""Rolls the generator's tables into words."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from hexnb.dice import Ask, Dice, Table, TableEntry, tell
from hexnb.dice.base import Effect
from hexnb.errors import WorldError
from hexnb.generate.tables import SLOT, stock_book, texts
from hexnb.words import fold, hint
from hexnb.world import stock
from hexnb.world.records import WrittenTable
from hexnb.world.rows import Rows

_ROLL = "generate"
_AKIN = {"grassland": "plains", "city": "farmland", "jungle": "forest", "desert": "barren"}
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z]")
_MOST_SLOTS = 40
_LONGEST_TEXT = 20_000
_NAME_TRIES = 4
_NATIVE_WEIGHT = 3


class DealtDice(Dice):
    """A single die shows every face before it repeats one, so a world repeats itself little."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._decks: dict[tuple[str, str], list[int]] = {}

    def roll(
        self,
        ask: Ask,
        effect: Callable[[int], Effect],
        words: Callable[[int], str] | None = None,
    ) -> Effect:
        if any(term.dice > 1 for term in ask.dice.terms) or len(ask.dice.terms) > 1:
            return effect(ask.dice.total(iter(lambda: self._rng.getrandbits(64), None)))
        deck = self._decks.setdefault((ask.need, ask.dice.text), [])
        if not deck:
            deck.extend(ask.dice.chances)
            self._rng.shuffle(deck)
        return effect(deck.pop())


@lru_cache(maxsize=4096)
def _only(text: str) -> Table:
    return Table.of("text", [TableEntry(((1, 1),), text)])


class TextGenerator:
    """`[view]` is the table `forest view` in a forest, and the plain `view` where there is none."""

    def __init__(self, own: Rows[WrittenTable], seed: object) -> None:
        self.own = own
        self.rng = random.Random(str(seed))
        self.dice = DealtDice(self.rng)
        self.climate = ""
        self._found: dict[tuple[str, tuple[str, ...]], WrittenTable | None] = {}
        self._names: Counter[str] = Counter()

    def find(self, name: str, ground: tuple[str, ...] = ()) -> WrittenTable | None:
        """`ground` holds the hex's terrain, then what that terrain is like."""
        if (name, ground) not in self._found:
            kinds = (*ground, *(_AKIN.get(kind) for kind in ground), self.climate)
            names = [*(fold(f"{kind} {name}") for kind in kinds if kind), fold(name)]
            if names[-1] == "terrain":
                names = [*ground, "wilds"]
            books = self.own, stock_book(), stock.tables()
            found = (book[key] for book in books for key in names if key in book)
            self._found[name, ground] = next(found, None)
        return self._found[name, ground]

    def _table(self, name: str, ground: tuple[str, ...]) -> WrittenTable:
        if found := self.find(name, ground):
            return found
        known = [written.key for written in (*self.own, *stock_book())]
        raise WorldError(f"There is no table “{name}”.{hint(name, known) or ' Add it.'}")

    def draw(self, name: str, ground: tuple[str, ...] = ()) -> dict[str, str]:
        """One row as it is written, with its dice and tables still to roll."""
        written = self._table(name, ground)
        row = written.table.roll(self.dice, _ROLL, written.table.entries.index)
        return texts(written.rows[row])

    def draw_mixed(self, name: str, ground: tuple[str, ...]) -> dict[str, str]:
        """As `draw`, but on dry land the terrain's table and the plain one are rolled as one."""
        native, plain = (len(self._table(name, where).rows) for where in (ground, ()))
        native *= _NATIVE_WEIGHT
        is_native = self.rng.randrange(native + plain) < native
        return self.draw(name, ground if is_native or "water" in ground else ())

    def row(self, name: str, ground: tuple[str, ...] = (), /, **facts: str) -> dict[str, str]:
        """One row in finished words. Its other columns can use its result as `{name}`."""
        return self.finish(self.draw(name, ground), ground, facts)

    def finish(
        self, row: Mapping[str, str], ground: tuple[str, ...], facts: dict[str, str]
    ) -> dict[str, str]:
        told = {}
        for column, text in row.items():
            told[column] = text and self.fill(text, ground, facts)
            facts.setdefault("name", told[column])
        return {column: _SENTENCE_START.sub(_upper, text) for column, text in told.items()}

    def text(self, name: str, ground: tuple[str, ...] = (), /, **facts: str) -> str:
        return self.row(name, ground, **facts)["result"]

    def fill(self, text: str, ground: tuple[str, ...], facts: dict[str, str]) -> str:
        """Roll what is written in a text. A slot that is rolled is added to `facts`."""
        budget = iter(range(_MOST_SLOTS))
        return self._fill(text, ground, facts, budget)

    def _fill(
        self, text: str, ground: tuple[str, ...], facts: dict[str, str], budget: Iterator[int]
    ) -> str:
        def slot(found: re.Match[str]) -> str:
            name = fold(found[1])
            if name not in facts and self.find(name, ground) and next(budget, None) is not None:
                facts[name] = self._fill(f"[{name}]", ground, facts, budget)
            return facts.get(name, found[0])

        told = tell(self.dice, _ROLL, _only(text), lambda name: self._table(name, ground).table)
        if len(filled := SLOT.sub(slot, told.text)) > _LONGEST_TEXT:
            raise WorldError(
                f"“{text[:60]}” comes to over {_LONGEST_TEXT:,} characters. "
                "Shorten the tables that it calls."
            )
        return filled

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


def _upper(letter: re.Match[str]) -> str:
    return letter[0].upper()
