"""A rule's roll: its dice, the faces on which it hits, and how the report words it."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from hexnb.dice import Ask, parse_dice
from hexnb.dice.tables import OPEN, Span
from hexnb.formulas import parse_hit
from hexnb.formulas.evaluation import SLACK
from hexnb.rules.engine.scope import Scope
from hexnb.world.procedure_records import Rule

UNNAMED = "check"
Check = tuple[Ask, Callable[[int], bool], Callable[[int], str]]
"""What `Dice.roll` takes."""
_AGAINST_A_DC = re.compile(r"(?:>=|≥|<) *((?:\w+[_.])?dc(?: *\+ *[\w.]+)*) *([^,]*)")
"""`>= save_dc + 1 - con_save`: the DC is the sum up to the first minus, and the rest is bonus."""


def check_of(rule: Rule, scope: Scope, explained: bool = False) -> Check:
    """If `explained`, a roll against a DC also gives the DC and the bonus."""
    spans = []
    for low, high, strict in parse_hit(rule.hit):
        margin = 2 * SLACK if strict else 0
        spans.append((
            math.ceil(scope.value(low) + margin - SLACK) if low else -OPEN,
            math.floor(scope.value(high) - margin + SLACK) if high else OPEN,
        ))  # fmt: skip
    says = rule.says or rule.then or f"nothing / {rule.otherwise}"
    lead = f"for {scope.member.name}, " if scope.member else ""
    if explained and (found := _AGAINST_A_DC.fullmatch(rule.hit)) and found[2][:1] in {"", "-"}:
        dc, (first, last) = math.ceil(scope.value(found[1]) - SLACK), spans[0]
        lead += f"DC {dc}, bonus {dc - (last + 1 if first == -OPEN else first):+}, so "
    return _check(rule.roll or UNNAMED, str(scope.value(rule.dice)), tuple(spans), says, lead)


# Exact odds ask for the same few rolls many thousands of times.
@lru_cache(maxsize=1024)
def _check(name: str, notation: str, spans: tuple[Span, ...], says: str, lead: str) -> Check:
    dice = parse_dice(notation)
    least, most = min(dice.chances), max(dice.chances)
    hit, _, miss = (words.strip() for words in says.partition(" / "))
    hits = frozenset(face for face in dice.chances if any(a <= face <= b for a, b in spans))
    clipped = ((max(low, least), min(high, most)) for low, high in spans)
    faces = ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in clipped if a <= b)
    low, high = spans[0]
    threshold = None
    if len(spans) == 1:
        threshold = min(max(high, least - 1), most) if low <= least else low
    need = lead + (f"{hit} on {faces}" if faces else f"no roll gives “{hit}”")
    return (
        Ask(name, dice, need, threshold),
        hits.__contains__,
        lambda face: hit if face in hits else miss or "nothing",
    )
