"""A rule's roll: its dice, the faces on which it hits, and how the report words it."""

import math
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


def check_of(rule: Rule, scope: Scope) -> Check:
    spans = []
    for low, high, strict in parse_hit(rule.hit):
        margin = 2 * SLACK if strict else 0
        spans.append((
            math.ceil(scope.value(low) + margin - SLACK) if low else -OPEN,
            math.floor(scope.value(high) - margin + SLACK) if high else OPEN,
        ))  # fmt: skip
    says = rule.says or rule.then or f"nothing / {rule.otherwise}"
    who = scope.member.name if scope.member else ""
    return _check(rule.roll or UNNAMED, str(scope.value(rule.dice)), tuple(spans), says, who)


# Exact odds ask for the same few rolls many thousands of times.
@lru_cache(maxsize=1024)
def _check(name: str, notation: str, spans: tuple[Span, ...], says: str, who: str) -> Check:
    dice = parse_dice(notation)
    least, most = min(dice.chances), max(dice.chances)
    hit, _, miss = (words.strip() for words in says.partition(" / "))
    hits = frozenset(face for face in dice.chances if any(a <= face <= b for a, b in spans))
    clipped = ((max(low, least), min(high, most)) for low, high in spans)
    faces = ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in clipped if a <= b) or "no face"
    low, high = spans[0]
    threshold = None
    if len(spans) == 1:
        threshold = min(max(high, least - 1), most) if low <= least else low
    need = f"{f'for {who}, ' * bool(who)}{hit} on {faces}"
    return (
        Ask(name, dice, need, threshold),
        hits.__contains__,
        lambda face: hit if face in hits else miss or "nothing",
    )
