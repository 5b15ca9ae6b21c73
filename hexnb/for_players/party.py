"""The party's members and supplies, as players have them."""

from collections.abc import Iterable

from hexnb.markup import without_links
from hexnb.players import known
from hexnb.rules import Fact, Member, events

SECRET = "secret"
"""A condition whose name starts with this is the GM's alone."""


def named_amounts(amounts: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    return tuple((without_links(name), amount) for name, amount in amounts)


def known_companion(m: Member) -> known.Companion:
    conditions = named_amounts(each for each in m.conditions if not each[0].startswith(SECRET))
    name, player = without_links(m.name), without_links(m.player)
    return known.Companion(name, m.kind, m.status, m.hp, m.max_hp, conditions, player)


def ledger_row(fact: Fact[events.SupplyChanged | events.SupplyLacked]) -> known.LedgerRow:
    if isinstance(e := fact.event, events.SupplyChanged):
        change, shortfall = e.change, 0
    else:
        change, shortfall = 0, e.shortfall
    told = without_links(e.resource), change, e.balance, without_links(e.reason), shortfall
    return known.LedgerRow(fact.day, fact.watch, *told, fact.session, fact.expedition)
