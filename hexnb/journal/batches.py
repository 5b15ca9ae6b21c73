"""How facts are stored: in compressed batches, with a line of text for each fact.

A line is three fields with tabs between them: the event's kind, a JSON array of the fact's other
fields, and the event as JSON.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from hexnb.grid import Cell
from hexnb.rules import Fact
from hexnb.rules.events import KINDS, Event

BATCH_SIZE = 100
"""So that one fact of a long entry, such as a year of downtime, is read without the rest."""

_COMMON_PHRASES = files(__package__).joinpath("common_phrases.txt").read_text("utf-8").encode()
"""zlib's preset dictionary, since one watch is too short to compress well alone.

It is part of the format, and can never change: a batch is read only with the very same bytes.
"""


class Line(NamedTuple):
    """A fact as it is stored."""

    kind: str
    cell: Cell
    data: bytes


@cache
def adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind])


def line_of(kind: str, event: bytes, *fields: Any) -> Line:
    """`fields` are the fact's day, watch, cell, session, expedition and text."""
    return Line(kind, fields[2], b"\t".join((kind.encode(), to_json(fields), event)))


def encode(fact: Fact[Event]) -> Line:
    kind = type(fact.event).__name__
    fields = fact.day, fact.watch, fact.cell, fact.session, fact.expedition, fact.text
    return line_of(kind, adapter(kind).serializer.to_json(fact.event), *fields)


def compress(lines: Iterable[Line]) -> bytes:
    compressor = zlib.compressobj(zdict=_COMMON_PHRASES)
    return compressor.compress(b"\n".join(line.data for line in lines)) + compressor.flush()


def decompress(batch: bytes) -> list[bytes]:
    decompressor = zlib.decompressobj(zdict=_COMMON_PHRASES)
    text = decompressor.decompress(batch)
    if not decompressor.eof:
        raise zlib.error("the batch is cut short")
    return text.split(b"\n")


def prefixes(kinds: Iterable[type[Event]]) -> tuple[bytes, ...]:
    """How the lines of these kinds begin."""
    return tuple(f"{kind.__name__}\t".encode() for kind in kinds)


def decode(
    id: int, entry: int, batch: bytes, wanted: tuple[bytes, ...] = (b"",)
) -> Iterator[Fact[Any]]:
    """The facts in a row of `batches`, or those whose lines have one of some `prefixes`."""
    for number, line in enumerate(decompress(batch), id * BATCH_SIZE):
        if line.startswith(wanted):
            kind, fields, saved = line.split(b"\t")
            day, watch, cell, session, expedition, text = from_json(fields)
            event = adapter(kind.decode()).validator.validate_json(saved)
            yield Fact(day, watch, cell, session, expedition, event, text, entry, number)


def texts(batch: bytes, unwanted: tuple[bytes, ...]) -> Iterator[str]:
    """How a batch's facts were told, without the cost of reading their events."""
    lines = (line for line in decompress(batch) if not line.startswith(unwanted))
    return filter(None, (from_json(line.split(b"\t")[1])[-1] for line in lines))
