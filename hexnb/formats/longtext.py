"""Text too long for a spreadsheet's cell goes on in further columns, and is joined on reading."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

MAX_CELL = 32_767
_MARK = "…"
"""Ends a piece and begins the next, so that no space is trimmed and none is taken for a formula."""
_ESCAPE = len("_x0000_")


def _width(text: str) -> int:
    """At most the room that a workbook needs: it escapes some characters, and counts UTF-16."""
    return sum(
        _ESCAPE if c == "_" or not (c.isprintable() or c == "\n") else 1 + (c > "\uffff")
        for c in text
    )


def _is_long(value: object) -> bool:
    return isinstance(value, str) and len(value) > MAX_CELL // _ESCAPE and _width(value) > MAX_CELL


def _pieces(text: str) -> Iterator[str]:
    while _is_long(text):
        size = MAX_CELL - 1
        while (over := _width(text[:size]) - MAX_CELL + 1) > 0:
            size -= over // _ESCAPE + 1
        yield text[:size] + _MARK
        text = _MARK + text[size:]
    yield text


def _continued(header: str, n: int) -> str:
    return f"{header} (part {n + 1})" if n else header


def split_long(columns: Mapping[str, Sequence[Any]]) -> dict[str, Sequence[Any]]:
    """`key` becomes `key`, `key (part 2)` and so on, where a cell needs them."""
    split: dict[str, Sequence[Any]] = {}
    for header, cells in columns.items():
        if any(map(_is_long, cells)):
            pieces = (_pieces(cell) if _is_long(cell) else [cell] for cell in cells)
            parts = itertools.zip_longest(*pieces, fillvalue="")
            split |= {_continued(header, n): part for n, part in enumerate(parts)}
        else:
            split[header] = cells
    return split


def join_long(columns: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """A piece that no longer follows on, since its start was rewritten, stays in its own column."""
    joined = dict(columns)
    for header in columns:
        parts = (_continued(header, n) for n in itertools.count(1))
        for part in itertools.takewhile(columns.__contains__, parts):
            pairs = [
                (start[:-1] + rest[1:], "") if start[-1:] == _MARK == rest[:1] else (start, rest)
                for start, rest in zip(joined[header], joined[part], strict=True)
            ]
            joined[header], joined[part] = [start for start, _ in pairs], [r for _, r in pairs]
            if not any(joined[part]):
                del joined[part]
    return joined
