"""What a publish would newly show of the Mapper's work."""

from collections import defaultdict
from collections.abc import Iterator

from hexnb.players.known import Known, KnownMap
from hexnb.players.mapper_work import OwnMap
from hexnb.words import count, join


def mapper_news(old: Known, new: Known) -> Iterator[str]:
    """Players' words are given in full, since a remote may be public."""
    if new.map and new.map is not old.map:
        yield from _written(old.map or OwnMap(), new.map, "")
    if new.own_map is old.own_map:
        return
    yield from _written(old.own_map, new.own_map, " of the Mapper's own map")
    painted: dict[str, list[str]] = defaultdict(list)
    for each in set(new.own_map.painted).difference(old.own_map.painted):
        painted[each.author].append(each.terrain)
    for author, terrains in sorted(painted.items()):
        hexes = count(len(terrains), "hex")
        yield f"{author} painted {hexes} of the Mapper's own map: {join(sorted(set(terrains)))}"


def _written(old: KnownMap | OwnMap, new: KnownMap | OwnMap, of_map: str) -> Iterator[str]:
    known = {*old.notes, *old.drawings}
    for note in new.notes:
        if note not in known:
            yield f"{note.author or 'Mapper'}'s note on {note.hex}{of_map}: {note.text}"
    for each in new.drawings:
        if each not in known:
            yield f"{each.author}'s {each.kind} on {each.hex}{of_map}: {each.style}"
