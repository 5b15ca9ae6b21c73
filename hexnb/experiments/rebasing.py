"""Makes a draft's edits on a world that may have changed since they were written."""

from collections.abc import Iterable, Sequence
from functools import partial

from hexnb.campaign import Campaign
from hexnb.commands.edits.updating import in_play, needed
from hexnb.errors import WorldError
from hexnb.experiments.draft_history import Edit
from hexnb.world import Change, World, edit, rows_of
from hexnb.world.comparing import LastImport, changes_between
from hexnb.world.merge import Clash, Merge, Side, merge


def edits_between(before: World, after: World) -> list[Edit]:
    return [
        Edit(change.sheet, change.key, rows_of(before, change.sheet, change.key), change.rows)
        for change in changes_between(before, after)
    ]


def rebase(
    edits: Sequence[Edit], onto: Campaign, side: Side | None, world: World | None = None
) -> Merge:
    """Merge as an update does, with the edits as the file. `side` settles the clashes.

    An edit that no longer fits the world is left out, as a firm clash. `world` is the campaign's
    world under another procedure.
    """
    world, state = world or onto.world, onto.state
    edits = [e for e in edits if e.now != rows_of(world, e.sheet, e.key)]
    changed, misfits = _fitted(world, edits)
    edits = [e for e in edits if e.target not in misfits]
    outdated = {e.target: e for e in edits if e.was != rows_of(world, e.sheet, e.key)}
    merged = merge(
        LastImport(world, [Change(e.sheet, e.key, e.was) for e in outdated.values()]),
        world,
        changed,
        lambda _: side,
        partial(needed, world, state),
        # A draft knows its records' ids, so none that it removes is to be matched by a guess.
        in_play(state, onto.journal) | {(e.sheet, e.key) for e in edits if not e.now},
    )
    for e in edits:
        # An update takes a file's silence on these for no change. A draft means it.
        if e.sheet in {"settings", "party"} and e.target not in outdated:
            merged.changes[e.sheet, e.key] = e.now
    picked = side if side == "console" else None
    merged.clashes += (clash._replace(picked=picked) for clash in misfits.values())
    return merged


def _changes(edits: Iterable[Edit]) -> list[Change]:
    return [Change(e.sheet, e.key, e.now) for e in edits]


def _fitted(world: World, edits: Sequence[Edit]) -> tuple[World, dict[object, Clash]]:
    """The world with every edit that leaves it sound, and a clash for each of the others."""
    try:
        return edit(world, _changes(edits))[0], {}
    except WorldError:
        misfits: dict[object, Clash] = {}
    while True:  # One edit may need another that comes after it.
        for e in edits:
            try:
                world = edit(world, _changes([e]))[0]
                misfits.pop(e.target, None)
            except WorldError as error:
                why = f"It doesn't fit. {error.problems[0].message if error.problems else error}"
                held = rows_of(world, e.sheet, e.key)
                misfits[e.target] = Clash(e.sheet, e.key, "", e.was, held, e.now, why, firm=True)
        if len(misfits) in {0, len(edits)}:
            return world, misfits
        edits = [e for e in edits if e.target in misfits]
