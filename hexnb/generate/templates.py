"""Splits a table's text, once, into the words that stay and the parts that are rolled."""

from functools import lru_cache
from typing import Literal, NamedTuple

from hexnb.dice.entry_text import inserts, unescaped
from hexnb.generate.tables import SLOT
from hexnb.words import fold


class TemplatePart(NamedTuple):
    kind: Literal["slot", "table", "dice"]
    name: str
    """The slot or the table, or the dice."""
    written: str
    after: str
    """The words from here to the next part."""


@lru_cache(maxsize=16384)
def parts_of(text: str) -> tuple[str, tuple[TemplatePart, ...]]:
    """The words that a text opens with, and then its parts."""
    spans = [
        (*slot.span(), TemplatePart("slot", fold(slot[1]), slot[0], ""))
        for slot in SLOT.finditer(text)
    ]
    for start, end, kind, name in inserts(text):
        if not any(low < end and start < high for low, high, _ in spans):
            part = TemplatePart("table" if kind == "table" else "dice", name, text[start:end], "")
            spans.append((start, end, part))
    spans.sort()
    starts = [*(start for start, _, _ in spans), len(text)]
    parts = (
        part._replace(after=unescaped(text[end:onward]))
        for (_, end, part), onward in zip(spans, starts[1:], strict=True)
    )
    return unescaped(text[: starts[0]]), tuple(parts)
