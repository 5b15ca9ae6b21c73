"""Replays a campaign's decisions in a changed world."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from hexnb.campaign import Campaign
from hexnb.campaign.procedures import procedure_from
from hexnb.campaign.tunable_rows import Given, changes_for
from hexnb.collector import collector_paused
from hexnb.commands.edits.tuning import checked
from hexnb.errors import RuleError, WorldError
from hexnb.experiments.decision_replay import DecisionReplayer
from hexnb.experiments.divergence import Divergence, divergence_between, results
from hexnb.experiments.procedures import ProcedureLike, fitted_under, same_procedure
from hexnb.experiments.replay import RerunJournal, decisions
from hexnb.frame_building import WHEN, frame_of
from hexnb.journal import Journal
from hexnb.progress import Progress, reporting
from hexnb.rules.events import WatchBegun
from hexnb.rules.knowledge import changes_in
from hexnb.rules.state import Ending
from hexnb.words import hint
from hexnb.world import Change, World, edit, rows_of
from hexnb.world.comparing import changes_between
from hexnb.world.merge import Key
from hexnb.world.procedure_sheets import for_update

_NEEDED_FIRST = (
    "tables",
    "terrains",
    "hexes",
    "regions",
    "rumors",
    "features",
    "calendar",
    "supplies",
    "choices",
    "actions",
    "settings",
    "rules",
)


class Rerun(Campaign):
    """A campaign made by `rerun`. It can be read, and played on, like any other."""

    parting: Divergence | None = None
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
    rules: ProcedureLike | None = None,
    seed: int | None = None,
    outcome: Ending = "avoided",
    path: str | Path | None = None,
    progress: Progress = None,
) -> Rerun:
    """Take a campaign's decisions again, with the same dice, in a new campaign.

    Changes are given as to `game.tune`, or as another world or campaign to be `like` in every
    sheet, map included. They hold from the first day to the last. `rules` is another procedure to
    play by. An encounter that the original didn't have ends as `outcome`. The new campaign is in
    memory unless given a `path`, and the original is never changed. `progress` is True for a bar,
    or a function of `(done, total)` decisions, which can raise to cancel.
    """
    if not isinstance(game, Campaign):
        raise RuleError(f"rerun takes a campaign, not {type(game).__name__}.")
    if not isinstance(like, Campaign | World | None):
        raise WorldError("Give changes by name, as in settings={…}, or as a world or campaign.")
    model = like.world if isinstance(like, Campaign) else like
    if rules is not None and rules != game.rules.name:
        model = fitted_under(model or game.world, procedure_from(rules))
    elif model and not same_procedure(model.procedure, game.world.procedure):
        model = for_update(model, game.world)
    return rerun_like(
        game,
        model or game.world,
        () if like is None else unplayed_edits(game),
        tables=tables,
        settings=settings,
        terrains=terrains,
        regions=regions,
        seed=seed,
        outcome=outcome,
        path=path,
        progress=progress,
    )


def unplayed_edits(game: Campaign) -> list[Key]:
    """The records edited since the last watch, which have had no bearing on play."""
    keys: list[Key] = []
    for entry in reversed(game.journal.entries()):
        if any(isinstance(fact.event, WatchBegun) for fact in entry.facts):
            break
        keys += ((change.sheet, change.key) for change in changes_in(entry.facts))
    return keys


@collector_paused()
def rerun_like(
    game: Campaign,
    model: World,
    early: Iterable[Key],
    *,
    seed: int | None = None,
    outcome: Ending = "avoided",
    path: str | Path | None = None,
    progress: Progress = None,
    **sheets: Any,
) -> Rerun:
    """`rerun`, under the procedure of `model`.

    The `early` records hold from the first day even if the campaign has them now.
    """
    if outcome not in (endings := get_args(Ending)):
        raise RuleError(f"No encounter ends as “{outcome}”.{hint(str(outcome), endings)}")
    with game.copy() as original:
        world, first_world = original.world, original.journal.first_world
        if model.grid != world.grid:
            raise WorldError("That world is on another grid, so its hex numbers mean other places.")
        if switched := not same_procedure(model.procedure, world.procedure):
            world = fitted_under(world, model.procedure)
            first_world = fitted_under(first_world, model.procedure)
        variant, _ = checked(world, changes_between(world, model))
        variant, _ = checked(variant, changes_for(variant, **sheets))
        # A value that is asked for holds from the start, even if the campaign ended with it.
        asked = [*changes_between(world, variant), *changes_for(first_world, **sheets)]
        pinned = dict.fromkeys([*((c.sheet, c.key) for c in asked), *early])
        changes = [Change(sheet, key, rows_of(variant, sheet, key)) for sheet, key in pinned]

        first, *rest = decisions(original.journal)
        saved = Journal.create(
            None,
            _from_the_start(first_world, variant, changes),
            game.seed if seed is None else seed,
            first.entry.params,
            first.entry.rolls,
        )
        journal = RerunJournal.continuing(saved)
        journal.pinned = pinned
        alike = not switched and results(journal.entries()) == results(first.entries)
        replayer = DecisionReplayer(journal, game.seed, outcome, in_step=alike)
        with reporting(progress, len(rest), "decision") as advance:
            replayer.take_all(rest, advance)
        replayer.settle(
            encounters=not original.open_encounter, questions=not original.state.questions
        )
        saved.record(journal.unsaved)
        if not original.shares_map:
            saved.share_map(False)
        again = Rerun(saved).copy(path) if path else Rerun(saved)
        played = (entry for decision in (first, *rest) for entry in decision.entries)
        again.parting = divergence_between(played, world.grid, journal.entries(), world.grid)
        again._departures = replayer.departures
        return again


def _from_the_start(first: World, variant: World, changes: Sequence[Change]) -> World:
    """The changes may need records that were added later. Those come early too, sheet by sheet."""
    for count in range(len(_NEEDED_FIRST) + 1):
        later = changes_between(first, variant, _NEEDED_FIRST[:count])
        added = [c for c in later if not rows_of(first, c.sheet, c.key)]
        with suppress(WorldError):
            return edit(first, [*added, *changes])[0]
    return variant
