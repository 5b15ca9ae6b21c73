"""The fastest and the safest way to the clicked hex, and the layer of watches from the party."""

from hexnb.errors import RuleError
from hexnb.grid import Cell, distance
from hexnb.ui import kit
from hexnb.widgets.console_context import ConsoleContext, Panel

_LAYERS = {"fastest": "#d9480f", "safest": "#0b7a3e"}
_MOST_LABELS = 1200
_MOST_WATCHES = 48


class RouteAdvice(Panel):
    def __init__(self, context: ConsoleContext) -> None:
        super().__init__(context)
        self._advice = kit.Page(exact=context.guard(self._work_out_odds))
        toggle = kit.checkbox(
            "Show watches from the party", "Travel watches to each hex, if never lost"
        )
        self.form("route advice", watches=toggle).on_change(context.guard(self._label))
        self._toggle = toggle
        self._advised: object = None
        self._labelled: object = None
        self._shown: dict[str, object] = {}
        self.widget = kit.column(self._advice, self._toggle)

    def refresh(self) -> None:
        if self._advised != (
            self.context.game.revision,
            self.context.selected,
            self.context.chosen,
        ):
            self._advise()
        self._label()

    def leave(self) -> None:
        self._draw()
        self._advised = None

    def keep_up(self) -> None:
        self._label()

    def _work_out_odds(self) -> None:
        before = self._advice.html
        self._advice.fill("route_advice", **self._shown, working=True)
        try:
            self._advise(exact=True)
        except BaseException:  # Such as an interrupt, after which the link should come back.
            self._advice.html = before
            raise

    def _advise(self, exact: bool | None = None) -> None:
        game, goal = self.context.game, self.context.selected
        revision, prep, state = game.journal.now
        self._advised = revision, goal, self.context.chosen
        ways: list[tuple[Cell, ...]] = []
        if goal not in prep.world or distance(state.cell, goal) <= 1:
            self._advice.say("")
        else:
            try:
                found = game.routes(goal, exact=exact, **self.context.chosen)
                summaries = {name: route.summary() for name, route in found.named.items()}
            except RuleError as refusal:
                self._advice.say(str(refusal), "hx-faint")
            else:
                self._shown = {
                    "summaries": summaries,
                    "estimated": found.fastest.estimated,
                    "colours": list(_LAYERS.values()),
                }
                self._advice.fill("route_advice", **self._shown, working=False)
                here = state.cell
                ways = [tuple(dict.fromkeys((here, *way.cells))) for way in found.named.values()]
        self._draw(*ways)

    def _draw(self, *ways: tuple[Cell, ...]) -> None:
        for nth, (layer, colour) in enumerate(_LAYERS.items()):
            self.context.map.highlight(
                layer, route=ways[nth] if nth < len(ways) else (), colour=colour
            )

    def _label(self) -> None:
        game = self.context.game
        wanted = (game.revision, self.context.chosen) if self._toggle.value else None
        if wanted == self._labelled:
            return
        self._labelled, labels = wanted, {}
        if self._toggle.value:
            watches = game.watches_from_party(_MOST_WATCHES, **self.context.chosen)
            if len(watches) > _MOST_LABELS:
                watches = watches[watches < watches.iloc[_MOST_LABELS]]
            labels = {game.world.grid.parse(str(k)): str(n) for k, n in watches.items() if n}
        self.context.map.highlight("watches", labels=labels, colour="#3d4654")
