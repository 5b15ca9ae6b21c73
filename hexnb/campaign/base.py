"""What every part of a `Campaign` stands on: its journal, and one way to act."""

from collections.abc import Collection, Mapping
from numbers import Integral
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like, is_string_dtype

from hexnb.campaign.dispatch import perform_any
from hexnb.campaign.report import Report
from hexnb.commands import roll_names
from hexnb.dice import Rolls
from hexnb.errors import RuleError
from hexnb.journal import Journal
from hexnb.rules import State
from hexnb.world import Ruleset, World
from hexnb.world.fields import as_text


def _plain(value: Any) -> Any:
    """A Series by name, such as `game.party.hp`, serves as a dict."""
    by_name = isinstance(value, pd.Series) and is_string_dtype(value.index)
    return value.to_dict() if by_name else value


def as_texts(details: Mapping[str, object]) -> dict[str, str]:
    """Columns as a sheet writes them."""
    return {column: as_text(value) for column, value in details.items()}


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """For a call that only reads. A command's arguments are checked when it is performed."""
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise RuleError(
            f"`{name}` must be a whole number from {least:,} to {most:,}, not {repr(value)[:60]}."
        )
    return int(value)


class Base:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    @property
    def rules(self) -> Ruleset:
        """The rules in force, with their `name` and `watches`."""
        return self.world.ruleset

    @property
    def world(self) -> World:
        """The world as it stands, edits included."""
        return self.journal.now.prep.world

    @property
    def state(self) -> State:
        return self.journal.now.state

    def act(
        self,
        action: str,
        /,
        *,
        rolls: Rolls | None = None,
        ask: bool | Collection[str] = False,
        seen: int | None = None,
        reveal: bool = True,
        **params: Any,
    ) -> Report:
        """Do any action by name. It is saved before this returns; if refused, nothing changes.

        `rolls` gives real dice by name. With `ask`, a roll that isn't given raises `RollNeeded`
        instead of being rolled: any roll for True, or only those named. `seen` is the `revision`
        on which the action was decided, and defaults to the last one read. With `reveal=False`, an
        edit that would show players something new raises `WouldRevealError` instead.
        """
        asking = list(ask) if is_list_like(ask) else [ask] if isinstance(ask, str) else []  # type: ignore[arg-type]
        asking = asking or list(roll_names(self.journal.rules) if ask is True else ())
        params = {name: _plain(value) for name, value in params.items()}
        return Report.of(
            self.journal.commit(
                action, params, _plain(rolls), asking, seen, reveal is True, perform_any
            )
        )

    def _act(self, action: str, rolls: Rolls | None = None, /, **params: Any) -> Report:
        """`act` without the parameters that are None, so that only the command has defaults."""
        return self.act(action, rolls=rolls, **{k: v for k, v in params.items() if v is not None})
