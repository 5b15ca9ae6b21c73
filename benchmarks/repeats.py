"""Measures how much of their text generated worlds share."""

import re
from collections import Counter

from hexnb.generate.keys import LINK

PROSE = {
    "hexes": ("key",),
    "features": ("read_aloud", "notes"),
    "rumors": ("text", "notes"),
    "tables": ("result", "notes"),
    "people": ("known", "notes"),
    "factions": ("goal",),
}
"""All that is rolled. Creatures' rows and the tables of loot are reference, and never vary."""

_BREAK = re.compile(r"(?:(?<=[.!?])|(?<=[.!?]['”]))\s+|\n+")
_WORD = r"[A-Z][\w'-]*"
_MORE = rf"(?: (?:the |of the )?{_WORD})"
# A capital that starts a sentence is a name only if another follows it.
_NAMES = re.compile(rf"^{_WORD}{_MORE}+|(?<!^)\b{_WORD}{_MORE}*")


def sentences(world):
    regional = {region.table for region in world.own.regions}
    found = []
    for sheet, names in PROSE.items():
        columns = world.sheet(sheet).columns
        for name in names:
            for n, text in enumerate(columns[name]):
                if sheet != "tables" or (columns["table"][n] in regional and text != "[terrain]"):
                    found += filter(None, _BREAK.split(LINK.sub(r"\1", text)))
    # A town's list of people is not prose.
    return [sentence for sentence in found if not sentence.startswith("- ")]


def blanked(sentence):
    """With every name and number made the same."""
    return _NAMES.sub("_", re.sub(r"\d+", "0", sentence))


def repeated(texts):
    """The share that has been seen before."""
    return 1 - len(set(texts)) / len(texts)


def commonest_opening(world):
    """The share of keys that start with the most used three words."""
    keys = [LINK.sub(r"\1", key) for key in world.hexes["key"] if key]
    openings = Counter(tuple(blanked(key).split()[:3]) for key in keys)
    return openings.most_common(1)[0][1] / len(keys)


def echoed(worlds):
    """The share of the last world's sentences with six words in a row from an earlier world."""

    def runs(sentence):
        words = blanked(sentence).split()
        return {tuple(words[n : n + 6]) for n in range(len(words) - 5)}

    earlier = {run for world in worlds[:-1] for text in sentences(world) for run in runs(text)}
    last = sentences(worlds[-1])
    return sum(not earlier.isdisjoint(runs(text)) for text in last) / len(last)


def commonest_shape(world):
    """The share of keys that have the most usual number of sentences."""
    keys = [key for key in world.hexes["key"] if key]
    return Counter(len(_BREAK.split(key)) for key in keys).most_common(1)[0][1] / len(keys)
