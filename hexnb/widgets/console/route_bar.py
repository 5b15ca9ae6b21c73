"""The route that the party is following: its line on the map, and the row with Go on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.rules.route_entries import FOLLOW_ACTION
from hexnb.rules.route_stops import StopCheck
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.questions import Answer

if TYPE_CHECKING:
    from hexnb.analysis import Route
    from hexnb.widgets.console.console import Console

ROUTE_COLOUR = "#6741d9"


def line_from(state: State, way: Sequence[Cell]) -> Sequence[Cell]:
    return way if way[0] == state.cell else (state.cell, *way)


class RouteBar(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.widget = self.page("hx-route-bar", go_on=self._go_on, odds=self._show_odds)
        self._planned: object = None
        self._hexes_left, self._refusal = 0, ""

    def go(self, route: "Route | None" = None) -> None:
        """Set out on a route, or with none go on."""
        params: dict[str, Any] = {"choices": self.context.chosen}
        if route:
            params |= {"route": list(route.hexes), "via": list(route.via)}
        follow = partial(self.context.act, FOLLOW_ACTION, **params)
        if not self.state.journey:
            follow()
            return
        answers = [Answer("End it, and follow the route", follow)]
        self.console.questions.ask("That would end the interrupted journey.", answers)

    def _go_on(self) -> None:
        if self.state.encounter:
            self.console.encounter.end(then=self._unless_stopped())
        elif self.state.questions:
            first = self.state.questions[0].answers[0][0]
            self.context.act("answer", answer=first, then=self._unless_stopped())
        else:
            self.go()

    def _unless_stopped(self) -> Callable[[], None]:
        """The rest of a watch that was held up may bring something else that needs the GM."""
        state = self.state
        check = StopCheck(self.world, state, state.route.lacks if state.route else ())

        def go_on() -> None:
            (ended,) = self.game.journal.entries("play", last=1)
            stops = check.after(ended.facts, self.state)
            if not stops and self.state.route:
                self.go()
            elif stops and not self.state.waiting:
                self.context.say(f"The party hasn't gone on: {'; '.join(stops.values())}")

        return go_on

    def _show_odds(self) -> None:
        if route := self.state.route:
            self.console.select(route.hexes[-1])

    def _go_on_label(self) -> str:
        if self.state.encounter:
            ending = self.console.encounter.ending_words
            return ending and f"{ending} and go on"
        if self.state.questions:
            return f"“{self.state.questions[0].answers[0][0]}” and go on"
        return "Go on"

    def refresh(self, visible: bool | None = None) -> None:
        route = self.state.route
        if self._planned != (wanted := route and (self.console.now.revision, self.context.chosen)):
            self._planned = wanted
            self._draw()
        if visible is not None:
            kit.show(self.widget, bool(visible and route))
        if route:
            self.fill(
                self.widget,
                "route_bar",
                go_on=self._go_on_label(),
                goal=route.hexes[-1],
                hexes=self._hexes_left,
                refusal=self._refusal,
            )

    def _draw(self) -> None:
        self._refusal, route = "", None
        try:
            route = self.game.route_ahead(exact=False, **self.context.chosen)
        except RuleError as refusal:
            self._refusal = str(refusal)
        self._hexes_left = len(route.cells) if route else 0
        waypoints = route.plan.waypoints if route else []
        self.context.map.highlight(
            "route ahead",
            route=line_from(self.state, route.cells) if route and route.cells else (),
            labels={cell: str(nth) for nth, cell in enumerate(waypoints, 1)},
            colour=ROUTE_COLOUR,
        )
