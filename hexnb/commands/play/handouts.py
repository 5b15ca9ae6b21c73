"""Showing players the picture of a feature, creature or person, and taking it back."""

from hexnb.commands.arguments import Name, NameOrBlank, Text, Words
from hexnb.errors import RuleError
from hexnb.markup import without_links
from hexnb.pictures.handouts import players_copy
from hexnb.rules.events import HandoutHidden, HandoutShown
from hexnb.rules.shown import default_caption, find_pictured, handout_of, sheet_of_kind
from hexnb.rules.state import Handout
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world.images import digest_in, digest_of


def show_handout(
    turn: Turn,
    subject: Words,
    kind: NameOrBlank = "",
    caption: Text | None = None,
    picture: Name | None = None,
) -> None:
    """`picture` is the one that the GM was looking at."""
    world, state = turn.world, turn.state
    sheet, record = find_pictured(world, state, subject, kind)
    if not (image := world.image(record.picture)):
        raise RuleError(f"{record.name} has no picture. Add one first.")
    if picture not in {None, record.picture}:
        raise RuleError(f"The picture of {record.name} has just changed. Look at it first.")
    old, source = handout_of(world, state, sheet, record), digest_in(record.picture)
    if caption is None:
        caption = old.caption if old else default_caption(turn.prep, state, record)
    caption = " ".join(without_links(caption).split())
    if old and (old.source, old.caption) == (source, caption):
        raise RuleError(f"Players already have the picture of {record.name}.")
    copy = players_copy(image)
    world.images[digest_of(copy)] = copy
    key = old.key if old else record.key
    handout = Handout(sheet, key, source, digest_of(copy), caption, state.day)
    turn.title = f"Show the picture of {record.name}"
    captioned = f"as “{caption}”" if caption else "with no caption"
    turn.emit(HandoutShown(handout), f"Players see the picture of {record.name}, {captioned}.")


def hide_handout(turn: Turn, subject: Words, kind: NameOrBlank = "") -> None:
    shown = _shown(turn, subject, kind)
    turn.title = "Take back a picture"
    text = f"Players no longer have the picture{shown.caption and f' “{shown.caption}”'}."
    turn.emit(HandoutHidden(shown.sheet, shown.key), text)


def _shown(turn: Turn, subject: str, kind: str) -> Handout:
    """By its record, or once that has been removed, by its key or its caption."""
    try:
        sheet, record = find_pictured(turn.world, turn.state, subject, kind)
    except RuleError:
        alike = [h for h in turn.state.handouts if not kind or h.sheet == sheet_of_kind(kind)]
        named = [h for h in alike if fold(h.key) == fold(subject)]
        named = named or [h for h in alike if fold(h.caption) == fold(subject)]
        if len(named) != 1:
            raise
        return named[0]
    if not (shown := handout_of(turn.world, turn.state, sheet, record)):
        raise RuleError(f"Players have no picture of {record.name}.")
    return shown
