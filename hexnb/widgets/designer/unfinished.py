"""Keeps a faulty sheet in the grid up to date when the sheet in force changes under it."""

from collections.abc import Callable, Sequence

from hexnb.experiments.draft_history import SheetText, UnfinishedEdit
from hexnb.world.comparing import Row


def _pairs(old: Sequence[Row], new: Sequence[Row], name: Callable[[Row], object]) -> dict[int, int]:
    """The place in `new` of each row of `old`: by its name, or else the same place."""
    pairs: dict[int, int] = {}
    free: dict[object, list[int]] = {}
    for place, row in enumerate(new):
        free.setdefault(name(row), []).append(place)
    for place, row in enumerate(old):
        if places := free.get(name(row)):
            pairs[place] = places.pop(0)
    unpaired = {place for places in free.values() for place in places}
    return {place: place for place in unpaired if place < len(old)} | pairs


def updated(edit: UnfinishedEdit, in_force: SheetText, name: Callable[[Row], object]) -> SheetText:
    """What was typed, with every other cell as it is now."""
    typed, base = edit
    if base == in_force:
        return typed
    in_base = {new: old for old, new in _pairs(base.rows, typed.rows, name).items()}
    now = _pairs(base.rows, in_force.rows, name)
    rows = []
    for place, row in enumerate(typed.rows):
        if (old := in_base.get(place)) is None:
            rows.append(row)
            continue
        was = base.rows[old]
        mine = {c: row.get(c, "") for c in was | row if row.get(c, "") != was.get(c, "")}
        if old in now:
            rows.append(in_force.rows[now[old]] | mine)
        elif mine:
            rows.append(row)
    paired = set(now.values())
    rows += (row for place, row in enumerate(in_force.rows) if place not in paired)
    return SheetText(rows, in_force.dice if typed.dice == base.dice else typed.dice)
