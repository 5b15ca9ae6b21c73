"""What was done on a bench with the mouse, which no cell's code will do again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from hexnb.errors import HexnbError
from hexnb.experiments import Draft
from hexnb.widgets.designer.sheets import Content
from hexnb.world import SHEETS, World
from hexnb.world.comparing import changes_between
from hexnb.world.edits import replay
from hexnb.world.merge import Key


class Unfinished(NamedTuple):
    content: Content
    error: HexnbError
    standing: Content
    """The sheet in force meanwhile. If something else changes that, the edit is dropped."""


@dataclass
class Handiwork:
    touched: set[Key] = field(default_factory=set)
    unfinished: dict[str, Unfinished] = field(default_factory=dict)

    @contextmanager
    def editing(self, draft: Draft) -> Iterator[None]:
        """Whatever changes meanwhile was done by hand."""
        before = draft.game.world
        yield
        self.touched |= {
            (c.sheet, c.key) for c in changes_between(before, draft.game.world, SHEETS)
        }

    def world(self, draft: Draft) -> World | None:
        """The draft's original with only these changes, if there is anything to lose."""
        changes = changes_between(draft.original.world, draft.game.world, SHEETS)
        mine = [change for change in changes if (change.sheet, change.key) in self.touched]
        return replay(draft.original.world, mine) if mine or self.unfinished else None
