"""The people and the pictures that players were shown, from play's records alone."""

from base64 import b64encode
from collections.abc import Callable, Container, Iterator
from functools import lru_cache

from hexnb.grid import Cell
from hexnb.players import known
from hexnb.rules import State
from hexnb.world import World


def known_people(
    state: State, seen: Container[Cell], label: Callable[[Cell], str], *, held: bool
) -> Iterator[known.KnownPerson]:
    """`seen` is the land on the players' map."""
    astray = state.astray and (state.astray.day, state.astray.watch)
    for met in state.people.values():
        cell: Cell | None = met.cell
        if astray and met.astray_since == astray:
            cell = None if held else met.believed
        hex = label(cell) if cell and cell in seen else None
        yield known.KnownPerson(met.name, met.day, met.known, hex, met.session, met.expedition)


def known_handouts(world: World, state: State) -> Iterator[known.KnownHandout]:
    for handout in state.handouts:
        if image := world.images.get(handout.image):
            yield known.KnownHandout(handout.day, _as_text(image), handout.caption)


@lru_cache(500)
def _as_text(image: bytes) -> str:
    return b64encode(image).decode("ascii")
