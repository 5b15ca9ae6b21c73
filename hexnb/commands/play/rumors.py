"""A rumor's truth is the GM's secret, and its status is the party's belief."""

from typing import Annotated

from hexnb.commands.arguments import Text, Where, Words
from hexnb.dice import Ask, parse_dice
from hexnb.dice.notation import MAX_TOTALS
from hexnb.errors import RuleError
from hexnb.rules import discovery, straying
from hexnb.rules.believed_hexes import belief_shown
from hexnb.rules.events import RumorHeard, RumorMarked, RumorPinned
from hexnb.rules.state import HeardRumor, RumorStatus, State, heard_rumors
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Rumor
from hexnb.world.fields import Folded
from hexnb.world.records import truth_word


def _find(state: State, name: str) -> HeardRumor:
    """By id, by its text, or by words that only it has."""
    if name in state.rumors:
        return state.rumors[name]
    holding = [rumor for rumor in heard_rumors(state) if fold(name) in fold(rumor.text)]
    found = [rumor for rumor in holding if fold(rumor.text) == fold(name)] or holding
    if not found:
        raise RuleError(f"The party has heard no rumor “{name}”.")
    if len(found) > 1:
        raise RuleError(f"{len(found)} rumors say “{name}”. Give more of its words, or its id.")
    return found[0]


def hear(turn: Turn, rumor: Rumor, source: str = "", *, pin: bool = False) -> None:
    state = turn.state
    if rumor.id in state.rumors:
        raise RuleError(f"The party has already heard “{rumor.wording}”.")
    if pin and not rumor.hex:
        raise RuleError("A rumor needs a hex to be pinned on.")
    belief = belief_shown(turn.world, state)
    pinned = rumor.hex if pin else None
    heard = HeardRumor(
        id=rumor.id,
        order=len(state.rumors),
        text=rumor.wording,
        source=source,
        heard=state.day,
        truth=rumor.truth,
        cell=rumor.hex,
        pin=belief.number_of(pinned) if belief and pinned else pinned,
    )
    turn.emit(RumorHeard(heard), f"Rumor{source and f', from {source}'}: “{heard.text}”")
    if pinned:
        straying.pin_rumor(turn, rumor.id, pinned)
    discovery.tell_clues(turn, rumor.id)


def hear_rumor(
    turn: Turn,
    text: Words,
    truth: bool | Text | None = None,
    hex: Where | None = None,
    source: Text = "",
    pin: bool = False,
) -> None:
    """One of the world's rumors, by id or text, or else a new one."""
    written = turn.world.own.rumors
    rumor = written.get(text) or next(iter(written.named(text)), None)
    if rumor is None:
        rumor = Rumor(wording=text)
        rumor = rumor.model_copy(update={"id": rumor.derive_id(turn.world.grid)})
    if truth is not None:
        rumor = rumor.model_copy(update={"truth": truth_word(truth)})
    if hex is not None:
        rumor = rumor.model_copy(update={"hex": turn.world.cell(hex)})
    turn.title = "Rumor"
    hear(turn, rumor, source, pin=pin)


def deal_rumor(turn: Turn, source: Text = "") -> None:
    unheard = [rumor for rumor in turn.world.own.rumors if rumor.id not in turn.state.rumors]
    if not unheard:
        raise RuleError("The party has heard every rumor in the world. Add a new one.")
    turn.title = "Rumor"
    ask = Ask("rumor", parse_dice(f"d{min(len(unheard), MAX_TOTALS)}"), "among those unheard")
    hear(turn, unheard[turn.dice.roll(ask, int) - 1], source)


def mark_rumor(turn: Turn, rumor: Words, status: Annotated[RumorStatus, Folded]) -> None:
    found = _find(turn.state, rumor)
    turn.title = f"Rumor {status}"
    settled = None if status == "pending" else turn.state.day
    turn.emit(RumorMarked(found.id, status, settled), f"Marked {status}: “{found.text}”")


def pin_rumor(turn: Turn, rumor: Words, hex: Where | None) -> None:
    found = _find(turn.state, rumor)
    cell = None if hex is None else turn.world.locate(hex)
    turn.title = "Rumor pinned" if cell else "Rumor unpinned"
    where = f"Pinned on {turn.label(cell)}" if cell else "Unpinned"
    turn.emit(RumorPinned(found.id, cell), f"{where}: “{found.text}”", cell)
    belief = belief_shown(turn.world, turn.state)
    straying.pin_rumor(turn, found.id, belief.land_at(cell) if belief and cell else None)
