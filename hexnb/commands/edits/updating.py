"""Taking a re-read world into a campaign, and what that means for play."""

from collections.abc import Iterator, Mapping

from hexnb.commands.edits.keys_in_play import keys_in_play
from hexnb.rules.events import WorldImported
from hexnb.rules.record import EditHistory
from hexnb.rules.state import State
from hexnb.rules.turn import Turn
from hexnb.world import Change, World, rows_of
from hexnb.world.comparing import LastImport, Written
from hexnb.world.merge import Key, Need, title_of
from hexnb.world.raw import known_columns
from hexnb.world.roster_columns import column_word

_AT_THE_START = {
    "supplies": "change_supplies",
    **dict.fromkeys(("means", "encumbered"), "set_travel"),
    "start": "place",
}


def update_world(
    turn: Turn, changes: list[Change], imported: list[Change], told: str, origin: str = ""
) -> None:
    """Save a merge that `Campaign.update_world` has worked out."""
    turn.title = "World updated"
    turn.edit(changes)
    turn.emit(WorldImported(tuple(imported), origin), told)


def last_import(first: World, history: EditHistory, origin: str = "") -> LastImport:
    """A file as it was last read. One that began as an export starts from what was exported."""
    exported = history.exported(origin) if origin else None
    origin = "" if exported is None else origin
    imports = (f.event for f in history.facts(WorldImported) if f.event.origin == origin)
    later = (change for each in imports for change in each.changes)
    return LastImport(first, [*(exported or ()), *later], origin)


def in_play(state: State, history: EditHistory) -> set[Key]:
    """The records of which the party knows something, or would after an undo or a redo."""
    heard = state.rumors.keys()
    return {
        *(("features", id) for id in keys_in_play(history, "features")),
        *(("rumors", id) for id in heard),
    }


def needed(world: World, state: State, sheet: str, key: str) -> Need | None:
    """Why play would miss a record that the file no longer has."""
    if sheet == "hexes":
        cell = world.grid.parse(key)
        if cell in {state.cell, state.position.origin} or cell in state.chart.seen:
            return Need("Gone from the file, but the party has seen it. Hide it first.", firm=True)
    if sheet == "features" and (key in state.chart.known or key in state.clues):
        return Need(
            "Gone from the file, but the party knows of it. "
            f"If it was only renamed or moved, give its row the id {key}."
        )
    if sheet == "factions" and key in state.factions:
        return Need("Gone from the file, but it is on the move and would lose its progress.")
    return None


def only_at_the_start(world: World, sheet: str, key: str) -> bool:
    starting = key.partition(".")[0] in _AT_THE_START or world.ruleset.declares_supply(key)
    return sheet == "party" or (sheet == "settings" and starting)


def _only_fills_blanks(world: World, state: State, id: str, headers: set[str]) -> bool:
    """Where play has given a member no value in a roster column, the sheet's counts."""
    words = {column_word(world.ruleset, header) for header in headers}
    return headers.isdisjoint(known_columns("party")) and any(
        member.id == id and words.isdisjoint(dict(member.stats)) for member in state.members
    )


def not_applied(world: World, state: State, changes: Mapping[Key, Written]) -> Iterator[str]:
    """The changes that reach the world's sheets, but not the game in progress."""
    for (sheet, key), rows in changes.items():
        before = rows_of(world, sheet, key)
        title = title_of(sheet, key, rows or before)
        old, new = (before or ({},))[0], (rows or ({},))[0]
        changed = {column for column in old | new if old.get(column) != new.get(column)}
        if sheet == "party" and _only_fills_blanks(world, state, key, changed):
            continue
        if sheet == "party":
            yield f"{title}: the roster is play. Change it under Party, or with game.update_member."
        elif only_at_the_start(world, sheet, key):
            call = _AT_THE_START.get(key.partition(".")[0], "change_supplies")
            yield f"{title} counts only when a campaign begins. Use the console, or game.{call}."
        elif sheet == "rumors" and key in state.rumors:
            if changed & {"text", "truth", "hex"}:
                yield f"{title} stays in the party's log as it was heard."
        elif sheet == "rumors" and "heard" in changed and new.get("heard") == "yes":
            yield f"{title} is marked heard. Tell it under Rumors, or with game.hear_rumor."
        elif sheet == "factions" and rows and key in state.factions and "hex" in changed:
            yield f"{title} has already set out. Move it with game.set_faction."
