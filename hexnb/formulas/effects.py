"""Reads what a rule does: `gain 1d6 rations; add 1 fever; tell "The well is dry."`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from hexnb.errors import NotationError
from hexnb.formulas.splitting import split
from hexnb.formulas.syntax import Formula, parse_formula
from hexnb.words import fold, hint

MAX_LENGTH = 2000
MAX_EFFECTS = 20
MAX_ANSWERS = 12

_AMOUNT = r"(?P<amount>.+?)"
_NAME = r"[^\W\d_]\w{0,59}"
_TABLE = r"\[(?P<table>[^\[\]]+)\]"
_TEXT = r'"(?P<text>[^"]*)"'
_FOR = r'(?: for "(?P<reason>[^"]{1,200})")?'

FORMS = {
    "gain": (rf"{_AMOUNT} (?P<names>{_NAME}){_FOR}", "gain 1d6 rations"),
    "spend": (rf"{_AMOUNT} (?P<names>{_NAME}(?: or {_NAME})*){_FOR}", "spend 3 wood or torches"),
    "forgo": (rf"{_AMOUNT} (?P<names>{_NAME})", "forgo 3 wood"),
    "add": (rf"{_AMOUNT} (?P<names>{_NAME})", "add 1 fever"),
    "remove": (rf"{_AMOUNT} (?P<names>{_NAME})", "remove 1 fever"),
    "clear": (rf"(?P<names>{_NAME})", "clear fever"),
    "harm": (_AMOUNT, "harm 1d4"),
    "heal": (_AMOUNT, "heal 1d3"),
    "lost": ("", "lost"),
    "veer": ("", "veer"),
    "delay": (_AMOUNT, "delay 1"),
    "encounter": (f"(?:{_TABLE})?", "encounter, or: encounter [ghosts]"),
    "hazard": (f"(?:{_TABLE})?", "hazard, or: hazard [storms]"),
    "roll": (rf"{_TABLE}(?: at {_AMOUNT})?", "roll [omens], or: roll [omens] at -1"),
    "find": ("", "find"),
    "set": (rf"(?P<names>{_NAME}) to {_AMOUNT}", "set days_out to days_out + 1"),
    "tell": (_TEXT, 'tell "The well is dry."'),
    "refuse": (_TEXT, 'refuse "No one travels in this storm."'),
    "ask": (
        rf"{_TEXT} ?\((?P<answers>.+)\)",
        'ask "Push on?" ("Yes": add 1 fatigue | "No": delay 1)',
    ),
}
"""Each verb, with the pattern of what follows it and an example."""
MEMBER_VERBS = frozenset({"add", "remove", "clear", "harm", "heal"})
_MEANT = dict.fromkeys(
    ("lose", "take", "use"), " Write spend for a supply, harm for HP, or remove for a condition."
)


@dataclass(frozen=True, eq=False)
class Effect:
    written: str
    verb: str
    amount: Formula | None = None
    names: tuple[str, ...] = ()
    """The supplies, or the condition or counter, with spaces for any underscores."""
    table: str = ""
    text: tuple[str | Formula, ...] = ()
    """Words, with the formulas that were written among them in braces."""
    reason: str = ""
    answers: tuple[tuple[str, str], ...] = ()
    """Each answer's label, and its effects as written."""
    when: Formula | None = None

    @property
    def formulas(self) -> list[Formula]:
        parts = self.amount, self.when, *self.text
        return [part for part in parts if isinstance(part, Formula)]


@lru_cache(maxsize=4096)
def parse_effects(text: str) -> tuple[Effect, ...]:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"Effects have at most {MAX_LENGTH:,} characters. Use several rules.")
    plain = " ".join(text.replace("“", '"').replace("”", '"').split())
    pieces = list(filter(None, split(plain, ";")))
    if len(pieces) > MAX_EFFECTS:
        raise NotationError(f"A rule has at most {MAX_EFFECTS} effects. Use several rules.")
    return tuple(map(_effect, pieces))


def every_effect(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These, and those that their answers lead to."""
    for effect in effects:
        yield effect
        for _, written in effect.answers:
            yield from every_effect(parse_effects(written))


def parse_text(text: str) -> tuple[str | Formula, ...]:
    """Words with formulas in braces, as in `The night at {haven} is safe.`"""
    pieces = re.split(r"\{([^{}]*)\}", text)
    return tuple(parse_formula(piece) if n % 2 else piece for n, piece in enumerate(pieces))


def _verb(written: str) -> str:
    return fold(re.split(r'[ \["]', written)[0])


def _effect(written: str) -> Effect:
    # An `if` that has an `else` belongs to an amount. A last one without is the effect's own.
    *before, last = split(written, r"\bif\b")
    if before and len(split(last, r"\belse\b")) == 1:
        if len(before) > 1 and len(split(before[-1], r"\belse\b")) == 1:
            raise NotationError(f"“{written[:60]}” has two ifs. Join their conditions with “and”.")
        return replace(_effect(" if ".join(before)), written=written, when=parse_formula(last))
    if (verb := _verb(written)) not in FORMS:
        advice = _MEANT.get(verb) or hint(verb, FORMS)
        raise NotationError(f"“{verb[:60]}” is not an effect.{advice}")
    if len(joined := split(written, rf"(?:,|\band\b)(?= ?(?:{'|'.join(FORMS)}) )")) > 1:
        raise NotationError(f"Join effects with “;”, as in: {'; '.join(joined)[:120]}")
    pattern, example = FORMS[verb]
    if not (found := re.fullmatch(pattern, written[len(verb) :].strip(), re.IGNORECASE)):
        raise NotationError(f"“{written[:60]}” can't be read. Write it like: {example}")
    readers: dict[str, Any] = {
        "amount": parse_formula,
        "names": lambda names: tuple(fold(n.replace("_", " ")) for n in fold(names).split(" or ")),
        "table": fold,
        "text": parse_text,
        "reason": str,
        "answers": _answers,
    }
    parts = {name: readers[name](text) for name, text in found.groupdict().items() if text}
    return Effect(written, verb, **parts)


def _answers(written: str) -> tuple[tuple[str, str], ...]:
    answers = tuple(map(_answer, split(written, r"\|")))
    if len(answers) > MAX_ANSWERS:
        raise NotationError(f"A question has at most {MAX_ANSWERS} answers. Offer fewer.")
    if len({fold(label) for label, _ in answers}) < len(answers):
        raise NotationError("Two answers have the same label. Reword one.")
    return answers


def _answer(written: str) -> tuple[str, str]:
    label, *rest = split(written, ":")
    label, effects = label.strip('"').strip(), ":".join(rest)
    if not label:
        raise NotationError(f"An answer has no label. Write it like: {FORMS['ask'][1]}")
    if any(_verb(effect) in {"ask", "refuse"} for effect in split(effects, ";")):
        raise NotationError("An answer can't ask or refuse. Use another rule for that.")
    parse_effects(effects)
    return label, effects
