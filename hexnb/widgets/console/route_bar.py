"""The route that the party is following: its line on the map, and the row with Go on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from hexnb.campaign import Report
from hexnb.commands.play.fights import HP_ACTION
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.rules.events import EncounterOpened, QuestionAsked
from hexnb.rules.route_entries import ENDING_ACTIONS, FOLLOW_ACTION
from hexnb.rules.route_stops import StopCheck
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.questions import AnswerButton, Questions

if TYPE_CHECKING:
    from hexnb.analysis import Route

ROUTE_COLOUR = "#6741d9"
_MOST_RULINGS = 50


def line_from(state: State, way: Sequence[Cell]) -> Sequence[Cell]:
    return way if way[0] == state.cell else (state.cell, *way)


class RouteBar(ConsolePanel):
    def __init__(self, context: PlayContext, questions: Questions) -> None:
        super().__init__(context)
        self._questions = questions
        self.widget = self.page(
            "hx-route-bar", go_on=self.go, toggle=self._toggle, odds=self._show_odds
        )
        self._wanted: bool | None = None
        """Whether to go on after this stop, if the GM has said."""
        self._planned: object = None
        self._hexes_left, self._stay, self._refusal = 0, 0, ""

    def go(self, route: "Route | None" = None) -> None:
        """Set out on a route, or with none go on."""
        params: dict[str, Any] = {"choices": self.context.chosen}
        if route:
            params |= {"route": route.way_out, "via": list(route.via)}
            params["choices"] = self.context.chosen | route.options
        follow = partial(self.context.act, FOLLOW_ACTION, **params)
        if not self.state.journey:
            follow()
            return
        answers = [AnswerButton("End it, and follow the route", follow)]
        self._questions.ask("That would end the interrupted journey.", answers)

    def afterwards(self) -> Callable[[], None]:
        """What to do once the open encounter has ended, or the open question is answered."""
        return self._unless_stopped() if self.goes_on else lambda: None

    @property
    def goes_on(self) -> bool:
        """By default, only if the route was stopped by this and by nothing else to attend to."""
        if not (self.state.route and self.state.waiting) or self._refusal:
            return False
        if self._wanted is not None:
            return self._wanted
        latest = self.game.journal.entries("play", last=_MOST_RULINGS, without=HP_ACTION)
        for entry in reversed(latest):
            if entry.action == FOLLOW_ACTION:
                return set(Report.of([entry]).stops) <= {"encounter", "question"}
            opened = any(isinstance(f.event, EncounterOpened | QuestionAsked) for f in entry.facts)
            if opened and entry.action not in {*ENDING_ACTIONS, "reroll_encounter"}:
                break
        return False

    def _toggle(self) -> None:
        self._wanted = not self.goes_on
        self.context.arrange()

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
            self.context.show_way(route.goal)

    def refresh(self, *, visible: bool = True) -> None:
        route = self.state.route
        if not self.state.waiting:
            self._wanted = None
        if self._planned != (wanted := route and (self.context.now.revision, self.context.chosen)):
            self._planned = wanted
            self._draw()
        kit.show(self.widget, bool(visible and route))
        if route:
            self.fill(
                self.widget,
                "route_bar",
                goes_on=self.goes_on,
                goal=route.goal,
                stay=self._stay,
                home=route.hexes[-1] if 0 < route.way_back < len(route.hexes) else None,
                hexes=self._hexes_left,
                refusal=self._refusal,
            )

    def _draw(self) -> None:
        self._refusal, route = "", None
        try:
            route = self.game.route_ahead(exact=False, **self.context.chosen)
        except RuleError as refusal:
            self._refusal = str(refusal)
        back = len(route.options.get("back", ())) if route else 0
        self._hexes_left = len(route.cells) - back if route else 0
        self._stay = route.plan.whole.stay if route else 0
        waypoints = route.plan.waypoints if route else []
        self.context.map.highlight(
            "route ahead",
            route=line_from(self.state, route.cells) if route and route.cells else (),
            labels={cell: str(nth) for nth, cell in enumerate(waypoints, 1)},
            colour=ROUTE_COLOUR,
        )
