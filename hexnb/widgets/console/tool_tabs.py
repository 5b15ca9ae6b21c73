"""The tabs under the controls, and the tools that are one click away. One panel shows at a time."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.ui import kit
from hexnb.widgets.chronicle_panel import ChroniclePanel
from hexnb.widgets.console.edit_history import EditHistory
from hexnb.widgets.console.group import Group
from hexnb.widgets.console.hex import HexPanel
from hexnb.widgets.console.last_watch import LastWatch
from hexnb.widgets.console.log import Log
from hexnb.widgets.console.mapper import Mapper
from hexnb.widgets.console.party import Party
from hexnb.widgets.console.rulings import Rulings
from hexnb.widgets.console.rumors import Rumors
from hexnb.widgets.console.supplies import Supplies
from hexnb.widgets.console_context import Panel
from hexnb.widgets.export_panel import ExportPanel
from hexnb.widgets.search_panel import SearchPanel
from hexnb.widgets.share_panel import SharePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


def _edit_panel(console: "Console") -> Panel:
    # It brings in every file format and the generator, which would delay the first map.
    from hexnb.widgets.edit_panel import EditPanel

    return EditPanel(console)


_Panels = dict[str, tuple[Callable[["Console"], Panel], str]]
LAST_WATCH, HEX = "Last watch", "Hex"
_TABS: _Panels = {
    LAST_WATCH: (LastWatch, "The last watch, die by die"),
    HEX: (HexPanel, "The hex that you clicked"),
    "Log": (Log, "Everything so far"),
}
_TOOLS: _Panels = {
    "Party": (Party, "Members, HP and the means of travel"),
    "Supplies": (Supplies, "The Quartermaster's ledger; buy and drop"),
    "Rumors": (Rumors, "The Chronicler's rumor log"),
    "Mapper": (Mapper, "The Mapper's notes, and where the party can get to"),
    "Report": (ChroniclePanel, "The Chronicler's expedition report"),
    "Group": (Group, "Sessions, expeditions, downtime and roles"),
    "Rulings": (Rulings, "Time, encounters, house rules, settings and factions"),
    "Search": (SearchPanel, "Find any hex, place or phrase"),
    "Edit": (_edit_panel, "Change the map"),
    "Share": (SharePanel, "Show the players what they know"),
    "Export": (ExportPanel, "Save maps, the gazetteer and the frames"),
}
_ALL = _TABS | _TOOLS


class ToolTabs:
    def __init__(self, console: "Console") -> None:
        self.console = console
        self.open_name = ""
        self.panels: dict[str, Panel] = {}
        self._buttons = {
            name: console.button(name, partial(self._toggle, name), tooltip)
            for name, (_, tooltip) in _ALL.items()
        }
        self.tool_bar = kit.row(*map(self._buttons.get, _TOOLS), css="hx-row hx-tools")
        self._tabs = kit.row(*map(self._buttons.get, _TABS), css="hx-row hx-tabs")
        self._title = kit.Page("hx-tool-title")
        back = console.button("✕ Back to play", partial(self.open, LAST_WATCH))
        self._header = kit.row(self._title, back, css="hx-row hx-tabs")
        self._body = kit.column(css="hx-body")
        self.history = EditHistory(console)
        self.widget = kit.column(
            self._tabs, self._header, self.history.widget, self._body, css="hx-tool-tabs"
        )

    @property
    def tool(self) -> str | None:
        return self.open_name if self.open_name in _TOOLS else None

    def _toggle(self, name: str) -> None:
        self.open(LAST_WATCH if name == self.tool else name)

    def open(self, name: str) -> None:
        if name not in self.panels:
            self.panels[name] = _ALL[name][0](self.console)
            self._body.children = (*self._body.children, self.panels[name].widget)
        if name != self.open_name:
            if self.tool or name in _TOOLS:
                self.console.drop_question()
            self.leave()
            self.open_name = name
            for other, panel in self.panels.items():
                kit.show(panel.widget, other == name)
                self._buttons[other].button_style = "primary" if other == name else ""
            kit.show(self._tabs, not self.tool)
            kit.show(self._header, bool(self.tool))
            self._title.say(self.tool or "")
            kit.show(self.history.widget, self.panels[name].makes_edits)
            self.console.arrange()
            if self.panels[name].pins_for_players:
                self.console.select_believed_hex()
        self.refresh()

    def refresh(self) -> None:
        panel = self.panels[self.open_name]
        if panel.makes_edits:
            self.history.refresh()
        panel.refresh()

    def leave(self) -> None:
        if self.open_name:
            self.panels[self.open_name].leave()

    def follow(self, before: State, after: State) -> None:
        """Bring the report forward when time has passed, and any card that needs the GM."""
        if after.cell != before.cell and self.panels[self.open_name].pins_for_players:
            self.console.select_believed_hex()
        met = after.encounter not in (None, before.encounter)
        met = met or len(after.questions) > len(before.questions)
        played = self.open_name == HEX and (before.day, before.watch) != (after.day, after.watch)
        self.open(LAST_WATCH if played or (met and self.tool) else self.open_name or LAST_WATCH)
        for name, panel in self.panels.items():
            if name != self.open_name:
                panel.keep_up()

    def show_selection(self) -> None:
        self.open(self.tool or HEX)

    def clicked(self, cell: Cell) -> None:
        self.panels[self.open_name].clicked(cell)
