"""The frame of loot and XP."""

import pandas as pd

from hexnb.frame_building import OUTING, WHEN, frame_of
from hexnb.rules import History
from hexnb.rules.events import LootChanged, XpAwarded


def loot(history: History) -> pd.DataFrame:
    """A row for each item gained or spent, and for each award, whose item is `XP`."""
    rows = (
        (
            *(fact.day, fact.watch, e.item, e.change, e.balance, e.reason or e.source),
            *(", ".join(share.name for share in shares), shares[0].amount if shares else None),
            *(e.encounter, fact.session, fact.expedition),
        )
        for fact in history.facts(LootChanged, XpAwarded)
        for e in [fact.event]
        for shares in [e.shares if isinstance(e, XpAwarded) else ()]
    )
    columns = {"item": "str", "change": "int64", "balance": "int64", "reason": "str"}
    columns |= {"members": "str", "each": "Int64", "encounter": "Int64"}
    return frame_of(rows, WHEN | columns | OUTING)
