"""Changes tried on a scratch copy, which reach the real campaign only when they are applied."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

import pandas as pd

from hexnb.campaign import Campaign, Report
from hexnb.campaign.dials import Given
from hexnb.campaign.review import ChangeLine
from hexnb.errors import ConflictError, RuleError, WorldError
from hexnb.experiments.differences import change_lines
from hexnb.experiments.rerunning import Rerun, rerun
from hexnb.experiments.trips import SEED
from hexnb.formats import read_world, write_world
from hexnb.generate import sample_world
from hexnb.rules import ruleset_named
from hexnb.rules.commands.tuning import subjects
from hexnb.rules.commands.updating import last_import, needed
from hexnb.words import join
from hexnb.world import SHEETS, Change, World
from hexnb.world.comparing import LastImport, changes_between
from hexnb.world.merge import Side, as_changes, merge, title_of

Source: TypeAlias = Campaign | World | str | Path | None
Winner: TypeAlias = Literal["draft", "campaign"]

_SIDES: dict[Winner | None, Side | None] = {"draft": "file", "campaign": "console", None: None}


class ClashError(ConflictError):
    """The campaign has changed something that the draft changes too."""


def _new_on_the_world_of(game: Campaign, rules: str) -> Campaign:
    """It knows what came from a file and what from the GM, so a re-read file undoes no edit."""
    new = Campaign.create(None, game.world, rules, SEED)
    base = last_import(game.journal.first_world, game.journal)
    keys = ((sheet, key) for sheet in SHEETS for key in base.differing(game.world, sheet))
    if imported := [Change(sheet, key, base.rows(sheet, key)) for sheet, key in keys]:
        new.act("update_world", changes=[], imported=imported, told="")
    return new


def _sheet(name: str) -> Any:
    return property(
        lambda draft: getattr(draft.game, name),
        lambda draft, given: draft.tune(**{name: given}),
        doc=f"The {name} in force, as a copy. Assign a frame, or a dict of changes.",
    )


class Draft:
    """A campaign, a world, a path to either, or else the sample, with changes laid over it."""

    original: Campaign
    """A copy of the source as it was opened."""
    game: Campaign
    """The scratch copy, which takes the changes."""
    campaign: Campaign | None
    """The real one, if the source is a campaign."""

    def __init__(self, source: Source = None, *, rules: str | None = None) -> None:
        self.open(source, rules=rules)

    def open(self, source: Source = None, *, rules: str | None = None) -> None:
        """Start afresh. Under other rules than its own, a campaign lends only its world."""
        rules = rules and ruleset_named(rules).name
        if isinstance(source, str | Path):
            source = Campaign.open(source) if is_campaign(source) else read_world(source)
        source = sample_world() if source is None else source
        if isinstance(source, World):
            self._begin(None, Campaign.create(None, source, rules or "four-watch", SEED))
        elif not isinstance(source, Campaign):
            raise WorldError(f"Give a campaign, a world or a path, not {type(source).__name__}.")
        elif rules in {None, source.rules.name}:
            self._begin(source, source.copy())
        else:
            self._begin(source, _new_on_the_world_of(source, str(rules)))

    def _begin(self, campaign: Campaign | None, original: Campaign) -> None:
        game = original.copy()
        # The note keeps undo and redo from reaching the GM's own edits.
        game.note("A scratch copy begins here.")
        self.campaign, self.original, self.game = campaign, original, game
        self._floor = game.journal.entries("prep", last=1)
        self._opened()

    def _opened(self) -> None:
        """`game` is another campaign now."""

    def switch_rules(self, rules: str) -> None:
        """Try the same changes under another ruleset."""
        before, after = self.original.world, self.game.world
        real = self.campaign
        if real and ruleset_named(rules) is real.rules:
            original = real.copy()
        else:
            original = _new_on_the_world_of(self.original, rules)
        changes = as_changes(merge(LastImport(before), original.world, after, _mine).changes)
        self._begin(real, original)
        self.game.act("tune", changes=changes)

    # Reading and changing

    settings = _sheet("settings")
    terrains = _sheet("terrains")
    regions = _sheet("regions")

    def table(self, name: str, modifier: int = 0) -> pd.DataFrame:
        """A table as it stands in the draft, with each row's chance."""
        return self.game.chances(name, modifier)

    def set_table(self, name: str, frame: pd.DataFrame | None) -> Report:
        """Replace or add a table. None removes it, or brings back the stock one."""
        return self.tune(tables={name: frame})

    def tune(self, *, tables: Mapping[str, Any] | None = None, **sheets: Given) -> Report:
        """As `Campaign.tune`, on the scratch copy."""
        return self.game.tune(tables=tables, **sheets)

    @property
    def undoable(self) -> str | None:
        last = self.game.journal.entries("prep", last=1)
        return None if last == self._floor else last[0].title

    def undo(self) -> Report:
        if not self.undoable:
            raise RuleError("There is no change to undo.")
        return self.game.undo_edit()

    def redo(self) -> Report:
        return self.game.redo_edit()

    def discard(self) -> Report:
        """Take back every change, in one step that can itself be undone."""
        changes = changes_between(self.game.world, self.original.world, SHEETS)
        return self.game.act("tune", changes=changes)

    def bring(self, before: World, after: World) -> Report:
        """Make the changes that lie between two other worlds, all or none, as one step."""
        merged = merge(LastImport(before), self.game.world, after, _mine)
        if misfit := next((clash for clash in merged.clashes if clash.firm), None):
            title = title_of(misfit.sheet, misfit.key, misfit.file or misfit.console)
            raise WorldError(f"{title} doesn't fit this world, so no change was brought over.")
        return self.game.act("tune", changes=as_changes(merged.changes))

    def change_lines(self) -> list[ChangeLine]:
        return change_lines(self.original.world, self.game.world, self.game.state)

    @property
    def changes(self) -> pd.DataFrame:
        """How the draft differs from what was opened."""
        return pd.DataFrame(self.change_lines(), columns=ChangeLine._fields, dtype="str")

    # What to do with them

    def rerun(self, **options: Any) -> Rerun:
        """The campaign so far, as it would have gone with these changes. See `hexnb.rerun`."""
        if (real := self.campaign) and real.rules is not self.game.rules:
            raise RuleError(
                f"The campaign was played under {real.rules.name}, so its decisions can't be taken "
                f"under {self.game.rules.name}. Switch the rules back to re-run it."
            )
        return rerun(self.original, self.game, **options)

    def apply(self, prefer: Winner | None = None) -> Report:
        """Make the changes in the real campaign, as one edit, and go on from there.

        What has been played or edited there meanwhile is kept. If it has changed the same thing,
        nothing is done until `prefer` says whether the "draft" or the "campaign" stands.
        """
        if (real := self.campaign) is None:
            raise RuleError("This is a draft of a world, not of a campaign. Export it instead.")
        if prefer not in _SIDES:
            raise RuleError(f"“{prefer}” is not a side to prefer. Choose draft or campaign.")
        now = real.journal.now
        merged = merge(
            LastImport(self.original.world),
            now.prep.world,
            self.game.world,
            lambda _: _SIDES[prefer],
            partial(needed, now.prep.world, now.state),
        )
        if clashes := [clash for clash in merged.clashes if not clash.picked]:
            titles = dict.fromkeys(title_of(c.sheet, c.key, c.console or c.file) for c in clashes)
            raise ClashError(
                f"The campaign has changed since this draft began: {join(list(titles)[:8])}. "
                "Nothing was applied. Say whether to prefer the draft or the campaign."
            )
        changes = as_changes(merged.changes)
        if imported := self._imported(changes):
            # The campaign must know what came from its file, or the next save would clash.
            told = f"Changed {subjects(changes)}."
            report = real.act(
                "update_world", seen=now.revision, changes=changes, imported=imported, told=told
            )
        else:
            report = real.act("tune", seen=now.revision, changes=changes)
        Draft.open(self, real, rules=self.game.rules.name)
        return report

    def _imported(self, changes: list[Change]) -> list[Change]:
        """What a world file has said of these records since the draft began."""
        was, now = (
            last_import(game.journal.first_world, game.journal)
            for game in (self.original, self.game)
        )
        keys = ((change.sheet, change.key) for change in changes)
        return [Change(*key, now.rows(*key)) for key in keys if now.rows(*key) != was.rows(*key)]

    def export(self, path: str | Path, overwrite: bool = False) -> Path:
        """Write the whole changed world, as `hexnb.write_world` does."""
        return write_world(self.game.world, path, overwrite)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} “{self.game.world.config.name}”, {self.game.rules.name}>"


def is_campaign(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".hexnb"


def _mine(clash: str) -> Side:
    return "file"
