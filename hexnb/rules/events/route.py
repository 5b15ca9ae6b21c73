"""Following a route."""

from dataclasses import replace
from typing import Any, NamedTuple

from hexnb.dice import StoredRolls
from hexnb.grid import Cell
from hexnb.rules.events.base import PlayEvent
from hexnb.rules.route_ahead import RouteAhead
from hexnb.rules.state import State


class PlayedWatch(NamedTuple):
    """What a watch's own entry would have held. `facts` is how many of them it has."""

    action: str
    params: dict[str, Any]
    rolls: StoredRolls
    title: str
    cell: Cell
    facts: int


class RouteFollowed(PlayEvent):
    """Comes after the facts of these watches, in one entry with them."""

    watches: tuple[PlayedWatch, ...]
    stops: tuple[str, ...]
    """Why it went no further, such as `encounter`."""


class RouteChanged(PlayEvent):
    route: RouteAhead | None

    def apply(self, state: State) -> State:
        return replace(state, route=self.route)
