"""Taking in a world that was changed outside the console."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias, get_args

from hexnb.campaign.base import Base
from hexnb.campaign.review import Review
from hexnb.commands.edits.updating import in_play, last_import, needed
from hexnb.errors import RuleError, WorldError
from hexnb.progress import begin, showing_progress
from hexnb.rules.knowledge import edit_shown
from hexnb.words import hint
from hexnb.world import UNPAINTED, World, replay
from hexnb.world.edits import check_fixed_settings
from hexnb.world.merge import Merge, Side, as_changes, merge
from hexnb.world.procedure_sheets import for_update

Prefer: TypeAlias = Side | Mapping[str, Side] | None


def _is_blank(world: World) -> bool:
    return set(world.sheet("hexes").columns["terrain"]) == {UNPAINTED}


class Updating(Base):
    def review_world(self, world: World | str | Path, prefer: Prefer = None) -> Review:
        """What `update_world` would do. Nothing is changed."""
        return self._merge(world, prefer)[1]

    def update_world(
        self,
        world: World | str | Path,
        prefer: Prefer = None,
        *,
        seen: int | None = None,
        reveal: bool = True,
    ) -> Review:
        """Take what a re-read world has changed. Play and the console's edits are kept.

        Where the file and the console clash, the console's side stands, and the clash comes up
        again until `prefer` settles it: "file" or "console" for all, or a side for each of some
        ids in the report's `clashes`. One `undo_edit` takes it all back. `reveal` is as for `act`.
        """
        merged, review, revision = self._merge(world, prefer)
        review = replace(review, applied=True)
        if merged.changes or merged.imported:
            self.act(
                "update_world",
                seen=revision if seen is None else seen,
                reveal=reveal,
                origin=merged.origin,
                changes=as_changes(merged.changes),
                imported=as_changes(merged.imported),
                told=replace(review, reveals=(), notices=()).text(most_clashes=None),
            )
        return review

    @showing_progress()
    def _merge(self, world: World | str | Path, prefer: Prefer) -> tuple[Merge, Review, int]:
        if isinstance(world, str | Path):
            from hexnb.formats.reading import read_world

            world = read_world(world, like=self.world)
        if not isinstance(world, World):
            raise WorldError("An update needs a world from read_world, or the path to one.")
        begin("Comparing the worlds")
        self.journal.offer_images(world.images)
        world = for_update(world, self.world)
        picks = prefer if isinstance(prefer, Mapping) else {}
        others = None if isinstance(prefer, Mapping) else prefer
        for side in (*picks.values(), others):
            if side not in (*get_args(Side), None):
                raise RuleError(f"“{side}” is not a side to prefer. Choose file or console.")
        with self.journal.reading() as now:
            last = last_import(self.journal.first_world, self.journal, world.origin)
            played, shares_map = in_play(now.state, self.journal), self.journal.shares_map
        ours, state = now.prep.world, now.state
        if not world.partial and _is_blank(world) and not _is_blank(last.first):
            raise WorldError(
                "These files give no terrain, so the update would wipe the map. "
                "Give the map together with its key."
            )
        merged = merge(
            last,
            ours,
            world,
            lambda clash: picks.get(clash, others),
            partial(needed, ours, state),
            played,
        )
        ids = {clash.id for clash in merged.clashes}
        for id in picks.keys() - ids:
            raise RuleError(f"There is no clash “{id}”.{hint(str(id), ids)}")
        changes = as_changes(merged.changes)
        updated = replay(ours, changes)
        check_fixed_settings(ours, updated)
        shown = edit_shown(now.prep, updated, state, changes, shares_map)
        review = Review.of(merged, ours, state, shown.lines)
        return merged, replace(review, notices=world.notices), now.revision
