"""What a step does to supplies, in a form that applies to many stocks at once.

Amounts stay out of a trip's nodes, which would otherwise be too many. A step is run with plenty of
everything, and its gains and costs are then applied to arrays of stocks.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hexnb.analysis.relevance import TripRulebook
from hexnb.analysis.top_ups import TOP_UP
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.supply_use import take


class SupplyChange(NamedTuple):
    """One kind of change, without its amount."""

    supply: str
    sources: tuple[str, ...] | None = None
    """Where a cost is taken from, in order. None for a gain."""
    short: bool | None = None
    """Where a rule reads the lack: whether this outcome is for stocks that fall short, or not."""
    refill: bool = False
    """Whether any amount tops the supply up to its level, as a haven does."""
    up_to: int = 0
    """The level that any amount tops the supply up to, where a rule does that."""
    dice: str = ""
    """For a gain that has yet to be rolled. See `dice_gains`."""

    @property
    def touches(self) -> set[str]:
        return {self.supply, *(self.sources or ())}

    def apply(self, stocks: dict[str, Any], amount: Any, levels: Mapping[str, int] = {}) -> Any:
        """Change `stocks`, which holds numbers or arrays. Returns the shortfall."""
        if self.refill or self.up_to:
            had, level = stocks[self.supply], self.up_to or levels.get(self.supply, 0)
            stocks[self.supply] = np.where(amount > 0, np.maximum(had, level), had)
            return 0
        if self.sources is None:
            stocks[self.supply] = stocks[self.supply] + amount
            return 0
        for source in self.sources:
            stocks[source], amount = take(stocks[source], amount)
        return amount


Changes: TypeAlias = tuple[tuple[SupplyChange, int], ...]


def changes_in(
    happenings: Iterable[h.Happening], book: TripRulebook
) -> Iterator[tuple[SupplyChange, int]]:
    for each in happenings:
        if isinstance(each, h.Gained) and each.reason == TOP_UP:
            yield SupplyChange(each.supply, up_to=each.amount), 1
        elif isinstance(each, h.UnrolledGain):
            yield SupplyChange(each.supply, dice=each.dice), 1
        elif isinstance(each, h.Gained) and each.amount:
            yield SupplyChange(each.supply), each.amount
        elif isinstance(each, h.Spent) and each.supply in book.held_supplies:
            # The engine knew the real amounts, so the stocks only follow what it did.
            used = zip(each.sources, each.used, strict=True)
            yield from (
                (SupplyChange(source, (source,)), amount) for source, amount in used if amount
            )
            if each.short:
                yield SupplyChange(each.supply, ()), each.short
        elif isinstance(each, h.Spent):
            supposed = each.sources and each.supply in book.supposed
            yield (
                SupplyChange(each.supply, each.sources, bool(each.short) if supposed else None),
                each.amount,
            )


def linked(supplies: Iterable[str], changes: Sequence[SupplyChange]) -> set[str]:
    """These supplies, and all that share a cost with them."""
    found = set(supplies)
    for change in [*changes] * len(changes):
        found |= change.touches if found & change.touches else set()
    return found


def pooled(stocks: Mapping[str, int], changes: Sequence[SupplyChange], food: str) -> dict[str, int]:
    """Supplies that are only ever spent together, as wood and torches are, as one stock.

    They run short just as often, with far fewer stocks to tell apart.
    """
    found = dict(stocks)
    for first, *others in {c.sources for c in changes if c.sources and food not in c.sources}:
        touching = (c for c in changes if c.touches & {first, *others})
        if all(c.sources in {None, (first, *others)} and not c.refill for c in touching):
            found[first] = found.get(first, 0) + sum(found.pop(name, 0) for name in others)
    return found


def in_columns(columns: list[SupplyChange], changes: Changes) -> dict[int, int]:
    """The amount for each column, such that applying the columns in order makes these changes.

    A column is added where none will do.
    """
    amounts: dict[int, int] = {}
    for change, amount in changes:
        after = max((n for n in amounts if columns[n].touches & change.touches), default=0)
        after += change.short is not None and after in amounts
        if change not in columns[after:]:
            columns.append(change)
        column = columns.index(change, after)
        amounts[column] = amounts.get(column, 0) + amount
    return amounts
