"""Finds people by part of a name, role, place or faction."""

from functools import lru_cache

from hexnb.world.people import Person
from hexnb.world.rows import Rows
from hexnb.world.search import plain


@lru_cache(2)
def _by_name(people: Rows[Person]) -> list[tuple[str, Person]]:
    words = ((f"{p.name} {p.seen_as} {p.role} {p.place} {p.faction}", p) for p in people)
    return sorted(((plain(text), person) for text, person in words), key=lambda pair: pair[0])


def people_matching(people: Rows[Person], text: str) -> list[Person]:
    """In alphabetical order, those whose names, role, place and faction have every word."""
    found = _by_name(people)
    for word in plain(text).split():
        found = [pair for pair in found if word in pair[0]]
    return [person for _, person in found]
