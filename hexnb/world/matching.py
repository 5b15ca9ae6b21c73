"""Recognises features, paths and rumors in a re-read world, where their rows have no ids.

A row without an id gets one from its name and hex, so a rename or a move would look like one
thing gone and another come. Rows are paired only where each has exactly one likely partner. Even
that is a guess, so it is never made for a record that players could come to know by it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from hexnb.words import fold
from hexnb.world.comparing import Row

_ALIKE = 0.7
_MOST_PAIRS = 400
"""Among more candidates than this, nothing is clear."""
_SMALL_WORDS = {"the", "a", "an", "of", "and", "in", "on", "at", "s"}


class _Clue(NamedTuple):
    shared: Callable[[Row], Hashable]
    """What partners have in common. A row for which this is empty has no partner."""
    likely: Callable[[Row, Row], bool] = lambda _, __: True


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", fold(text))[:300] if word not in _SMALL_WORDS]


def _alike(a: str, b: str, least: float = _ALIKE) -> bool:
    return SequenceMatcher(None, _words(a), _words(b), autojunk=False).ratio() >= least


def _prose(row: Row) -> str:
    return " ".join(filter(None, map(row.get, ("seen_as", "read_aloud", "notes"))))


def _same_prose(old: Row, new: Row) -> bool:
    return _alike(_prose(old), _prose(new))


def _renamed(old: Row, new: Row) -> bool:
    if _prose(old) and _same_prose(old, new):
        return True
    if old.get("visibility") != new["visibility"]:
        return False
    bare_and_overt = not _prose(old) and not _prose(new) and new["visibility"] == "overt"
    return bare_and_overt or _alike(old["name"], new["name"], 0.5)


def course(row: Row) -> list[str]:
    """The hexes of a path or a barrier. Labels that hold a dash have spaces between them."""
    return row["hexes"].split(" " if " " in row["hexes"] else "-")


def _ends(row: Row) -> Hashable:
    hexes = course(row)
    return row["kind"], frozenset((hexes[0], hexes[-1]))


def _same_course(old: Row, new: Row) -> bool:
    a, b = set(course(old)), set(course(new))
    return len(a & b) * 2 > len(a | b)


_CLUES = {
    "features": (
        _Clue(lambda row: (row["hex"], fold(row["name"]))),
        _Clue(lambda row: (row["hex"], fold(row["name"])), _same_prose),
        _Clue(lambda row: fold(row["name"]), _same_prose),
        _Clue(lambda row: _prose(row) and (row["hex"], _prose(row))),
        _Clue(lambda row: row["hex"], _renamed),
        _Clue(_prose, lambda old, _: len(_words(_prose(old))) >= 5),
    ),
    "paths": (
        _Clue(_ends),
        _Clue(lambda row: row.get("name") and (row["kind"], fold(row["name"]))),
        _Clue(lambda row: row["kind"], _same_course),
        _Clue(lambda row: row["hexes"]),
    ),
    "rumors": (
        _Clue(lambda row: fold(row["text"])),
        _Clue(lambda row: row.get("hex"), lambda a, b: _alike(a["text"], b["text"], 0.6)),
        _Clue(lambda _: True, lambda a, b: _alike(a["text"], b["text"])),
    ),
    "party": (_Clue(lambda row: fold(row["name"])),),
}
"""For each sheet, the first is certain and the rest are guesses."""
WITH_IDS = tuple(_CLUES)


def match(
    sheet: str,
    old: Mapping[str, Row],
    new: Mapping[str, Row],
    derived: Collection[str],
    may_guess: Callable[[str], bool],
) -> dict[str, str]:
    """The id in `old` of each row in `new` that has one. `derived` ids weren't written by hand."""
    old, new, found = dict(old), dict(new), {}

    def settle(pairs: list[tuple[str, str]]) -> None:
        for was, now in pairs:
            found[now] = was
            del old[was], new[now]

    settle([(id, id) for id in new if id in old and id not in derived])
    settle([(id, id) for id in new if old.get(id) == new[id]])
    twins = _groups(old, new, _content)
    settle([pair for before, after in twins for pair in zip(before, after, strict=False)])
    same_name, *guesses = _CLUES[sheet]
    settle(list(_clear_pairs(old, new, same_name)))
    certain = set(found)
    for clue in guesses:
        settle(list(_clear_pairs(old, new, clue)))
    settle([(id, id) for id in new if id in old and old[id].get("hex") == new[id].get("hex")])
    return {now: was for now, was in found.items() if now in certain or may_guess(was)}


def _content(row: Row) -> Hashable:
    return frozenset(item for item in row.items() if item[0] not in {"id", "unlocked_by"})


def _groups(
    old: Mapping[str, Row], new: Mapping[str, Row], shared: Callable[[Row], Hashable]
) -> list[tuple[list[str], list[str]]]:
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, rows in enumerate((old, new)):
        for id, row in rows.items():
            groups[shared(row)][side].append(id)
    return [ids for common, ids in groups.items() if common]


def _clear_pairs(
    old: Mapping[str, Row], new: Mapping[str, Row], clue: _Clue
) -> Iterator[tuple[str, str]]:
    for before, after in _groups(old, new, clue.shared):
        if len(before) * len(after) <= _MOST_PAIRS:
            pairs = [(a, b) for a in before for b in after if clue.likely(old[a], new[b])]
            olds, news = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
            yield from ((a, b) for a, b in pairs if olds[a] == news[b] == 1)


def rewordings(old: Collection[str], new: Collection[str]) -> dict[str, str]:
    """For each old text, the same among the new, or else the one that is clearly its rewording."""
    gone, added = ({t: {"text": t} for t in a if t not in b} for a, b in ((old, new), (new, old)))
    clue = _Clue(lambda _: True, lambda a, b: _is_rewording(a["text"], b["text"]))
    return {text: text for text in old if text in new} | dict(_clear_pairs(gone, added, clue))


def _is_rewording(a: str, b: str) -> bool:
    """They share half of the shorter one's words, or differ by a slip of the pen."""
    fewer, more = sorted((set(_words(a)), set(_words(b))), key=len)
    shared = len(fewer & more) * 2 >= len(fewer) > 0
    return shared or SequenceMatcher(None, a[:200], b[:200]).ratio() >= 0.85
