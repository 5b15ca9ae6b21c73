"""The English that tells a count of things from a game statistic, as patterns."""

import re


def _any_of(words: str) -> str:
    """A pattern for one of these words. An underscore stands for a space."""
    return rf"(?:{'|'.join(words.split()).replace('_', ' ')})(?![\w'’-])"


_STAT = _any_of(
    "ac aac hd hp ml mv thac0 att atk atks dmg dam str dex con int wis cha wil damage "
    "hit_points? hit_dice hit_protection armou?r_class morale"
)
_ATTACK = _any_of(
    "attacks? hits? weapons? bites? claws? talons? horns? tusks? hoof hooves fangs? beaks? tails? "
    "stings? fists? slam gore touch breath tentacles? clubs? axes? daggers? knife knives maces? "
    r"spears? slings? staff hammers? flails? lances? javelins? halberds? \w*swords? \w*bows?"
)
_DAMAGE_TYPE = _any_of(
    "acid blast bludgeoning cold electricity fire force lightning necrotic piercing poison "
    "psychic radiant slashing thunder"
)
_LINKING = _any_of(
    "and or plus each per to on in at by for from with if when then vs against but save"
)
_PHRASE_END = rf"(?= ?(?:[^\w\s]|$)| {_LINKING})"
_UNIT = _any_of(
    "[cegps]p coins? ft feet yds? yards? m km met(?:er|re)s? miles? leagues? paces hexes lbs? kg "
    "pounds seconds? rounds? turns? minutes? hours? watches days? nights? weeks? months? years? "
    "xp rations? percent"
)
_METAL = _any_of("copper silver electrum gold platinum")

STATISTIC = re.compile(
    rf"\b{_STAT}[.:=]? ?[-+−(]?(?:[0-9]|d[0-9])|[0-9] ?(?:{_STAT}|armou?r\b)", re.IGNORECASE
)
"""`AC 5`, `HD: 4+1` or `6 HP`."""

STAT_BEFORE = re.compile(
    rf"(?:\b(?:{_STAT}\.?(?: of)?|rolls?(?: an?| of)?|deals?|dealing)[:=]? ?\(?|/)$", re.IGNORECASE
)
STAT_AFTER = re.compile(
    rf"/| ?{_STAT}| (?:points? of )?(?:\w*[^\Ws] )?(?:damage|dmg)\b| {_DAMAGE_TYPE}{_PHRASE_END}"
    r"| (?:roll|check|table)\b",
    re.IGNORECASE,
)
ATTACK_BEFORE = re.compile(rf"\b{_ATTACK}\W*$", re.IGNORECASE)
THING_AFTER = re.compile(rf" (?!{_LINKING})[\[{{“\"‘'*_]*[^\W\d]|[^\W\x00-\x7f]", re.IGNORECASE)
MEASURE_AFTER = re.compile(
    rf"['’′\"”%]|[ -]?(?:{_UNIT}|{_METAL}(?: pieces| coins|{_PHRASE_END}))", re.IGNORECASE
)
APPEARING_BEFORE = re.compile(
    r"(?:\b(?:na|(?:no|num|number)\.?(?: (?:app|enc)\w*)?)|# ?(?:app|enc)\w*)\.?[:=]? ?"
    r"(?P<indoors>[0-9d+-]+ \()?$",
    re.IGNORECASE,
)
"""`No. App.` or `NA`. In `NA 1d6 (2d6)`, the first number is the one for dungeons."""

_PLURAL = re.compile(
    r"(?:[^\Wsu]s|men|folk|people|children|geese|mice|lice|oxen|cattle|sheep|deer|dead)\W*$",
    re.IGNORECASE,
)
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)}
_NUMBERS |= dict.fromkeys(("a", "an", "the"), 1)


def ends_in_plural(text: str) -> bool:
    return bool(_PLURAL.search(text[-40:]))


def opening_number(text: str) -> int | None:
    """The 3 of `Three hags` or `3 hags`, and the 1 of `A bear`."""
    first = re.match(r"\W*(\w*)", text.lower())
    word = first[1] if first else ""
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else _NUMBERS.get(word)
