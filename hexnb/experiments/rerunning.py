"""Replays a campaign's decisions under changed tables or settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from hexnb.campaign import Campaign
from hexnb.campaign.dials import Given, changes_for
from hexnb.errors import RuleError, WorldError
from hexnb.experiments.following import Follower
from hexnb.experiments.parting import Parting, parting, results
from hexnb.experiments.replay import Replay, decisions
from hexnb.frames.building import WHEN, frame_of
from hexnb.rules.commands.tuning import checked
from hexnb.rules.state import Ending
from hexnb.words import hint
from hexnb.world import Change, World, edit, replay, rows_of
from hexnb.world.comparing import changes_between

TUNED = ("tables", "terrains", "regions", "settings")


class Rerun(Campaign):
    """A campaign made by `rerun`. It can be read, and played on, like any other."""

    parting: Parting | None = None
    """Where it first differs from the original, or None if it never does."""
    _departures: Sequence[Sequence[object]] = ()

    @property
    def departures(self) -> pd.DataFrame:
        """Each decision that had to be `added`, `altered` or `skipped`, and why."""
        columns = dict.fromkeys(("hex", "kind", "decision", "why"), "str")
        return frame_of(self._departures, WHEN | columns)


def rerun(
    game: Campaign,
    like: Campaign | World | None = None,
    *,
    tables: Mapping[str, Any] | None = None,
    settings: Given | None = None,
    terrains: Given | None = None,
    regions: Given | None = None,
    seed: int | None = None,
    outcome: Ending = "avoided",
    path: str | Path | None = None,
) -> Rerun:
    """Take a campaign's decisions again, with the same dice, in a new campaign.

    Changes are given as to `game.tune`, or as another world or campaign to be `like`. They hold
    from the first day to the last. An encounter that the original didn't have ends as `outcome`.
    The new campaign is in memory unless given a `path`, and the original is never changed.
    """
    if not isinstance(game, Campaign):
        raise RuleError(f"rerun takes a campaign, not {type(game).__name__}.")
    if outcome not in (endings := get_args(Ending)):
        raise RuleError(f"No encounter ends as “{outcome}”.{hint(str(outcome), endings)}")
    if not isinstance(like, Campaign | World | None):
        raise WorldError("Give changes by name, as in settings={…}, or as a world or campaign.")
    with game.copy() as original:
        world = original.world
        model = like.world if isinstance(like, Campaign) else like or world
        variant, _ = checked(world, changes_between(world, model, TUNED))
        variant, _ = checked(variant, changes_for(variant, tables, settings, terrains, regions))
        # To ask for what the campaign ended with is still to have it from the start.
        asked = changes_for(original.journal.first_world, tables, settings, terrains, regions)
        pinned = {(c.sheet, c.key): None for c in [*changes_between(world, variant, TUNED), *asked]}
        changes = [Change(sheet, key, rows_of(variant, sheet, key)) for sheet, key in pinned]

        first, *rest = decisions(original.journal)
        journal = Replay.create(
            None,
            _from_the_start(original.journal.first_world, variant, changes),
            game.rules,
            game.seed if seed is None else seed,
            first.entry.params,
            first.entry.rolls,
        )
        journal.pinned = pinned
        alike = results(journal.entries()) == results(first.entries)
        follower = Follower(journal, game.seed, outcome, in_step=alike)
        for decision in rest:
            follower.follow(decision)
        if original.open_encounter is None:
            follower.settle()
        again = Rerun(journal)
        again = again.copy(path) if path else again
        again.parting, again._departures = parting(original, again), follower.departures
        return again


def _from_the_start(first: World, variant: World, changes: Sequence[Change]) -> World:
    try:
        return edit(first, changes)[0]
    except WorldError:
        # The changes lean on tables that were written later, so those come early too.
        later = [
            c for c in changes_between(first, variant, ("tables",)) if c.key not in first.own.tables
        ]
        return replay(first, [*later, *changes])
