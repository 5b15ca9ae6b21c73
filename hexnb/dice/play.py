"""The dice of play: seeded ones, and the table's own, typed in."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from numbers import Integral
from typing import NamedTuple, TypeAlias

from hexnb.dice.base import Ask, Dice, EffectT
from hexnb.dice.natural import natural_dice
from hexnb.dice.notation import Notation
from hexnb.errors import RuleError
from hexnb.words import hint

Rolls: TypeAlias = Mapping[str, int | Sequence[int | None]]
"""Real dice by name. A number serves every roll of that name. A list is used in order, and a None
in it leaves that roll to hexnb."""
StoredRolls: TypeAlias = dict[str, int | list[int | None]]


class Roll(NamedTuple):
    ask: Ask
    value: int
    result: str
    typed: bool


class RollNeeded(RuleError):  # noqa: N818 - a question more than a fault
    """Typed dice need one more roll. Add it to `rolls` and try again."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.ask = ask

    def __str__(self) -> str:
        return f"{self.ask}. Roll it, add it to `rolls`, and try again."


class SeededDice:
    """Each die derives from its own key, so nothing that happens elsewhere can shift it."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._occurrences: dict[tuple[str, tuple[int, ...]], int] = {}

    def skip(self, name: str, moment: tuple[int, ...]) -> int:
        """Count one more roll of this name, and return how many there have been."""
        count = self._occurrences[name, moment] = self._occurrences.get((name, moment), 0) + 1
        return count

    def entropy(self, name: str, moment: tuple[int, ...]) -> Iterator[int]:
        """A large random number for each die of the next roll of this name."""
        return _hashes(f"{self._seed}/{_joined(moment)}{name}/{self.skip(name, moment)}")


@lru_cache(16)
def _joined(moment: tuple[int, ...]) -> str:
    return "".join(f"{part}/" for part in moment)


def _hashes(key: str) -> Iterator[int]:
    for die in itertools.count():
        yield int.from_bytes(hashlib.blake2b(f"{key}/{die}".encode(), digest_size=8).digest())


class TypedDice:
    """Results rolled at the table.

    `names` gives every roll's name, with its dice where those never vary. A roll named in `asking`
    that has no result yet raises `RollNeeded`.
    """

    def __init__(
        self, rolls: Rolls, names: Mapping[str, Notation | None], asking: Collection[str] = ()
    ) -> None:
        if not isinstance(rolls, Mapping):
            raise RuleError('Give real dice by name, as in rolls={"encounter": 4}.')
        for name in (*asking, *rolls):
            if not isinstance(name, str) or name not in names:
                raise RuleError(f"No roll is called “{name}”.{hint(str(name), names)}")
        self._asking = asking
        self._used: dict[str, int] = defaultdict(int)
        self.rolls: StoredRolls = {}
        for name, given in rolls.items():
            several = isinstance(given, list | tuple | range) or getattr(given, "ndim", 0) == 1
            check = partial(_checked, name, names[name])
            self.rolls[name] = (
                [None if each is None else check(each) for each in given]  # type: ignore[union-attr]
                if several
                else check(given)
            )

    def value(self, ask: Ask) -> int | None:
        if not (self.rolls or self._asking):
            return None
        given = self.rolls.get(ask.name, [])
        if isinstance(given, int):
            # A lone number that doesn't fit an inner table was meant for the outer one.
            fits = not ask.nested or given in ask.dice.chances
            return _check_possible(ask, given) if fits else None
        asked = ask.name in self._asking
        if asked and len(ask.dice.chances) == 1:
            return None  # No one is asked for a foregone roll, so the list holds no answer to it.
        if self._used[ask.name] < len(given):
            self._used[ask.name] += 1
            value = given[self._used[ask.name] - 1]
            return None if value is None else _check_possible(ask, value)
        if asked:
            raise RollNeeded(ask)
        return None


def _checked(name: str, dice: Notation | None, value: object) -> int:
    whole = _whole(name, value)
    return _check_possible(Ask(name, dice), whole) if dice else whole


def _whole(name: str, value: object) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)  # A DataFrame's column turns to floats at its first blank.
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise RuleError(f"The {name} roll must be a whole number, not {value!r}.")
    return int(value)


def _check_possible(ask: Ask, value: int) -> int:
    if value not in (possible := ask.dice.chances):
        raise RuleError(
            f"The {ask.name} roll is {ask.dice} ({min(possible)} to {max(possible)}), "
            f"which can't come up {value}."
        )
    return value


class UnrecordedDice(Dice):
    """Seeded dice that no one is asked for, and that no report shows."""

    def __init__(self, seeded: SeededDice, moment: tuple[int, ...]) -> None:
        self._seeded, self._moment = seeded, moment

    def roll(
        self, ask: Ask, effect: Callable[[int], EffectT], words: Callable[[int], str] | None = None
    ) -> EffectT:
        return effect(self.total(ask.name, ask.dice))

    def total(self, name: str, dice: Notation, need: str = "") -> int:
        if not dice.terms:
            return min(dice.chances)
        return dice.total(self._seeded.entropy(name, self._moment))


class PlayDice(Dice):
    """Typed results where there are any, and seeded dice for the rest."""

    def __init__(
        self,
        seeded: SeededDice,
        typed: TypedDice,
        moment: Callable[[], tuple[int, ...]],
        record: Callable[[Roll], None],
    ) -> None:
        self._seeded, self._typed, self._moment, self._record = seeded, typed, moment, record

    def roll(
        self,
        ask: Ask,
        effect: Callable[[int], EffectT],
        words: Callable[[int], str] | None = None,
    ) -> EffectT:
        if not ask.dice.terms:
            return effect(min(ask.dice.chances))
        # The seeded die is drawn either way, so that typing one roll shifts no later one.
        entropy, again = itertools.tee(self._seeded.entropy(ask.name, self._moment()))
        seeded = ask.dice.total(entropy)
        try:
            typed = self._typed.value(ask)
        except RollNeeded as needed:
            if natural := natural_dice(ask.dice):
                needed.ask = ask._replace(seeded_face=natural.dice.total(again))
            raise
        value = seeded if typed is None else typed
        self._record(Roll(ask, value, words(value) if words else "", typed is not None))
        return effect(value)
