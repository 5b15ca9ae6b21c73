"""The box that rolls any dice or table, and its last results. It leaves play and questions be."""

from collections.abc import Mapping
from pathlib import Path

import traitlets

from hexnb.dice import is_dice
from hexnb.errors import HexnbError
from hexnb.rules.events import FreeRoll
from hexnb.ui.scripted import Scripted, script
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.tool_tabs import ToolTabs
from hexnb.widgets.console.tools import LOG

_USUAL_DICE = ("d6", "2d6", "d20", "d4", "d8", "d10", "d12", "d100")
_MOST_RECALLED = 30


class RollField(Scripted):
    _esm = script(Path(__file__).with_suffix(".js"))
    suggestions: traitlets.List[str] = traitlets.List().tag(sync=True)

    def __repr__(self) -> str:
        return "<hexnb roll box>"


class RollBox(ConsolePanel):
    def __init__(self, context: PlayContext, tabs: ToolTabs) -> None:
        super().__init__(context)
        self._tabs = tabs
        self.widget = RollField(css="hx-roll-box")
        self.widget.on_msg(lambda _, message, __: context.guard(self.receive)(message))
        self.results = self.page("hx-rolled", close=self.close, again=context.roll)
        self._shown: list[tuple[str, FreeRoll]] = []
        """Each with the words that rolled it."""

    def receive(self, message: Mapping[str, str]) -> None:
        if message["do"] == "roll" and not self.roll(message["text"]):
            self.widget.send({"mistake": message["text"]})
        self._suggest()

    def roll(self, text: str) -> bool:
        """False for a mistake, which shows where the result would have."""
        mistake = ""
        try:
            self._shown = [(text, self.game.roll(text)), *self._shown[:1]]
        except HexnbError as error:
            mistake = str(error)
        else:
            if self._tabs.open_name == LOG:
                self._tabs.refresh()
        self.fill(self.results, "rolled", rolls=self._shown, mistake=mistake)
        return not mistake

    def close(self) -> None:
        self._shown = []
        self.results.say("")

    def _suggest(self) -> None:
        """Earlier rolls, newest first, and then the usual dice and every table."""
        earlier = self.game.journal.entries("rolls", last=_MOST_RECALLED)
        recalled = (entry.params["what"].strip() for entry in reversed(earlier))
        tables = (f"[{name}]" if is_dice(name) else name for name in sorted(self.world.table_names))
        self.widget.suggestions = list(dict.fromkeys([*recalled, *_USUAL_DICE, *tables]))
