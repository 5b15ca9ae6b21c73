"""The list of the console's panels: the tabs under the controls, and the groups in the bar."""

from collections.abc import Callable
from typing import NamedTuple

from hexnb.widgets.chronicle_panel import ChroniclePanel
from hexnb.widgets.console.atlas import AtlasPanel
from hexnb.widgets.console.calendar import CalendarPanel
from hexnb.widgets.console.creatures import CreaturesPanel
from hexnb.widgets.console.group import GroupPanel
from hexnb.widgets.console.handouts import HandoutsPanel
from hexnb.widgets.console.hex import HexPanel
from hexnb.widgets.console.last_watch import LastWatchPanel
from hexnb.widgets.console.log import LogPanel
from hexnb.widgets.console.loot import LootPanel
from hexnb.widgets.console.mapper import MapperPanel
from hexnb.widgets.console.members import MembersPanel
from hexnb.widgets.console.people import PeoplePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.rulings import RulingsPanel
from hexnb.widgets.console.rumors import RumorsPanel
from hexnb.widgets.console.supplies import SuppliesPanel
from hexnb.widgets.console_context import Panel
from hexnb.widgets.export_panel import ExportPanel
from hexnb.widgets.search_panel import SearchPanel
from hexnb.widgets.share_panel import SharePanel


class PanelEntry(NamedTuple):
    name: str
    build: Callable[[PlayContext], Panel]
    tooltip: str
    sheet: str = ""
    """The sheet whose records its `show_record` shows."""


def _edit_panel(context: PlayContext) -> Panel:
    # It brings in every file format and the generator, which would delay the first map.
    from hexnb.widgets.edit_panel import EditPanel

    return EditPanel(context)


LAST_WATCH, HEX, LOG, SEARCH = "Last watch", "Hex", "Log", "Search"
TABS = (
    PanelEntry(LAST_WATCH, LastWatchPanel, "The last watch, die by die"),
    PanelEntry(HEX, HexPanel, "The hex that you clicked"),
    PanelEntry(LOG, LogPanel, "Everything so far"),
)
GROUPS = {
    "Party": (
        PanelEntry("Members", MembersPanel, "Members, HP and the means of travel"),
        PanelEntry("Supplies", SuppliesPanel, "The Quartermaster's ledger; buy and drop"),
        PanelEntry("Loot", LootPanel, "Loot and XP: the totals and the ledger; gain and spend"),
        PanelEntry("Group", GroupPanel, "Sessions, expeditions, downtime and roles"),
    ),
    "Journal": (
        PanelEntry("Rumors", RumorsPanel, "The Chronicler's rumor log"),
        PanelEntry("Mapper", MapperPanel, "The Mapper's notes, and where the party can get to"),
        PanelEntry("Report", ChroniclePanel, "The Chronicler's expedition report"),
    ),
    "World": (
        PanelEntry(SEARCH, SearchPanel, "Find any hex, place or phrase"),
        PanelEntry(
            "People", PeoplePanel, "Who is where, and what the party knows of them", sheet="people"
        ),
        PanelEntry("Creatures", CreaturesPanel, "The bestiary", sheet="creatures"),
        PanelEntry(
            "Calendar", CalendarPanel, "The month, its events, and what is due", sheet="events"
        ),
        PanelEntry("Atlas", AtlasPanel, "The odds of a trip to each hex, as a heat map"),
    ),
    "Rulings": (
        PanelEntry("Rulings", RulingsPanel, "Time, encounters, house rules, settings and factions"),
    ),
    "Edit": (PanelEntry("Edit", _edit_panel, "Change the map"),),
    "Share": (
        PanelEntry("Share", SharePanel, "Show the players what they know"),
        PanelEntry("Handouts", HandoutsPanel, "The pictures that players have"),
        PanelEntry("Export", ExportPanel, "Save maps, the gazetteer and the frames"),
    ),
}
GROUP_OF = {tool.name: group for group, tools in GROUPS.items() for tool in tools}
TOOLS = {tool.name: tool for tools in (TABS, *GROUPS.values()) for tool in tools}
