"""Reads loot as a GM types it, and records loot and XP in the ledger."""

import re
from collections.abc import Iterable, Sequence

from hexnb.dice import Dice, Table, plurals, tell
from hexnb.dice.wording import opening_number
from hexnb.errors import RuleError
from hexnb.markup import without_links
from hexnb.rules.encounter_wording import in_singular
from hexnb.rules.engine import Scope
from hexnb.rules.events import ExpeditionStarted, LootChanged, XpAwarded
from hexnb.rules.members import xp_of
from hexnb.rules.record import History
from hexnb.rules.state import Encounter, Member, State, XpShare
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint, join
from hexnb.world import World
from hexnb.world.settings import MAX_AMOUNT

XP = "XP"
LootItem = tuple[int, str]

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_COUNTED = re.compile(rf"([-−+]?) ?({_NUMBER})(?![0-9]|-\w|(?:st|nd|rd|th)\b)(?: ?[x×] )? ?(.*)")
_COUNTED_AFTER = re.compile(rf"(.+?) [x×] ?({_NUMBER})")
_BREAK = re.compile(
    r"(?:[;\n]|,(?![0-9]{3}\b)|,? and (?=[0-9[]|an? ))(?![^(]*\))(?: and )?", re.IGNORECASE
)


def pieces_of(text: str) -> list[str]:
    """A list's items. A comma inside a description, as in `a tin crown, bent`, parts nothing."""
    pieces: list[str] = []
    for line in re.split(r"[;\n](?![^(]*\))", text):
        described = False
        for piece in filter(None, (each.strip(" .") for each in _BREAK.split(line))):
            counted = opening_number(piece) is not None or piece[0].isdigit() or piece[0] == "["
            if described and not counted:
                pieces[-1] += f", {piece}"
            else:
                pieces.append(piece)
                described = counted and len(piece.split()) > 2
    return pieces


def items_in(text: str) -> list[LootItem]:
    """Each item with its quantity: `120 gp, a silver comb`."""
    return [_item(" ".join(piece.split())) for piece in pieces_of(without_links(text))]


def _item(piece: str) -> LootItem:
    if re.match(r"[-−+]? ?[0-9]+[.,][0-9]{1,2}(?![0-9])", piece):
        raise RuleError(f"Loot is counted in whole numbers, so write “{piece}” in smaller coins.")
    if found := _COUNTED.fullmatch(piece):
        sign, digits, name = found.groups()
    elif found := _COUNTED_AFTER.fullmatch(piece):
        sign, (name, digits) = "", found.groups()
    else:
        first, _, rest = piece.partition(" ")
        spelled = opening_number(first) if first.isalpha() and first.lower() != "the" else None
        return (spelled, rest) if spelled and rest else (1, piece)
    if not name:
        raise RuleError(f"Say what there is {piece} of, as in “{piece} gp”.")
    if len(digits) > 20 or (number := int(digits.replace(",", ""))) > MAX_AMOUNT:
        raise RuleError(f"“{piece[:60]}” is too many. The limit is {MAX_AMOUNT:,}.")
    return -number if sign in {"-", "−"} else number, name


def item_key(name: str) -> str:
    """`Garnet` and `garnets` are one item."""
    return fold(plurals.singular(name))


def added_up(items: Iterable[LootItem]) -> list[LootItem]:
    totals: dict[str, LootItem] = {}
    for number, name in items:
        so_far, first = totals.get(item_key(name), (0, name))
        totals[item_key(name)] = so_far + number, first
    return [item for item in totals.values() if item[0]]


def rolled(world: World, state: State, dice: Dice, text: str) -> str:
    """With its dice and `[tables]` rolled. A table's bare name is rolled too."""
    text = f"[{text}]" if world.written_table(text) else text
    find = Scope.of(world, state).table
    told = tell(dice, "loot", Table.of_text(text), find)
    return in_singular(world, told.text, told.with_dice)[0]


def record_items(
    turn: Turn, items: Iterable[LootItem], reason: str = "", met: Encounter | None = None
) -> None:
    for change, typed in added_up(items):
        if fold(typed) == fold(XP):
            record_xp(turn, change, earners(turn.state, turn.history), reason, met)
            continue
        held = turn.state.loot
        name = next((each for each in held if item_key(each) == item_key(typed)), typed)
        if (balance := held.get(name, 0) + change) < 0:
            if name not in held:
                raise RuleError(f"The party's loot has no “{name}”.{hint(name, held)}")
            raise RuleError(f"The party's loot has only {held[name]:,} of “{name}”.")
        event = LootChanged(name, change, balance, reason, *_source(met))
        total = "" if balance == change else f" The party has {balance:,}."
        turn.emit(event, f"{'Gained' if change > 0 else 'Spent'} {abs(change):,} {typed}.{total}")


def _source(met: Encounter | None) -> tuple[int | None, str]:
    return (met.id, without_links(met.text)) if met else (None, "")


def earners(state: State, history: History) -> list[Member]:
    """The PCs who are out, or with no one out, those who went on the last expedition."""
    pcs = [member for member in state.members if member.kind == "pc" and member.status != "dead"]
    if state.out:
        return [member for member in pcs if member.status == "out"]
    went = [name for f in history.facts(ExpeditionStarted, last=1) for name in f.event.members]
    return [member for member in pcs if member.name in went]


def record_xp(
    turn: Turn,
    amount: int,
    members: Sequence[Member],
    reason: str = "",
    met: Encounter | None = None,
) -> None:
    """It is shared equally, rounding down."""
    if (balance := turn.state.xp + amount) < 0:
        raise RuleError(f"The party has been awarded only {turn.state.xp:,} XP.")
    each = int(amount / len(members)) if members else 0
    shares = tuple(
        XpShare(m.id, m.name, each, max(xp_of(turn.rules, m) + each, 0)) for m in members
    )
    who = join(member.name for member in members)
    split = f": {abs(each):,} each for {who}" if members[1:] else who and f" for {who}"
    text = f"{'Awarded' if amount > 0 else 'Took back'} {abs(amount):,} XP{split}."
    turn.emit(XpAwarded(XP, amount, balance, reason, *_source(met), shares), text)
