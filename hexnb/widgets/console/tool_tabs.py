"""The tabs under the controls, and the bar of tool groups. One panel shows at a time."""

from functools import partial

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.rules.readiness import is_new_encounter
from hexnb.ui import kit
from hexnb.widgets.console.copy_news import CopyNews
from hexnb.widgets.console.edit_history import UndoEditButtons
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.tools import GROUP_OF, GROUPS, HEX, LAST_WATCH, TABS, TOOLS
from hexnb.widgets.console_context import Panel
from hexnb.words import join


def _key(name: str) -> str:
    return "escape" if name == LAST_WATCH else f"shift+{name[0]}"


def _summary(group: str) -> str:
    tools = GROUPS[group]
    return join(tool.name for tool in tools) if tools[1:] else tools[0].tooltip


class ToolTabs:
    def __init__(self, context: PlayContext) -> None:
        self.context = context
        self.open_name = ""
        self.panels: dict[str, Panel] = {}
        self._last_used = {group: tools[0].name for group, tools in GROUPS.items()}
        self._groups = {
            group: context.button(
                group, partial(self._toggle, group), _summary(group), key=_key(group)
            )
            for group in GROUPS
        }
        self._tabs = {
            tab.name: context.button(
                tab.name, partial(self.open, tab.name), tab.tooltip, key=_key(tab.name)
            )
            for tab in TABS
        }
        self.tool_bar = kit.row(*self._groups.values(), css="hx-row hx-tools")
        self._play_tabs = kit.row(
            *self._tabs.values(), CopyNews(context).widget, css="hx-row hx-tabs"
        )
        self._tool_tabs = context.page("hx-tool-title hx-numbered", open=self.open)
        back = context.button("✕ Back to play", self.back_to_play, key="escape")
        self._header = kit.row(self._tool_tabs, back, css="hx-row hx-tabs")
        self._body = kit.column(css="hx-body")
        self.history = UndoEditButtons(context)
        self.widget = kit.column(
            self._play_tabs, self._header, self.history.widget, self._body, css="hx-tool-tabs"
        )

    @property
    def tool(self) -> str | None:
        return self.open_name if self.open_name in GROUP_OF else None

    def back_to_play(self) -> None:
        self.open(LAST_WATCH)

    def _toggle(self, group: str) -> None:
        self.open(LAST_WATCH if group == GROUP_OF.get(self.open_name) else self._last_used[group])

    def open(self, name: str) -> None:
        if name not in self.panels:
            self.panels[name] = TOOLS[name].build(self.context)
            self._body.children = (*self._body.children, self.panels[name].widget)
        if name != self.open_name:
            if self.tool or name in GROUP_OF:
                self.context.drop_question()
            self.leave()
            self.open_name = name
            self._show(name)
            self.context.arrange()
            if self.panels[name].pins_for_players:
                self.context.select_believed_hex()
        self.refresh()

    def _show(self, name: str) -> None:
        group = GROUP_OF.get(name)
        if group:
            self._last_used[group] = name
            self._tool_tabs.fill("console/tool_tabs", tools=GROUPS[group], picked=name)
        for other, panel in self.panels.items():
            kit.show(panel.widget, other == name)
        for label, button in (self._groups | self._tabs).items():
            button.button_style = "primary" if label == (group or name) else ""
        kit.show(self._play_tabs, not group)
        kit.show(self._header, bool(group))
        kit.show(self.history.widget, self.panels[name].makes_edits)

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
            self.context.select_believed_hex()
        met = is_new_encounter(before, after)
        met = met or len(after.questions) > len(before.questions)
        played = self.open_name == HEX and (before.day, before.watch) != (after.day, after.watch)
        self.open(LAST_WATCH if played or (met and self.tool) else self.open_name or LAST_WATCH)
        for name, panel in self.panels.items():
            if name != self.open_name:
                panel.keep_up()

    def open_record(self, sheet: str, key: str) -> None:
        world = self.context.now.prep.world
        if sheet == "hexes":
            self.context.open_hex(world.locate(key))
        elif sheet == "features":
            feature = world.feature(key)
            self.context.open_hex(feature.hex)
            self.panels[HEX].show_record(feature.id)
        elif name := next((tool.name for tool in TOOLS.values() if tool.sheet == sheet), None):
            self.open(name)
            self.panels[name].show_record(key)
        else:
            raise RuleError(f"The console has no panel for the sheet “{sheet}”.")

    def show_selection(self) -> None:
        self.open(self.tool or HEX)

    def clicked(self, cell: Cell) -> None:
        self.panels[self.open_name].clicked(cell)
