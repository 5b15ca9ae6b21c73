"""The tabs under the controls, and the tools that are one click away. One panel shows at a time."""

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.widgets import kit
from hexnb.widgets.console.edit_history import EditHistory
from hexnb.widgets.console_context import Panel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

LAST_WATCH, HEX = "Last watch", "Hex"
_TABS = {
    LAST_WATCH: ("console.last_watch:LastWatch", "The last watch, die by die"),
    HEX: ("console.hex:HexPanel", "The hex that you clicked"),
    "Log": ("console.log:Log", "Everything so far"),
}
_TOOLS = {
    "Party": ("console.party:Party", "Members, HP and the means of travel"),
    "Supplies": ("console.supplies:Supplies", "The Quartermaster's ledger; buy and drop"),
    "Rumors": ("console.rumors:Rumors", "The Chronicler's rumor log"),
    "Mapper": ("console.mapper:Mapper", "The Mapper's notes, and where the party can get to"),
    "Report": ("chronicle_panel:ChroniclePanel", "The Chronicler's expedition report"),
    "Group": ("console.group:Group", "Sessions, expeditions, downtime and roles"),
    "Rulings": ("console.rulings:Rulings", "Time, encounters, rule settings and factions"),
    "Search": ("search_panel:SearchPanel", "Find any hex, place or phrase"),
    "Edit": ("edit_panel:EditPanel", "Change the map"),
    "Share": ("share_panel:SharePanel", "Show the players what they know"),
    "Export": ("export_panel:ExportPanel", "Save maps, the gazetteer and the frames"),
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
            self.panels[name] = resolve_name(f"hexnb.widgets.{_ALL[name][0]}")(self.console)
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
        """Bring the report forward when time has passed, and the card when an encounter opens."""
        if after.cell != before.cell and self.panels[self.open_name].pins_for_players:
            self.console.select_believed_hex()
        met = after.encounter and after.encounter != before.encounter
        played = self.open_name == HEX and (before.day, before.watch) != (after.day, after.watch)
        self.open(LAST_WATCH if played or (met and self.tool) else self.open_name or LAST_WATCH)
        for name, panel in self.panels.items():
            if name != self.open_name:
                panel.keep_up()

    def show_selection(self) -> None:
        self.open(self.tool or HEX)

    def clicked(self, cell: Cell) -> None:
        self.panels[self.open_name].clicked(cell)
