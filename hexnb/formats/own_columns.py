"""Lists the columns that hexnb doesn't know and that no rule reads."""

import re

from hexnb.formats.gathered import GatheredWorld
from hexnb.formulas import as_word
from hexnb.world import World
from hexnb.world.own_columns import formula_text

_PREFIXES = {"terrains": ("", "terrain."), **dict.fromkeys(("hexes", "key", "regions"), ("here.",))}


def note_own_columns(gathered: GatheredWorld, world: World) -> None:
    words = _words_in_formulas(world) if gathered.own_columns else set()
    for source, sheet, headers in gathered.own_columns:
        if sheet in {"creatures", "people", "party"}:
            continue  # These take any columns.
        unread = (
            f"“{header}”"
            for header in headers
            if not any(prefix + as_word(header) in words for prefix in _PREFIXES.get(sheet, ()))
        )
        gathered.note_all(source, "Kept for the GM, with no effect on play: ….", unread)


def _words_in_formulas(world: World) -> set[str]:
    return set(re.findall(r"[\w.]+", formula_text(world.ruleset)))
