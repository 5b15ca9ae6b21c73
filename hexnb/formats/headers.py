"""What people call sheets and columns, and how a sheet is known by its headers."""

import difflib
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from hexnb.dice import is_dice
from hexnb.dice.patterns import IN_TEXT
from hexnb.words import fold
from hexnb.world import SHEETS
from hexnb.world.raw import column_among, column_name, known_columns

RULE_SHEET_SIGNS = {
    "rules": ("on", "then otherwise dice"),
    "actions": ("action", "kind"),
    "choices": ("choice", "answers"),
    "supplies": ("supply", "start lack"),
    "barriers": ("hexes", "kind"),
    "creatures": ("name", "hp xp treasure plural picture"),
    "people": ("name", "role place faction known picture"),
    "pictures": ("audience", "picture"),
    "calendar": ("kind", "name"),
    "events": ("repeat", "name"),
}
"""The sheets that a name alone doesn't tell: a column that each needs, and others, one of which."""
STAT_HEADERS = {
    *("hp", "hit points", "hd", "hit dice", "ac", "armor", "armour", "armor class", "armour class"),
    *("xp", "cr", "attack", "attacks", "damage", "move", "speed", "morale", "treasure"),
}
_PERSON_SIGNS = set(known_columns("people"))
_NAMED_SHEETS = [name for name in SHEETS if name not in RULE_SHEET_SIGNS]
_SHEET_NAMES = (
    {name: name for name in _NAMED_SHEETS}
    | {name.removesuffix("s"): name for name in _NAMED_SHEETS if name != "hexes"}
    | {"hex": "hexes", "rumours": "rumors", "rumour": "rumors"}
)
_KEY_WORDS = {
    "column": "x",
    "col": "x",
    "row": "y",
    "site": "feature",
    "landmark": "feature",
    "location": "feature",
    "place": "feature",
    "point_of_interest": "feature",
    "poi": "feature",
    "settlement": "feature",
    "dungeon": "feature",
    "feature_name": "feature",
    "title": "name",
    "hex_name": "name",
    "text": "notes",
    "details": "notes",
    "contents": "notes",
    "hex_key": "key",
    "hex_description": "notes",
}
KEY_COLUMNS = (*known_columns("hexes"), "feature", "x", "y", *known_columns("features")[2:])
RULE_COLUMNS = ("when", "then", "uses", "threat")
"""The columns of a table that rules and forecasts read."""
_VOCABULARY = {*KEY_COLUMNS, *_KEY_WORDS, *(c for s in _NAMED_SHEETS for c in known_columns(s))}
_VOCABULARY -= {*RULE_COLUMNS}
# The columns that a sheet must have, then those of which it needs one to be told from a hex key.
_SIGNS = {
    "settings": ("setting value", "value"),
    "tables": ("roll result", "result"),
    "paths": ("kind hexes", "kind"),
    "regions": ("name centre", "centre"),
    "features": ("hex name", "tier visibility seen_as read_aloud unlocked_by"),
    "party": ("name", "hp max_hp player traits"),
    "rumors": ("text", "truth heard"),
    "factions": ("name", "route goal clock"),
    "terrains": ("terrain", "like class glyph event_modifier"),
}
_ROLL_WORDS = {"roll", "rolls", "die", "dice", "d", "#", "no", "no.", "range", "die roll"}
_TABLE_WORDS = {
    **dict.fromkeys(("weight", "chance", "frequency", "probability", "percent"), "weight"),
    **{name: name for name in ("table", "dice", "result", "notes")},
}
HOW_MANY = re.compile(
    r"(?:#|no\.?|num\.?|number)(?: app(?:earing|\.)?| enc\w*\.?)?|qty\.?|quantity"
)
_FURTHER = re.compile(r"(?:key|feature) \d+")


def sheet_called(name: str) -> str | None:
    return _SHEET_NAMES.get(fold(name))


def sheet_resembling(name: str) -> str | None:
    """The sheet meant by `featurs`, or by a download's `Vale - features (1)`."""
    words = re.findall(r"[^\W\d_]+", fold(name))
    names = [*_SHEET_NAMES, "actions", "creatures"]  # Or they pass for factions and features.
    close = difflib.get_close_matches(" ".join(words), names, n=1, cutoff=0.8)
    last = [word for word in words[-1:] if word in _NAMED_SHEETS or word == "rumours"]
    return _SHEET_NAMES.get((close or last)[0]) if close or last else None


@lru_cache(maxsize=4096)
def key_column(header: str) -> str | None:
    found = column_among(KEY_COLUMNS, header) or column_among(_KEY_WORDS, header)
    return _KEY_WORDS.get(found, found) if found else None


def key_names(headers: Sequence[str]) -> list[str]:
    """A key's headers in their usual spelling. A second column of places is `feature 2`."""
    names: list[str] = []
    for n, header in enumerate(headers, 1):
        name = key_column(header)
        if name and name not in names and (name == header or name not in headers):
            names.append(name)
        else:
            names.append(f"feature {n}" if name == "feature" else header)
    return names


def is_key_column(name: str) -> bool:
    return name in KEY_COLUMNS or bool(_FURTHER.fullmatch(name))


def table_column(header: str) -> str | None:
    if word := column_among(_TABLE_WORDS, header):
        return _TABLE_WORDS[word]
    if is_roll_header(header):
        return "roll"
    return "number" if HOW_MANY.fullmatch(fold(header)) else "weight" if header == "%" else None


def is_roll_header(text: str) -> bool:
    """`d6`, `dice: 1d%`, `Roll (2d6)` or `Roll`."""
    rest = fold(re.sub(r"[:()]", " ", IN_TEXT.sub("", text[:60]) if text else "x"))
    has_dice = bool(IN_TEXT.search(text[:60]))
    return rest in _ROLL_WORDS or (has_dice and (rest in {"", "result"} or is_dice(text)))


@lru_cache(maxsize=4096)
def _header_word(text: str) -> str | None:
    return column_among(_VOCABULARY, text) or table_column(text)


def headedness(row: Iterable[str]) -> int:
    """How many different headers a row holds."""
    cells = [cell.strip() for cell in row if 0 < len(cell) < 40]
    found = set(filter(None, map(_header_word, cells)))
    # The rule sheets' headers are everyday words, so they count only in the right company.
    words = {cell.lower() for cell in cells}
    for sheet, (needed, telling) in RULE_SHEET_SIGNS.items():
        if needed in words and not words.isdisjoint(telling.split()):
            found |= words.intersection(known_columns(sheet))
    if len(cells) > 1 and column_name("creatures", cells[0]) == "name":
        found |= {"name", *(words & STAT_HEADERS)}
    if len(of_people := {column_name("people", cell) for cell in cells} & _PERSON_SIGNS) > 1:
        return max(len(found), len(of_people)) if "name" in of_people else len(found)
    return len(found)


def sheet_headed(headers: Iterable[str]) -> str | None:
    """The sheet that has these headers, or `key` for a hex key."""
    headers = list(headers)
    in_key = set(map(key_column, headers))
    is_key = "hex" in in_key or {"x", "y"} <= in_key
    if not (is_key and "terrain" in in_key):
        for sheet, (needed, telling) in _SIGNS.items():
            found = {column_name(sheet, header) for header in headers}
            if found.issuperset(needed.split()) and found.intersection(telling.split()):
                return sheet
    return "key" if is_key else None
