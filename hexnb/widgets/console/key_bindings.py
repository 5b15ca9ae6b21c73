"""The keys of the buttons that are drawn again every watch, and of the console as a whole.

They are found by a selector, so that a watch sends nothing for them. Any other button names its own
key with a class, `hx-key-f`, or takes a number from a box of class `hx-numbered`.
"""

from string import ascii_lowercase
from typing import NamedTuple

from hexnb.world import World

_COMPASS = {
    "flat": {"NW": "q", "N": "w", "NE": "e", "SW": "a", "S": "s", "SE": "d"},
    "pointy": {"NW": "w", "NE": "e", "W": "a", "E": "d", "SW": "z", "SE": "x"},
}
_RESERVED = "ruft"
"""The roll box, undo, following a route, and a turn in a site."""


class Binding(NamedTuple):
    section: str
    key: str
    label: str
    selector: str = ""
    """What the key presses. With none, this is only a line on the card."""


_FIXED = (
    Binding("Play", "u", "Undo (also Ctrl+Z)", '.hx-status [data-do="undo"]'),
    Binding("Play", "shift+u", "Redo (also Ctrl+Y)", '.hx-status [data-do="redo"]'),
    Binding("Play", "shift+o", "Go to the pace and other choices", ".hx-controls select"),
    Binding("Play", "shift+d", "Real dice on or off", '.hx-controls [type="checkbox"]'),
    Binding("Play", "t", "Enter a site, or pass a turn"),
    Binding("Play", "shift+a", "Accept the Caller's proposal"),
    Binding("Play", "shift+c", "Decline it"),
    Binding("Routes", "f", "Go to the clicked hex, or go on"),
    Binding("Routes", "g", "Go on after this stop, or not"),
    Binding("Routes", "shift+g", "Go the other way offered"),
    Binding("Routes", "shift+v", "Make the clicked hex a waypoint"),
    Binding("Routes", "shift+x", "Drop the route"),
    Binding("Map", "← ↑ ↓ →", "Move the cursor"),
    Binding("Map", "enter", "Click the hex under the cursor"),
    Binding("Map", "+", "Zoom in", ".leaflet-control-zoom-in"),
    Binding("Map", "-", "Zoom out", ".leaflet-control-zoom-out"),
    Binding("Map", "home", "Find the party", ".hx-map-find"),
    Binding("Questions", "1 2 3", "An answer, an ending, a real die, or a tool's tab"),
    Binding("Questions", "enter", "The main answer"),
    Binding("Questions", "*", "Roll the rest of the real dice"),
    Binding("Questions", "escape", "Cancel, go back, or stop typing"),
    Binding("Encounters", "h", "Type a hit"),
    Binding("Encounters", "s", "Say what players saw"),
    Binding("Encounters", "l", "Record loot and XP"),
    Binding("Anywhere", "r", "Roll dice or a table", ".hx-roll-box input"),
    Binding("Anywhere", "/", "Search"),
    Binding("Anywhere", "tab", "Go through the open panel's boxes and links"),
    Binding("Anywhere", "PgUp PgDn", "Scroll the open panel"),
    Binding("Anywhere", "shift+f", "Full screen", ".hx-full-screen"),
    Binding("Anywhere", "?", "This card", ".hx-show-keys"),
)


def action_keys(titles: dict[str, str], taken: str) -> dict[str, str]:
    """A letter for each action: an initial if one is free, else one in its title, else any."""
    free = [letter for letter in ascii_lowercase if letter not in taken]
    keys: dict[str, str] = {}
    words = {name: title.lower().split() for name, title in titles.items()}
    for wanted in (
        {name: [word[0] for word in each[:1]] for name, each in words.items()},
        {name: [word[0] for word in each] for name, each in words.items()},
        {name: list("".join(each)) for name, each in words.items()},
        dict.fromkeys(words, free),
    ):
        for name, letters in wanted.items():
            if name not in keys and (key := next((x for x in letters if x in free), None)):
                keys[name] = key
                free.remove(key)
    return keys


def _on_pad(name: str) -> str:
    return f'.hx-pad [data-key="{name}"]'


def bindings(world: World) -> list[Binding]:
    compass = _COMPASS[world.grid.orientation]
    # An action that crosses a hex has no button but the compass.
    titles = {row.key: row.title for row in world.ruleset.actions if row.kind != "cross"}
    keys = action_keys(titles, _RESERVED + "".join(compass.values()))
    return [
        *(Binding("Compass", key, way, _on_pad(way)) for way, key in compass.items()),
        *(Binding("Actions", keys[n], titles[n], _on_pad(n)) for n in titles if n in keys),
        *_FIXED,
    ]
