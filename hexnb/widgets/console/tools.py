"""The list of the console's panels: the tabs under the controls, and the groups in the bar."""

from pkgutil import resolve_name
from typing import NamedTuple

from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console_context import Panel


class PanelEntry(NamedTuple):
    name: str
    where: str
    """The panel's module and class, under `hexnb.widgets`."""
    tooltip: str
    sheet: str = ""
    """The sheet whose records its `show_record` shows."""

    def build(self, context: PlayContext) -> Panel:
        """Its module is imported only now, so that it doesn't delay the first map."""
        panel: Panel = resolve_name(f"hexnb.widgets.{self.where}")(context)
        return panel


TELL = "Tell "
"""Before a reminder's key, it makes the Calendar's `show_record` open the words for the players."""
LAST_WATCH, HEX, LOG, SEARCH = "Last watch", "Hex", "Log", "Search"
TABS = (
    PanelEntry(LAST_WATCH, "console.last_watch:LastWatchPanel", "The last watch, die by die"),
    PanelEntry(HEX, "console.hex:HexPanel", "The hex that you clicked"),
    PanelEntry(LOG, "console.log:LogPanel", "Everything so far"),
)
GROUPS = {
    "Party": (
        PanelEntry(
            "Members", "console.members:MembersPanel", "Members, HP and the means of travel"
        ),
        PanelEntry(
            "Supplies", "console.supplies:SuppliesPanel", "The Quartermaster's ledger; buy and drop"
        ),
        PanelEntry(
            "Loot",
            "console.loot:LootPanel",
            "Loot and XP: the totals and the ledger; gain and spend",
        ),
        PanelEntry(
            "Group",
            "console.group:GroupPanel",
            "Sessions, expeditions, downtime and roles",
            sheet="expeditions",
        ),
    ),
    "Journal": (
        PanelEntry("Rumors", "console.rumors:RumorsPanel", "The Chronicler's rumor log"),
        PanelEntry(
            "Mapper",
            "console.mapper:MapperPanel",
            "The Mapper's notes, and where the party can get to",
        ),
        PanelEntry(
            "Report", "chronicle_panel:ChroniclePanel", "The Chronicler's expedition report"
        ),
    ),
    "World": (
        PanelEntry(SEARCH, "search_panel:SearchPanel", "Find any hex, place or phrase"),
        PanelEntry(
            "People",
            "console.people:PeoplePanel",
            "Who is where, and what the party knows of them",
            sheet="people",
        ),
        PanelEntry(
            "Creatures", "console.creatures:CreaturesPanel", "The bestiary", sheet="creatures"
        ),
        PanelEntry(
            "Calendar",
            "console.calendar:CalendarPanel",
            "The month, its events, and what is due",
            sheet="events",
        ),
        PanelEntry(
            "Atlas", "console.atlas:AtlasPanel", "The odds of a trip to each hex, as a heat map"
        ),
    ),
    "Rulings": (
        PanelEntry(
            "Rulings",
            "console.rulings:RulingsPanel",
            "Time, encounters, house rules, settings and factions",
        ),
    ),
    "Edit": (PanelEntry("Edit", "edit_panel:EditPanel", "Change the map"),),
    "Share": (
        PanelEntry("Share", "share_panel:SharePanel", "Show the players what they know"),
        PanelEntry("Handouts", "console.handouts:HandoutsPanel", "The pictures that players have"),
        PanelEntry("Export", "export_panel:ExportPanel", "Save maps, the gazetteer and the frames"),
    ),
}
GROUP_OF = {tool.name: group for group, tools in GROUPS.items() for tool in tools}
TOOLS = {tool.name: tool for tools in (TABS, *GROUPS.values()) for tool in tools}
