"""The base of the records that carry the GM's words to players."""

from dataclasses import fields
from functools import cache
from typing import Any, get_args

from hexnb.markup.wiki_links import without_links
from hexnb.players.field_types import Base64
from hexnb.players.label import Label


class PublicRecord:
    """A dataclass whose text loses its links as it is made, since a link's target is the GM's."""

    __slots__ = ()

    def __post_init__(self) -> None:
        for name in _text_fields(type(self)):  # type: ignore[arg-type]
            value = getattr(self, name)
            if (plain := _unlinked(value)) != value:
                object.__setattr__(self, name, plain)


@cache
def _text_fields(record: Any) -> list[str]:
    return [field.name for field in fields(record) if _holds_text(field.type)]


def _holds_text(hint: object) -> bool:
    return hint is str or (hint not in (Label, Base64) and any(map(_holds_text, get_args(hint))))


def _unlinked(value: object) -> object:
    if isinstance(value, str):
        return without_links(value)
    return tuple(map(_unlinked, value)) if isinstance(value, tuple) else value
