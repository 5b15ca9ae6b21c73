"""The words that formulas can use under a ruleset, and what each stands for."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from hexnb.dice import parse_dice
from hexnb.errors import NotationError
from hexnb.formulas import Formula, Value, as_word
from hexnb.formulas.value_types import DICE, NUMBER, TEXT, Type
from hexnb.words import fold
from hexnb.world.calendar_words import calendar_words
from hexnb.world.records import WEATHER_MODIFIERS, WILDS, WrittenTable
from hexnb.world.roster_columns import XP
from hexnb.world.rows import Rows
from hexnb.world.ruleset import MEMBERS, Ruleset
from hexnb.world.setting_values import options_in

CLASSES = ("clear", "moderate", "hard", "water")
TERRAIN_COLUMNS = ("event_modifier", "difficult", "height", "sight", "supply")
PLACE_COLUMNS = ("encounter_chance",)
"""Columns of a hex or a region that any procedure may read, with no setting to fall back on."""

BUILT_IN: dict[str, tuple[Type, str]] = {
    "night": (NUMBER, "Whether it is the day's last watch"),
    "watch": (TEXT, "The watch's name"),
    "watches_left": (NUMBER, "The watches left today, this one included"),
    "day_number": (NUMBER, "The day of the campaign, from 1"),
    "season": (TEXT, "The season's name"),
    "terrain": (TEXT, "The terrain's name"),
    "going": (Type("text", CLASSES), "The terrain's class"),
    "region": (TEXT, "The region's name"),
    "dangerous": (NUMBER, "Whether the region is dangerous"),
    "barrier": (NUMBER, "The cost of the barrier that this step crosses, or 0"),
    "hex_miles": (NUMBER, "Miles across a hex"),
    "walking_miles": (NUMBER, "Miles a day on foot"),
    "sight_by_height": (NUMBER, "The hexes seen from the terrain's height"),
    "sheltered": (NUMBER, "Whether the party is at a haven that it knows"),
    "haven": (TEXT, "That haven's name"),
    "visiting": (NUMBER, "Whether this action goes to a feature"),
    "dark": (NUMBER, "Whether the feature that the party is at is dark"),
    "part_way": (NUMBER, "Whether the party is part-way across a hex"),
    "on_journey": (NUMBER, "Whether a broken journey waits to be resumed"),
    "arriving": (NUMBER, "Whether this step can reach its hex within the watch"),
    "carried": (NUMBER, "The distance carried over from the last travel, in hexes"),
    "straight": (NUMBER, "Whether the party keeps the heading that it had then"),
    "left": (NUMBER, "In `carry`: the distance that the watch has not used"),
    "means": (TEXT, "The means of travel"),
    "encumbered": (NUMBER, "Whether the party is encumbered"),
    "fought": (NUMBER, "Whether the party has fought today, or fled after blows"),
}
MEMBER_WORDS = {
    "pc": "Whether a member is a PC",
    "hireling": "Whether a member is a hireling",
    "mount": "Whether a member is a mount",
    "able": "Whether a member isn't at 0 HP",
    "hp": "A member's HP",
    "max_hp": "A member's greatest HP",
}


class Word(NamedTuple):
    source: str
    """What it is read from, such as `terrain column`, `weather` or `condition`."""
    name: str
    type: Type = NUMBER
    detail: str = ""


@lru_cache(maxsize=1024)
def cell_value(text: str) -> Value:
    """What a formula makes of a cell in a column of one's own."""
    word = fold(text).replace("−", "-")
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,][0-9]{1,9})?", word):
        number = float(word.replace(",", "."))
        return int(number) if number.is_integer() else number
    return {"yes": True, "true": True, "no": False, "false": False, "": 0}.get(word, word)


def type_of_values(values: Iterable[Value]) -> Type:
    texts = [value for value in values if isinstance(value, str)]
    try:
        return DICE if texts and all(parse_dice(text) for text in texts) else NUMBER
    except NotationError:
        return TEXT


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d]\w*", fold(text))


@lru_cache(maxsize=32)
def vocabulary(rules: Ruleset) -> dict[str, Word]:
    """Of two things with one name, the first has the bare word and the other needs a prefix."""
    names = _vocabulary_less_regions(rules) | _region_words(rules)
    return {name: word for name in names if (word := _word(rules, name))}


@lru_cache(maxsize=32)
def _vocabulary_less_regions(rules: Ruleset) -> dict[str, Word]:
    return _by_spelling(_all_words(rules))


def _region_words(rules: Ruleset) -> dict[str, Word]:
    return _words_for_regions(rules.names.region_rows, rules.names.regions)


@lru_cache(maxsize=8)
def _words_for_regions(rows: Rows[Any], named_by_hexes: frozenset[str]) -> dict[str, Word]:
    names = WILDS, *(row.key for row in rows), *sorted(map(fold, named_by_hexes))
    return _by_spelling(("region", Word("region", name)) for name in names)


def _word(rules: Ruleset, name: str) -> Word | None:
    """A large map has thousands of regions, so they are listed only if one could be meant."""
    word = _vocabulary_less_regions(rules).get(name)
    if word and (word.source != "weather" or "." in name):
        return word
    return _region_words(rules).get(name, word)


def keeps_words(before: Ruleset, after: Ruleset) -> bool:
    """Whether every word still stands for the same thing. Their regions must be the same."""
    old, new = _vocabulary_less_regions(before), _vocabulary_less_regions(after)
    hiding = (name in PLACE_COLUMNS or _word(before, name) for name in new.keys() - old.keys())
    return old.items() <= new.items() and not any(hiding)


def _by_spelling(prefixed: Iterable[tuple[str, Word]]) -> dict[str, Word]:
    words: dict[str, Word] = {}
    for prefix, word in prefixed:
        spelled = as_word(word.name)
        if prefix:
            words.setdefault(f"{prefix}.{spelled}", word)
        if word.source not in {"weather modifier", "means value", "today", "choice value"}:
            words.setdefault(spelled, word)
    return words


def lookup(rules: Ruleset, name: str) -> Word | None:
    """`here.x` is the hex's own column x, or else its region's, or else the word x.

    `has.x` says whether the hex or its region has such a number.
    """
    prefix, _, column = name.partition(".")
    if prefix in {"here", "has"} and (column in PLACE_COLUMNS or _word(rules, column)):
        return Word(prefix, column)
    return _word(rules, name)


def _all_words(rules: Ruleset) -> Iterator[tuple[str, Word]]:
    def each(source: str, names: Iterable[str], prefix: str = "") -> Iterator[tuple[str, Word]]:
        return ((prefix, Word(source, name)) for name in names)

    config, names = rules.config, rules.names
    # A procedure's rules may name a season that the world's calendar lacks.
    seasons = tuple(dict.fromkeys((*config.seasons, *rules.seasons)))
    for name, declared in rules.settings.items():
        if "." not in name:
            yield "setting", Word("setting", name, setting_type(declared.value, declared.allowed))
    values = {"watch": config.watches, "season": seasons, "means": tuple(config.travel)}
    for name, (kind, _) in BUILT_IN.items():
        yield "", Word("built in", name, Type(kind.kind, values.get(name, kind.values)))
    yield from _choice_words(rules)
    yield from each("watch", config.watches, "watch")
    yield from each("action", [action.key for action in rules.actions], "action")
    yield from each("today", [action.key for action in rules.actions], "today")
    yield from each("counter", rules.counters, "counter")
    yield from each("condition", rules.conditions, "condition")
    yield from each("member", MEMBER_WORDS)
    yield from each("stat", rules.member_stats, MEMBERS)
    yield from _terrain_words(rules)
    yield from each("path", config.paths, "path")
    yield from each("season", seasons, "season")
    yield from each("means value", ("miles", "floats", "flies"), "means")
    yield from each("means", config.travel, "means")
    yield from each("trait", [*config.traits, *(t for m in names.party for t in m.traits)], "trait")
    yield from each("lack", map(rules.lack_of, rules.supplies), "lack")
    yield from each("supply", rules.supplies, "supplies")
    yield from each("barrier", ["cliff", "river", *(b.kind for b in names.barriers)], "barrier")
    dates = calendar_words(rules.calendar) if names.calendar else ()
    dated = [(prefix, Word(source, name, kind)) for prefix, source, name, kind in dates]
    yield from (each for each in dated if each[0] not in {"month", "weekday"})
    yield from each("weather modifier", WEATHER_MODIFIERS, "weather")
    # Late, so that a column of the GM's takes no word from the procedure's formulas.
    for name, column in rules.roster_columns.items():
        yield MEMBERS, Word("stat", name, TEXT if column.is_text else NUMBER)
    yield MEMBERS, Word("stat", XP)
    weather = _weather_words(config.weather_table, rules.procedure.tables, rules.own.tables)
    yield from each("weather", weather, "weather")
    # A month called Frost mustn't change what a rule about frosty weather means.
    yield from (each for each in dated if each[0] in {"month", "weekday"})


def setting_type(value: Value, allowed: str) -> Type:
    """A named formula's own type is worked out when it is checked."""
    if isinstance(value, Formula) or not isinstance(value, str):
        return NUMBER
    return DICE if fold(allowed) == "dice" else Type("text", options_in(allowed))


def _choice_words(rules: Ruleset) -> Iterator[tuple[str, Word]]:
    for choice in rules.choices:
        answers = tuple(rules.answers(choice))
        kind = type_of_values(answers)
        kind = kind._replace(values=answers) if kind == TEXT else kind
        yield "choice", Word("choice" if answers else "chosen member", choice.key, kind)
        group = rules.group(fold(choice.answers))
        for value, setting in next(iter(group.values()), {}).items():
            declared = rules.settings[setting]
            kind = setting_type(declared.value, declared.allowed)
            yield choice.key, Word("choice value", value, kind, choice.key)


def _terrain_words(rules: Ruleset) -> Iterator[tuple[str, Word]]:
    rows = (*rules.procedure.terrains, *rules.own.terrains)
    columns: dict[str, list[Value]] = {name: [] for name in TERRAIN_COLUMNS}
    for row in rows:
        for header, text in row.extra.items():
            columns.setdefault(as_word(header), []).append(cell_value(text))
    for name in (*CLASSES, *(row.key for row in rows), *sorted(rules.names.terrains)):
        yield "terrain", Word("terrain", name)
    for name, values in columns.items():
        yield "terrain", Word("terrain column", name, type_of_values(values))


@lru_cache(maxsize=8)
def _weather_words(table: str, *sheets: Rows[WrittenTable]) -> list[str]:
    """Those of every sheet, as a procedure's rules may name weather that a world has replaced."""
    tables = (t for rows in sheets for t in rows if t.key.startswith((fold(table), "weather")))
    words = (word for each in tables for row in each.rows for word in words_in(row.result))
    return list(dict.fromkeys(words))
