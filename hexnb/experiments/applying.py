"""Takes a draft's edits to the real campaign."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from hexnb.campaign import Campaign, Report
from hexnb.campaign.review import ClashLine, Review
from hexnb.errors import ConflictError, RuleError
from hexnb.experiments.draft_history import Edit
from hexnb.experiments.rebasing import rebase
from hexnb.experiments.scratch import Scratch, imported
from hexnb.rules.events import WorldEdited
from hexnb.rules.knowledge import changes_in
from hexnb.words import join
from hexnb.world import Change, World, replay, rows_of
from hexnb.world.merge import Merge, Side, as_changes

Winner: TypeAlias = Literal["draft", "campaign"]

_SIDES: dict[Winner | None, Side | None] = {"draft": "file", "campaign": "console", None: None}


class ClashError(ConflictError):
    """The campaign has changed something that the draft changes too."""

    def __init__(self, clashes: Sequence[ClashLine]) -> None:
        self.clashes = clashes
        titles = list(dict.fromkeys(clash.what for clash in clashes))
        super().__init__(
            f"The campaign has changed since this draft began: {join(titles[:8])}. "
            "Nothing was applied. Say whether to prefer the draft or the campaign."
        )


def apply_edits(
    real: Campaign,
    scratch: Scratch,
    edits: Sequence[Edit],
    exports: Iterable[str],
    prefer: Winner | None,
    reveal: bool,
) -> tuple[Report, tuple[Edit, ...]]:
    """Returns the campaign's report, and the draft's edits from now on."""
    if prefer not in _SIDES:
        raise RuleError(f"“{prefer}” is not a side to prefer. Choose draft or campaign.")
    source = scratch.source
    merged = rebase(scratch.pending(edits), source, _SIDES[prefer])
    if clashes := [clash for clash in merged.clashes if not clash.picked]:
        raise ClashError(Review.of(Merge(clashes=clashes), source.world, source.state).clashing)
    # The campaign must know what its files say of these records, or their next save would clash.
    read = {}
    for origin in {*exports, *(edit.origin for edit in edits if edit.origin is not None)}:
        was, now = imported(real, origin), imported(scratch.game, origin)
        keys = (key for key in merged.changes if now.rows(*key) != was.rows(*key))
        if was.origin == origin and (records := [Change(*key, now.rows(*key)) for key in keys]):
            read[origin] = records
    changes = as_changes(merged.changes)
    report = real.act("tune", seen=scratch.revision, reveal=reveal, changes=changes, imported=read)
    index = len(source.journal.facts(WorldEdited))
    made = (
        Edit(c.sheet, c.key, rows_of(source.world, c.sheet, c.key), c.rows, applied=index)
        for c in changes_in(report.facts)
    )
    return report, (*(e for e in edits if e.origin is not None or scratch.is_applied(e)), *made)


def export_base(scratch: Scratch) -> World:
    """The campaign's world as the draft knew it, so that a clash with the GM stays a clash."""
    clashing = (Change(c.sheet, c.key, c.was) for c in scratch.clashes if not c.firm)
    return replay(scratch.original.world, clashing)
