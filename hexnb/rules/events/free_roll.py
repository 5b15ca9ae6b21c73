"""A roll that the GM asked for, outside the rules."""

from typing import Any

from hexnb.rules.events.base import Event, Rolled


class FreeRoll(Event):
    """What `game.roll` gives. It belongs to neither play nor prep, and changes nothing."""

    what: str
    """The dice, or the table's name."""
    total: int
    """What the dice came to. For a table, the number that picked its entry."""
    text: str
    """The total with each die's face, or the table's entry."""
    notes: tuple[str, ...]
    """The GM's notes on the entries that came up, and any effects, which were not carried out."""
    rolls: tuple[Rolled, ...]

    def __str__(self) -> str:
        return "\n".join((f"{self.what}: {self.text}", *self.notes))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
