"""The party's members and supplies, as players have them."""

from hexnb.players import known
from hexnb.rules import Fact, Member, events

SECRET = "secret"
"""A condition whose name starts with this is the GM's alone."""


def known_companion(m: Member) -> known.Companion:
    conditions = tuple(each for each in m.conditions if not each[0].startswith(SECRET))
    return known.Companion(m.name, m.kind, m.status, m.hp, m.max_hp, conditions, m.player)


def ledger_row(fact: Fact[events.SupplyChanged | events.SupplyLacked]) -> known.LedgerRow:
    if isinstance(e := fact.event, events.SupplyChanged):
        change, shortfall = e.change, 0
    else:
        change, shortfall = 0, e.shortfall
    told = e.resource, change, e.balance, e.reason, shortfall
    return known.LedgerRow(fact.day, fact.watch, *told, fact.session, fact.expedition)
