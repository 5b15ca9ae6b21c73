"""The list of the console's panels: the tabs under the controls, and the groups in the bar."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from hexnb.widgets.chronicle_panel import ChroniclePanel
from hexnb.widgets.console.atlas import AtlasPanel
from hexnb.widgets.console.calendar import CalendarPanel
from hexnb.widgets.console.creatures import Creatures
from hexnb.widgets.console.group import Group
from hexnb.widgets.console.handouts import Handouts
from hexnb.widgets.console.hex import HexPanel
from hexnb.widgets.console.last_watch import LastWatch
from hexnb.widgets.console.log import Log
from hexnb.widgets.console.loot import Loot
from hexnb.widgets.console.mapper import Mapper
from hexnb.widgets.console.members import Members
from hexnb.widgets.console.people import People
from hexnb.widgets.console.rulings import Rulings
from hexnb.widgets.console.rumors import Rumors
from hexnb.widgets.console.supplies import Supplies
from hexnb.widgets.console_context import Panel
from hexnb.widgets.export_panel import ExportPanel
from hexnb.widgets.search_panel import SearchPanel
from hexnb.widgets.share_panel import SharePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class Tab(NamedTuple):
    name: str
    build: Callable[["Console"], Panel]
    tooltip: str
    sheet: str = ""
    """The sheet whose records its `show_record` shows."""


def _edit_panel(console: "Console") -> Panel:
    # It brings in every file format and the generator, which would delay the first map.
    from hexnb.widgets.edit_panel import EditPanel

    return EditPanel(console)


LAST_WATCH, HEX, LOG, SEARCH = "Last watch", "Hex", "Log", "Search"
TABS = (
    Tab(LAST_WATCH, LastWatch, "The last watch, die by die"),
    Tab(HEX, HexPanel, "The hex that you clicked"),
    Tab(LOG, Log, "Everything so far"),
)
GROUPS = {
    "Party": (
        Tab("Members", Members, "Members, HP and the means of travel"),
        Tab("Supplies", Supplies, "The Quartermaster's ledger; buy and drop"),
        Tab("Loot", Loot, "Loot and XP: the totals and the ledger; gain and spend"),
        Tab("Group", Group, "Sessions, expeditions, downtime and roles"),
    ),
    "Journal": (
        Tab("Rumors", Rumors, "The Chronicler's rumor log"),
        Tab("Mapper", Mapper, "The Mapper's notes, and where the party can get to"),
        Tab("Report", ChroniclePanel, "The Chronicler's expedition report"),
    ),
    "World": (
        Tab(SEARCH, SearchPanel, "Find any hex, place or phrase"),
        Tab("People", People, "Who is where, and what the party knows of them", sheet="people"),
        Tab("Creatures", Creatures, "The bestiary", sheet="creatures"),
        Tab("Calendar", CalendarPanel, "The month, its events, and what is due", sheet="events"),
        Tab("Atlas", AtlasPanel, "The odds of a trip to each hex, as a heat map"),
    ),
    "Rulings": (Tab("Rulings", Rulings, "Time, encounters, house rules, settings and factions"),),
    "Edit": (Tab("Edit", _edit_panel, "Change the map"),),
    "Share": (
        Tab("Share", SharePanel, "Show the players what they know"),
        Tab("Handouts", Handouts, "The pictures that players have"),
        Tab("Export", ExportPanel, "Save maps, the gazetteer and the frames"),
    ),
}
GROUP_OF = {tool.name: group for group, tools in GROUPS.items() for tool in tools}
TOOLS = {tool.name: tool for tools in (TABS, *GROUPS.values()) for tool in tools}
