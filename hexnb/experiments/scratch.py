"""A draft's scratch campaign, which is made anew whenever its source or procedure changes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache

from hexnb.campaign import Campaign
from hexnb.commands.edits.updating import last_import
from hexnb.errors import WorldError
from hexnb.experiments.draft_history import Edit
from hexnb.experiments.procedures import fitted_under, same_procedure
from hexnb.experiments.rebasing import rebase
from hexnb.experiments.trip_start import SEED
from hexnb.rules.events import WorldEdited, WorldImported
from hexnb.world import SHEETS, Change, Procedure, World, replay, rows_of
from hexnb.world.comparing import LastImport, changes_between
from hexnb.world.merge import Clash, Key, as_changes, title_of
from hexnb.world.procedure import PROCEDURE_SHEETS


def imported(game: Campaign, origin: str) -> LastImport:
    return last_import(game.journal.first_world, game.journal, origin)


class Scratch:
    def __init__(
        self,
        source: Campaign | World,
        procedure: Procedure,
        exports: Mapping[str, Sequence[Change]],
        origins: Collection[str],
    ) -> None:
        """`exports` are the draft's own. `origins` names any others whose files it may merge."""
        if isinstance(source, World):
            source = Campaign.create(None, source, seed=SEED)
        else:
            source = source.copy()
        self.source = source
        """The source at one moment, under its own rules."""
        self.revision = source.revision
        same_rules = same_procedure(source.world.procedure, procedure)
        self.original = source if same_rules else _under_other_rules(source, procedure)
        left_out = changes_between(source.world, self.original.world, PROCEDURE_SHEETS)
        self.set_aside = [title_of(change.sheet, change.key, ()) for change in left_out]
        """The source's house rules that don't fit another procedure."""
        for origin in {*exports, *(() if same_rules else origins)}:
            if (changes := exports.get(origin, source.journal.exported(origin))) is not None:
                with suppress(WorldError):
                    world = replay(source.journal.first_world, changes)
                    self.original.journal.remember_export(origin, world)
        self.game = self.original.copy()
        self._last_import = cache(lambda origin: imported(self.original, origin))
        self._campaign_edits = cache(self._read_campaign_edits)
        self._newest_import = self.game.journal.facts(WorldImported, last=1)
        self._recorded = self.game.world
        self._rekeyed: set[Key] = set()
        self.clashes: list[Clash] = []

    def _read_campaign_edits(self) -> list[dict[Key, object]]:
        facts = self.source.journal.facts(WorldEdited)
        return [{(c.sheet, c.key): c.rows for c in fact.event.changes} for fact in facts]

    def is_applied(self, edit: Edit) -> bool:
        """Whether it has been applied to the campaign, and not undone there."""
        if edit.origin is not None:
            return self._last_import(edit.origin).rows(edit.sheet, edit.key) == edit.now
        if edit.applied is None:
            return False
        there = self._campaign_edits()[edit.applied : edit.applied + 1]
        return any(rows.get((edit.sheet, edit.key)) == edit.now for rows in there)

    def pending(self, edits: Iterable[Edit]) -> list[Edit]:
        """The edits to the world that are still the draft's to make."""
        return [edit for edit in edits if edit.origin is None and not self.is_applied(edit)]

    def show(self, edits: Sequence[Edit], *, imports: bool = False) -> None:
        """Give `game` these edits and no others. Imports can only be given to a new scratch."""
        pending = self.pending(edits)
        merged = rebase(pending, self.source, "file", self.original.world)
        world = replay(self.original.world, as_changes(merged.changes))
        read, edited = defaultdict(list), {(e.sheet, e.key) for e in pending}
        for e in edits if imports else ():
            key = e.sheet, e.key
            # A record that the draft doesn't change follows the campaign's later imports.
            if e.origin is not None and (
                key in edited or self._last_import(e.origin).rows(*key) == e.was
            ):
                read[e.origin].append(Change(e.sheet, e.key, e.now))
        self.game.act("tune", changes=changes_between(self.game.world, world), imported=read)
        self.clashes, self._recorded = merged.clashes, self.game.world
        self._newest_import = self.game.journal.facts(WorldImported, last=1)
        keys = edited ^ merged.changes.keys()
        self._rekeyed = keys - {(clash.sheet, clash.key) for clash in self.clashes}

    def new_edits(self) -> list[Edit]:
        """What has been done to `game` since it was last shown or asked."""
        before, world, base = self._recorded, self.game.world, self.original.world
        keys = dict.fromkeys((c.sheet, c.key) for c in changes_between(before, world))
        if keys:
            # The merge may have given a record another id, under which it is edited from now on.
            keys |= dict.fromkeys(sorted(self._rekeyed))
            self._rekeyed = set()
        self._recorded = world
        # An edit keeps its old base while it clashes, so that applying it still asks.
        bases = {(c.sheet, c.key): c.was for c in self.clashes if c.was != c.console}
        edits = []
        for key in keys:
            was, now = rows_of(base, *key), rows_of(world, *key)
            edits.append(Edit(*key, was if was == now else bases.get(key, was), now))
        cancelled = {(e.sheet, e.key) for e in edits if e.was == e.now}
        self.clashes = [
            c for c in self.clashes if (c.sheet, c.key) not in (keys if c.firm else cancelled)
        ]
        return edits + self._new_imports()

    def _new_imports(self) -> list[Edit]:
        seen = self._newest_import
        self._newest_import = self.game.journal.facts(WorldImported, last=1)
        events = (fact.event for fact in self._newest_import if fact not in seen)
        return [
            Edit(c.sheet, c.key, self._last_import(origin).rows(c.sheet, c.key), c.rows, origin)
            for origin, changes in ((event.origin, event.changes) for event in events)
            for c in changes
        ]


def _under_other_rules(game: Campaign, procedure: Procedure) -> Campaign:
    """A new campaign on the same world, which knows what came from a file and what from the GM."""
    world = fitted_under(game.world, procedure)
    new, base = Campaign.create(None, world, seed=SEED), imported(game, "")
    keys = ((sheet, key) for sheet in SHEETS for key in base.differing(game.world, sheet))
    read = defaultdict(list, {"": [Change(*key, base.rows(*key)) for key in keys]})
    for fact in game.journal.facts(WorldImported):
        if fact.event.origin:
            read[fact.event.origin] += fact.event.changes
    new.act("tune", changes=[], imported=read)
    return new
