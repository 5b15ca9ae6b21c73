"""English plurals, for the names of creatures and loot."""

import re

from hexnb.dice.wording import ends_in_plural

_IRREGULAR = {
    "child": "children",
    "cyclops": "cyclopes",
    "foot": "feet",
    "goose": "geese",
    "hero": "heroes",
    "knife": "knives",
    "louse": "lice",
    "mouse": "mice",
    "ox": "oxen",
    "person": "people",
    "staff": "staves",
    "tooth": "teeth",
}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_UNCHANGED = re.compile(r"(?:folk|sheep|deer|fish|cattle|dead|swine|elk|moose|bison)$")
_PLURAL_RULES = (
    (r"(?<!hu)(?<!sha)(?<!cai)(?<!talis)man$", "men"),
    (r"(el|al|wol|dwar|thie|loa|lea|hoo|scar)f$|(wi)fe$", r"\1\2ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|sh|ch)$", r"\1es"),
    (r"$", "s"),
)
_SINGULAR_RULES = (
    (r"(?<!^o)(?<!speci)men$", "man"),
    (r"(el|al|wol|dwar|thie|loa|lea|hoo|scar)ves$", r"\1f"),
    (r"wives$", "wife"),
    (r"(^p|^t|zomb|pix|nix|kelp|selk|brown|faer|gen|valkyr|magp|cook)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(ss|[^a]x|zz|sh|ch|[^oa]us)es$", r"\1"),
    (r"([^su'’])s$", r"\1"),
)
_WORD = re.compile(r"[^\W\d_]+(?=[*_\]]*(?:$|[^\w'’-]))")
_AFTER_NOUN = re.compile(
    r"[,;:.!?(]|-(?:at|of|in)-"
    r"| (?:of|in|on|at|to|by|for|from|with|under|worth|and|or|who|that|which|an?|the) "
)


def _inflected(word: str, odd: dict[str, str], rules: tuple[tuple[str, str], ...]) -> str:
    lower = word.lower()
    if lower in odd:
        return word[0] + odd[lower][1:]
    for pattern, ending in () if _UNCHANGED.search(lower) else rules:
        if found := re.search(pattern, lower):
            stem = word[: found.start()] or word[0]
            return stem + (lower[: found.start()] + found.expand(ending))[len(stem) :]
    return word


def _head(phrase: str) -> list[re.Match[str]]:
    """The words up to the first that can't be part of the noun, such as `of`."""
    end = _AFTER_NOUN.search(phrase)
    return list(_WORD.finditer(phrase[: end.start()] if end else phrase))


def _first_plural(phrase: str) -> re.Match[str] | None:
    words = _head(phrase)
    return next((w for w in words if ends_in_plural(w[0]) or w[0].lower() in _SINGULARS), None)


def is_plural(phrase: str) -> bool:
    return _first_plural(phrase) is not None


def plural(phrase: str) -> str:
    """`war dogs`, or `knights of the road`."""
    if not (words := _head(phrase)):
        return phrase
    noun = words[-1]
    many = _inflected(noun[0], _IRREGULAR, _PLURAL_RULES)
    return phrase[: noun.start()] + many + phrase[noun.end() :]


def singular(phrase: str) -> str:
    """`bandit with bows`. A phrase that doesn't start with a plural stays as it is."""
    if not (noun := _first_plural(phrase)):
        return phrase
    one = _inflected(noun[0], _SINGULARS, _SINGULAR_RULES)
    return phrase[: noun.start()] + one + phrase[noun.end() :]
