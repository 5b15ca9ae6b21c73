"""The ways to the clicked hex, each with its odds and Go, and the layer of watches to each hex."""

from typing import TYPE_CHECKING, Any

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import Action
from hexnb.rules.offers import Offers
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.route_bar import ROUTE_COLOUR, line_from

if TYPE_CHECKING:
    from hexnb.analysis import Route

_AHEAD = "The route ahead"
_LAYERS = {"fastest": "#d9480f", "safest": "#0b7a3e"}
_ONE_WAY = {"back": False, "stay": 0, "resupply": True}
_MOST_LABELS = 1200
_MOST_WATCHES = 48


class RouteAdvice(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.widget = self.page(
            "hx-ways",
            exact=self._work_out_odds,
            follow=self._follow,
            waypoint=self._add_waypoint,
            clear=self._clear_waypoints,
            back=lambda: self._choose(back=not self._trip["back"]),
            stay=lambda by: self._choose(stay=max(self._trip["stay"] + int(by), 0)),
            resupply=lambda: self._choose(resupply=not self._trip["resupply"]),
            journey=lambda: context.confirm(self._journey()),
        )
        self.toggle = kit.checkbox(
            "Show watches from the party", "Travel watches to each hex, if never lost"
        )
        self.form("route advice", watches=self.toggle).on_change(context.guard(self._label))
        self._waypoints: list[Cell] = []
        self._trip: dict[str, int] = dict(_ONE_WAY)
        self._start = self.state.position, self.state.route
        self._ways: dict[str, Route] = {}
        self._advised: object = None
        self._labelled: object = None
        self._shown: dict[str, object] = {}

    def refresh(self) -> None:
        self.keep_up()
        if self._advised != self._subject:
            self._advise()

    def leave(self) -> None:
        self._draw({}, [])
        self._advised = None

    def keep_up(self) -> None:
        if self._start != (start := (self.state.position, self.state.route)):
            self._start = start
            self.one_way()
        self._label()

    @property
    def _subject(self) -> object:
        return self.game.revision, self.context.selected, self.context.chosen, self._options

    @property
    def _options(self) -> dict[str, Any]:
        """The trip's keywords. The stay and the resupply are offered only with the way back."""
        own = self.world.ruleset.choices
        trip = {k: v for k, v in self._trip.items() if self._trip["back"] and k not in own}
        return trip | ({"via": [*self._waypoints]} if self._waypoints else {})

    def one_way(self) -> None:
        self._waypoints, self._trip = [], dict(_ONE_WAY)

    def _choose(self, **options: int) -> None:
        self._trip |= options
        self.refresh()

    def _journey(self) -> Action:
        offers = Offers(self.world, self.state, self.context.chosen)
        return offers.journey_to(self.context.selected)

    def _add_waypoint(self) -> None:
        self._waypoints.append(self.context.selected)
        self.refresh()

    def _clear_waypoints(self) -> None:
        self._waypoints = []
        self.refresh()

    def _follow(self, way: str) -> None:
        if route := self._ways.get(way):  # A click can outlast its button.
            self.context.follow_route(None if way == _AHEAD else route)

    def _work_out_odds(self) -> None:
        before = self.widget.html
        self.fill(self.widget, "route_advice", **self._shown, working=True)
        try:
            self._advise(exact=True)
        except BaseException:  # Such as an interrupt, after which the link should come back.
            self.widget.html = before
            raise

    def _find_ways(self, exact: bool | None) -> "dict[str, Route]":
        game, goal, chosen, route = self.game, self.context.selected, self.context.chosen, None
        if self.state.route and self.state.route.goal == goal and not self._options:
            route = game.route_ahead(exact=exact, **chosen)
        found = game.routes(goal, exact=exact, **chosen | self._options).named
        others = {name: way for name, way in found.items() if way.cells != (route and route.cells)}
        return {
            name: way for name, way in (({_AHEAD: route} | others).items()) if way and way.cells
        }

    def _advise(self, exact: bool | None = None) -> None:
        goal, state = self.context.selected, self.state
        self._waypoints = [cell for cell in self._waypoints if cell in self.world]
        self._advised, self._ways, summaries, refusal = self._subject, {}, {}, ""
        elsewhere = goal != state.cell or state.position.origin or self._waypoints
        if goal in self.world and elsewhere:
            # Odds can be refused, as for a party that may starve. It can still set out.
            for odds in (exact, False):
                try:
                    ways = self._find_ways(odds)
                    summaries, self._ways = {name: w.summary() for name, w in ways.items()}, ways
                    break
                except RuleError as error:
                    refusal = str(error)
        layers = dict(zip((n for n in self._ways if n != _AHEAD), _LAYERS, strict=False))
        journey = self._journey() if goal in self.world and not self._options else None
        self._shown = {
            "summaries": summaries,
            "ahead": _AHEAD,
            "colours": {name: _LAYERS[at] for name, at in layers.items()} | {_AHEAD: ROUTE_COLOUR},
            "estimated": not refusal and any(way.estimated for way in self._ways.values()),
            "refusal": refusal,
            "waypoints": self._waypoints,
            "trip": self._trip,
            "is_waypoint": self._waypoints[-1:] == [goal],
            "journey": journey if journey and journey.available else None,
        }
        self.fill(self.widget, "route_advice", **self._shown, working=False)
        self._draw({at: self._ways[name] for name, at in layers.items()}, self._waypoints)

    def _draw(self, ways: "dict[str, Route]", waypoints: list[Cell]) -> None:
        for layer, colour in _LAYERS.items():
            line = line_from(self.state, ways[layer].cells) if layer in ways else ()
            self.context.map.highlight(layer, route=line, colour=colour)
        numbers = {cell: str(nth) for nth, cell in enumerate(waypoints, 1)}
        self.context.map.highlight("waypoints", labels=numbers, colour=_LAYERS["fastest"])

    def _label(self) -> None:
        game = self.game
        wanted = (game.revision, self.context.chosen) if self.toggle.value else None
        if wanted == self._labelled:
            return
        self._labelled, labels = wanted, {}
        if self.toggle.value:
            watches = game.watches_from_party(_MOST_WATCHES, **self.context.chosen)
            if len(watches) > _MOST_LABELS:
                watches = watches[watches < watches.iloc[_MOST_LABELS]]
            labels = {game.world.grid.parse(str(k)): str(n) for k, n in watches.items() if n}
        self.context.map.highlight("watches", labels=labels, colour="#3d4654")
