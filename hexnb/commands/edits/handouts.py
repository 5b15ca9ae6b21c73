"""Giving a feature, creature or person a picture. Showing it is play."""

from hexnb.commands.arguments import NameOrBlank, Words
from hexnb.errors import RuleError
from hexnb.rules.shown import find_pictured, handout_of
from hexnb.rules.turn import Turn
from hexnb.world import amend


def set_handout(turn: Turn, subject: Words, picture: NameOrBlank, kind: NameOrBlank = "") -> None:
    """`picture` names an image that the journal has been offered. A blank removes it."""
    sheet, record = find_pictured(turn.world, turn.state, subject, kind)
    if picture == record.picture:
        raise RuleError(f"{record.name} {'already has that' if picture else 'has no'} picture.")
    verb = "Change" if picture and record.picture else "Add" if picture else "Remove"
    turn.title = f"{verb} the picture of {record.name}"
    text = f"{record.name} has {'a new' if picture else 'no'} picture."
    if handout_of(turn.world, turn.state, sheet, record):
        text += f" Players keep the old one until you {'show this' if picture else 'take it back'}."
    turn.edit([amend(turn.world, sheet, record.key, {"picture": picture})], text)
