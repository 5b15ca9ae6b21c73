"""Patterns that find dice among other text."""

import re

_DIE = r"[0-9]*[dD](?:[0-9]+|%)"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*"
_TIMES = rf" ?[x×*] ?{_NUMBER}"
_KEEP = r"(?:[kKdD][hlHL][0-9]*|[kK][0-9]+)"
_POOL = rf"{_DIE}(?:!(?!=))?(?:{_KEEP}(?:!(?!=))?)?"
_DEEPEST_BRACKETS = 3


def _sum_of(die: str, minus: str = "−-") -> str:
    term = rf"{die}(?:{_TIMES})?"
    return rf"{term}(?:(?:[+{minus}]| \+ )(?:{term}|[0-9]+(?!\w)))*(?![0-9])"


def _arithmetic(depth: int = _DEEPEST_BRACKETS) -> str:
    bracketed = rf"|\( ?{_arithmetic(depth - 1)} ?\)" if depth else ""
    operand = rf"(?:{_POOL}|{_NUMBER}{bracketed})"
    # `1d6/1d6` is two attacks.
    return rf"{operand}(?: ?(?:[-+−–x×*÷]|/(?! ?{_DIE})) ?{operand})*"


DIE = re.compile(_DIE)
DICE = _sum_of(_DIE)
IN_TEXT = re.compile(rf"(?<![\w#\\]){DICE}")
"""Finds dice inside a sentence, but not in a colour such as `#483D8B` or after a backslash."""

ANY_DICE = rf"(?=(?:[-+−–x×*÷/( )0-9]|,[0-9]){{0,200}}[dD][0-9%]){_arithmetic()}"
"""All of the notation, as a formula or square brackets may hold it."""

IN_FORMULA = re.compile(rf"(?<![\w.]){ANY_DICE}(?![\w.])")
"""It may also find the numbers ahead of a word such as `d20_bonus`."""

# A `!` explodes the dice only where it can't be the end of a sentence.
_POOL_IN_TEXT = rf"{_DIE}(?:!(?= [a-z]|[+−-][0-9d]|{_KEEP}))?(?:{_KEEP}(?![a-wyz]))?"
_CLICKED = _sum_of(_POOL_IN_TEXT, "–−-")
CLICKABLE = (
    rf"(?<![\w#\\])(?![dD][0-9]+[a-jl-wyzA-Z])"
    rf"(?:\({_CLICKED}\){_TIMES}|{_CLICKED}(?: [–−-] [0-9]+(?=\)|$))?)"
)
"""Dice that a GM may want to roll from a key or a stat block."""

_SUM = _sum_of(rf"{_POOL_IN_TEXT}(?: ?[x×*] ?{_POOL_IN_TEXT})?(?:–[0-9]+(?!\w))?")
_NUMBER_FIRST = rf"{_NUMBER}(?:\+| ?[x×*] ?){_SUM}(?= [^\s\d(])"
# Only a sum needs brackets. Those of `claw (1d3)/1 bite` are prose.
_BRACKETED = rf"\((?=[^()]{{1,20}}[-+−–]){_SUM}\)(?:{_TIMES}|/[0-9]+)"
IN_ENTRY = rf"(?:{_BRACKETED}|{_NUMBER_FIRST}|{_SUM})"
"""Dice with all their arithmetic, as in `(2d4+1)x10 orcs`, `10 x d6 gp` or `1d6–1 days`.

It stops at what may be prose: a dash with spaces around it, or the `/` of `1d6/2 rounds`.
"""
