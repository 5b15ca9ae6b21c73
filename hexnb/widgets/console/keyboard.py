"""The kernel's half of the keys: the map cursor, and word of when a run of keys must stop."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as w
import traitlets

from hexnb.rules import Entry
from hexnb.rules.events import FeatureFound, GotLost, RouteFollowed, SupplyLacked
from hexnb.rules.readiness import is_new_encounter
from hexnb.ui.scripted import Scripted, script
from hexnb.widgets.console.key_bindings import bindings
from hexnb.widgets.console.map_cursor import MapCursor
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.questions import Questions
from hexnb.widgets.console.tool_tabs import ToolTabs
from hexnb.widgets.console.tools import SEARCH
from hexnb.widgets.fields import TextField
from hexnb.widgets.search_panel import SearchPanel

_SCRIPTS = ("key_targets.js", "key_card.js", "keyboard.js")
_NEWS = {
    GotLost: "the party got lost",
    SupplyLacked: "the party ran short",
    FeatureFound: "the party found something",
    RouteFollowed: "the party has stopped",
}


def _wants_typing(widget: w.Widget) -> bool:
    if isinstance(widget, TextField):
        return bool(widget.focus_requests)
    return any(map(_wants_typing, getattr(widget, "children", ())))


class Keyboard(Scripted):
    """Shows the buttons for the card of keys and for the full screen."""

    # anywidget takes one module, which can't import a file beside it.
    _esm = script(*map(Path(__file__).with_name, _SCRIPTS))

    bindings: traitlets.List[dict[str, str]] = traitlets.List().tag(sync=True)
    cursor = traitlets.Unicode().tag(sync=True)
    """The number of the hex under the map cursor, while that shows."""

    def __init__(self, context: PlayContext, tabs: ToolTabs, questions: Questions) -> None:
        super().__init__(css="hx-keyboard")
        self._context, self._tabs, self._questions = context, tabs, questions
        self._cursor = MapCursor(context)
        self._before = context.now
        self._asked_before = 0
        self.added: Sequence[Entry] = ()
        """The entries of the last change, if that came after the last key began."""
        self._bound: object = None
        self.on_msg(lambda _, message, __: self.receive(message))

    def __repr__(self) -> str:
        return "<hexnb keyboard>"

    def receive(self, message: Mapping[str, Any]) -> None:
        """The browser says `begin` before each key's work and `end` after it, and then waits."""
        context = self._context
        if message["do"] == "begin":
            self._before, self._asked_before = context.now, self._questions.surprises
            self.added = ()
        elif message["do"] == "end":
            typing = _wants_typing(context)
            self.send({"id": message["id"], "stop": self._stop(), "typing": typing})
        else:
            context.guard(self._do)(message)

    def _do(self, message: Mapping[str, Any]) -> None:
        match message["do"]:
            case "move":
                self._cursor.move(*message["by"])
            case "click":
                self._cursor.click()
            case "hide":
                self._cursor.hide()
            case "home":
                self._cursor.return_to_party()
            case "search":
                self._search()
        self._show_cursor()

    def _search(self) -> None:
        tabs = self._tabs
        tabs.open(SEARCH)
        if isinstance(panel := tabs.panels[SEARCH], SearchPanel):
            panel.text.focus()

    def _show_cursor(self) -> None:
        cell = self._cursor.cell
        self.cursor = self._context.now.prep.world.grid.label(cell) if cell else ""

    def _stop(self) -> str:
        """Why the keys that were pressed after this one can't have been meant, if they can't."""
        context = self._context
        before, after = self._before.state, context.now.state
        if context.notice.failed:
            return "the last key failed"
        if self._questions.surprises != self._asked_before:
            return "there is a question"
        if is_new_encounter(before, after):
            return "there is an encounter"
        if after.questions and after.questions != before.questions:
            return "the rules ask a question"
        kinds = {type(fact.event) for entry in self.added for fact in entry.facts}
        return next((why for kind, why in _NEWS.items() if kind in kinds), "")

    def refresh(self, *, moved: bool) -> None:
        world = self._context.now.prep.world
        if self._bound is not world:
            self._bound = world
            self.bindings = [binding._asdict() for binding in bindings(world)]
        if moved:
            self._cursor.hide()
            self._show_cursor()
