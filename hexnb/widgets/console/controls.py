"""The compass and a button for each watch action. What they are comes from the ruleset."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from hexnb.rules import Action
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


def dress(button: w.Button, action: Action, label: str, *, brief: bool = False) -> None:
    """Show an action on a button: its cost and risk, or why it is refused."""
    details = [text for text in (action.cost, action.risk) if text and action.available]
    with button.hold_sync():
        button.description = "\n".join([label, *(details[-1:] if brief else details)])
        button.tooltip = action.refusal or ": ".join(
            filter(None, [action.label, ", ".join(details)])
        )
        button.disabled = not action.available


class Controls(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        grid = self.world.grid
        self.steps: list[str] = []
        """Compass steps picked so far, for a ruleset that takes several in a watch."""
        self._compass: dict[str, Action] = {}
        self._others: Sequence[Action] = ()
        self._points = {way: self._point(way) for way in grid.directions}
        self._here = self.page("hx-here")
        self._buttons = kit.Pool(self._action_button, "hx-actions")
        self._options = [option.name for option in self.game.options]
        self._form = self.form(
            "controls",
            **{name: w.Dropdown() for name in self._options},
            real_dice=kit.checkbox("Real dice", "Roll at the table, and enter each die here"),
        )
        self._form.on_change(console.guard(console.refresh))
        self._hint = self.page("hx-hint")
        compass = kit.row(
            *self._points.values(), self._here, css=f"hx-compass hx-{grid.orientation}"
        )
        self.widget = kit.column(
            kit.row(compass, self._buttons.widget, css="hx-pad"),
            kit.row(*self._form.fields.values()),
            self._hint,
            css="hx-column hx-controls",
        )

    def _point(self, way: str) -> w.Button:
        button = self.context.button(way, lambda: self._step(self._compass[way]))
        button.add_class(f"hx-to-{way}")
        return button

    def _action_button(self, place: int) -> w.Button:
        return self.context.button("", lambda: self.console.questions.pursue(self._others[place]))

    def _step(self, action: Action) -> None:
        if action.needs == "steps":
            self.steps = list(action.params["steps"])
            self.refresh()
            so_far = next(other for other in self._others if other.params == action.params)
            self.console.questions.confirm(so_far, "Add another step on the compass, or stop here.")
        else:
            self.console.questions.pursue(action)

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: self._form[name].value for name in self._options}

    @property
    def real_dice(self) -> bool:
        return bool(self._form["real_dice"].value)

    def refresh(self) -> None:
        self._refresh_options()
        actions = self.game.actions_with(**self.chosen, steps=self.steps)
        self._compass = {action.direction: action for action in actions if action.direction}
        self._others = [action for action in actions if not action.direction]
        for way, button in self._points.items():
            dress(button, self._compass[way], way)
        open_now = [action for action in actions if action.available]
        for button, action in zip(self._buttons.take(len(self._others)), self._others, strict=True):
            dress(button, action, action.label, brief=True)
            expected = open_now == [action] or action.name == "resume"
            button.button_style = "primary" if expected else ""
            alone_in_its_row = action is self._others[-1] and len(self._others) % 2
            (button.add_class if alone_in_its_row else button.remove_class)("hx-wide")
        self.fill(self._here, "here")
        self._hint.say(self._explain(actions), "hx-faint")

    def _refresh_options(self) -> None:
        for option in self.game.options:
            self._form.offer(option.name, option.values)
            dropdown = self._form[option.name]
            dropdown.description, dropdown.tooltip = option.label, self.console.holder(option.role)

    def _explain(self, actions: Sequence[Action]) -> str:
        """The reason that bars the most, if it bars much; or else whose call it is."""
        if any(action.name == "resume" and action.available for action in actions):
            return "The journey is interrupted. Resume goes on with it, night camps and all."
        reasons = Counter(action.refusal for action in actions if action.refusal)
        for reason, barred in reasons.most_common(1):
            if barred >= len(self._points) - 1:
                return reason
        roles = dict.fromkeys(["caller", *(o.role for o in self.game.options)])
        calls = " · ".join(filter(None, map(self.console.holder, roles)))
        return calls or "Point at a greyed button to see why it can't be used."
