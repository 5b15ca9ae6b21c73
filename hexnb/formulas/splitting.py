"""Splits text at a separator, except inside quotation marks or brackets."""

import re

from hexnb.errors import NotationError

_CLOSERS = {"(": ")", "[": "]", '"': '"'}


def split(text: str, separator: str) -> list[str]:
    """`separator` is a pattern. The pieces come stripped."""
    pieces, start, waiting = [], 0, list[str]()
    for mark in re.finditer(rf'[()\[\]"]|{separator}', text):
        if waiting and mark[0] == waiting[-1]:
            waiting.pop()
        elif waiting and waiting[-1] != ")":
            continue
        elif mark[0] in _CLOSERS:
            waiting.append(_CLOSERS[mark[0]])
        elif not waiting and mark[0] not in ")]":
            pieces.append(text[start : mark.start()].strip())
            start = mark.end()
    if waiting:
        raise NotationError(f"“{text[:60]}” lacks a closing {waiting[-1]}. Add it.")
    return [*pieces, text[start:].strip()]
