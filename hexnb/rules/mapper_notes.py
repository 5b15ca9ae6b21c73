"""The Mapper's notes that the GM types. Those written while astray follow their land."""

from hexnb.grid import Cell
from hexnb.rules.believed_hexes import belief_shown
from hexnb.rules.events import PinChanged
from hexnb.rules.state import Prep, State, StrayNote


def _place(state: State, note: StrayNote) -> Cell:
    return note.land if note.layer in state.corrected else note.cell


def _joined(pins: dict[Cell, str], state: State, strays: tuple[StrayNote, ...]) -> dict[Cell, str]:
    for note in strays:
        if note.layer not in state.corrected:
            pins[note.cell] = note.text
        elif note.added:
            pins[note.land] = "\n".join(filter(None, (pins.get(note.land), note.added)))
    return pins


def mapper_notes(prep: Prep, state: State) -> dict[Cell, str]:
    """Each note, at the hex where it is now shown."""
    return _joined(dict(prep.pins.items()), state, prep.stray_notes)


def note_change(prep: Prep, state: State, cell: Cell, text: str) -> PinChanged:
    """What makes `text` the whole note at a hex of the players' map."""
    here = [note for note in prep.stray_notes if _place(state, note) == cell]
    belief = belief_shown(prep.world, state)
    if not (text and belief) or (land := belief.land_at(cell)) == cell:
        return PinChanged(cell, text, tuple(here))
    # An earlier note here is about other land, and stays with that.
    replaced = tuple(n for n in here if n.land == land and n.layer not in state.corrected)
    others = tuple(note for note in here if note not in replaced)
    earlier = _joined({cell: prep.pins.get(cell) or ""}, state, others)[cell]
    added = text.removeprefix(earlier).lstrip(" \n,;.") if earlier else text
    return PinChanged(
        cell, text, replaced, StrayNote(cell, text, belief.layers[-1].id, land, added)
    )
