"""What a rule sees of dice, whichever kind they are."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from hexnb.dice.notation import D6, Notation

EffectT = TypeVar("EffectT", bound=Hashable)


class Ask(NamedTuple):
    """One roll that a rule wants."""

    name: str
    dice: Notation
    need: str = ""
    """What the roll decides, as in `lost on 1–2`."""
    threshold: int | None = None
    nested: bool = False
    """True for a table that another table called."""
    retold: bool = False
    """True where a sentence of its own will give the result, so the die's line needn't."""
    rule: str = ""
    member: str = ""
    """These two are set in a `RollNeeded`: the ids of the rule, and of any member it is for."""
    seeded_face: int | None = None
    """Also set in a `RollNeeded`: what hexnb would roll, before any modifiers."""

    def __str__(self) -> str:
        return f"{self.name.capitalize()}, {self.dice}" + (f": {self.need}" if self.need else "")


class Dice(ABC):
    @abstractmethod
    def roll(
        self,
        ask: Ask,
        effect: Callable[[int], EffectT],
        words: Callable[[int], str] | None = None,
    ) -> EffectT:
        """Roll, and return the result's effect.

        A rule never sees the face, so that branching dice can treat faces with one effect as one.
        `words` says what a face means, for the report.
        """

    def suppose(self, question: object) -> bool:
        """A yes or no that isn't random. Branching dice try both, and any others say no."""
        return False

    def total_for_text(self, name: str, dice: Notation, need: str = "") -> int:
        """A total that only goes into words, so that exact odds needn't follow every one."""
        return self.total(name, dice, need)

    def total(self, name: str, dice: Notation, need: str = "") -> int:
        return self.roll(Ask(name, dice, need), int)

    def check(self, name: str, chance: int, hit: str, miss: str) -> bool:
        """An n-in-6 roll. `hit` and `miss` word the two results."""
        return self.roll(*_check(name, chance, hit, miss))


# Exact odds ask for the same few rolls many thousands of times.
@lru_cache(512, typed=True)
def _check(
    name: str, chance: int, hit: str, miss: str
) -> tuple[Ask, Callable[[int], bool], Callable[[int], str]]:
    chance = min(max(chance, 0), 6)
    faces = {0: "no face", 1: "1"}.get(chance, f"1–{chance}")
    return (
        Ask(name, D6, f"{hit} on {faces}", chance),
        lambda face: face <= chance,
        lambda face: hit if face <= chance else miss,
    )
