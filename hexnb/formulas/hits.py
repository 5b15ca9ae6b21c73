"""Reads the faces on which a rule's roll hits: `1`, `5-6`, `<= lost_chance`, `1, 3 to level`."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from hexnb.dice import parse_spans
from hexnb.dice.tables import OPEN
from hexnb.errors import NotationError
from hexnb.formulas.splitting import split
from hexnb.formulas.syntax import MAX_LENGTH, Formula, parse_formula


class HitRange(NamedTuple):
    """None leaves an end open. With `strict`, the ends themselves miss."""

    low: Formula | None
    high: Formula | None
    strict: bool = False


Hit: TypeAlias = tuple[HitRange, ...]

_BOUND = re.compile(r"(<=|>=|≤|≥|<|>)(.+)", re.DOTALL)


@lru_cache(maxsize=1024)
def parse_hit(text: str) -> Hit:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A hit has at most {MAX_LENGTH} characters. Shorten it.")
    return tuple(map(_range, split(text, ",")))


def _range(text: str) -> HitRange:
    if chance := re.fullmatch(r"([0-9]{1,9})[ -]in[ -]([0-9]{1,9})", text.lower()):
        raise NotationError(f"For {text}, write <= {chance[1]}, with the dice d{chance[2]}.")
    try:
        (ends,) = parse_spans(text)
    except (NotationError, ValueError):
        if not re.search(r"[^\W\d]|[<>≤≥(*/+]", text) or re.fullmatch(r"\d+-[^\W\d]{3}", text):
            parse_spans(text)  # It holds no formula, so this says best what is wrong.
    else:
        low, high = (None if abs(end) == OPEN else parse_formula(str(end)) for end in ends)
        return HitRange(low, high)
    if bound := _BOUND.fullmatch(text):
        limit, strict = parse_formula(bound[2].strip()), bound[1] in "<>"
        return (
            HitRange(None, limit, strict) if bound[1][0] in "<≤" else HitRange(limit, None, strict)
        )
    if text.endswith("+"):
        return HitRange(parse_formula(text[:-1]), None)
    first, *rest = split(text, r"\bto\b")
    return HitRange(parse_formula(first), parse_formula(" to ".join(rest) or first))
