"""A row of the `creatures` sheet."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from hexnb.dice import plurals
from hexnb.words import fold
from hexnb.world.aliases import ALIASES, aliases_of
from hexnb.world.fields import Decimal, as_text
from hexnb.world.images import HAS_PICTURE
from hexnb.world.record import Record

ThreatNumber = Annotated[float, Decimal, Field(ge=0, le=1_000_000)]

_INVERTED = re.compile(r"([^,(]+?)(?:, ?| \()([^,()]+)\)?")
_NOT_A_WORD = re.compile(r"[\W_]+")


@lru_cache(1024)
def _bare(header: str) -> str:
    return _NOT_A_WORD.sub("", header.lower())


def called(words: str) -> str:
    """The index key for a name as text gives it. A hyphen is as good as a space."""
    return "called:" + fold(words.replace("-", " ").replace("’", "'")).removesuffix(".")


class Creature(Record):
    """The GM's own columns are its stat block."""

    name: str
    plural: str = ""
    hp: str = ""
    xp: str = ""
    threat: ThreatNumber | None = None
    treasure: str = ""
    seen_as: str = ""
    notes: str = ""
    picture: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def one(self) -> str:
        """Its name in a sentence: `Dire Wolf` for `Wolf, Dire` or `Wolf (Dire)`."""
        inverted = _INVERTED.fullmatch(self.name)
        name = f"{inverted[2]} {inverted[1]}" if inverted else self.name
        return plurals.singular(name) if self._named_in_plural else name

    @property
    def many(self) -> str:
        return self.plural or plurals.plural(self.one)

    @property
    def _named_in_plural(self) -> bool:
        """`Goblins`, but not `Cyclops`, `Mantis` or `Old Jonas`."""
        return not self.plural and bool(re.search(r"(?<!op)(?<![aiosu])s$", self.key))

    @property
    def stats(self) -> list[tuple[str, str]]:
        """Its stat block: each header, with its text."""
        own = ((header, text) for header, text in self.extra.items() if fold(header) != ALIASES)
        cells = ("HP", self.hp), *own, ("XP", self.xp), ("Threat", as_text(self.threat))
        cells += (("Treasure", self.treasure),)
        return [(header, text) for header, text in cells if text]

    def stat(self, *headers: str) -> str:
        """The first of its own columns with one of these headers, written as bare letters."""
        cells = self.extra.items()
        return next((text for name, text in cells if text and _bare(name) in headers), "")

    def index_keys(self) -> Iterable[str]:
        one = self.one
        yield from map(called, (self.name, one, self.many, f"{one}s"))
        for alias in aliases_of(self):
            yield from (called(alias), called(plurals.plural(alias)))
        if self.picture:
            yield HAS_PICTURE
