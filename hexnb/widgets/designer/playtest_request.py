"""A playtest of both sides of a draft, which plays only a side that hasn't been played."""

from functools import partial
from typing import Any, NamedTuple

from hexnb.playtesting import Playtest, playtest
from hexnb.progress import Progress
from hexnb.widgets.background import part_of
from hexnb.widgets.designer.playtest_comparison import PlaytestComparison
from hexnb.widgets.designer.recent_results import RecentResults, same_world
from hexnb.world import World

_played = RecentResults[Playtest]()
"""They last as long as the kernel, so that a reloaded page has them still."""


class PlaytestRequest(NamedTuple):
    before: World
    after: World
    options: dict[str, Any]
    """The keywords of `playtest` that bear on its result."""

    def is_like(self, other: "PlaytestRequest") -> bool:
        return self.options == other.options and all(map(same_world, self[:2], other[:2]))

    def played(self) -> tuple[Playtest | None, Playtest | None]:
        return _played.get(self.before, self.options), _played.get(self.after, self.options)

    def play(self, progress: Progress, **running: Any) -> PlaytestComparison:
        parts = 2 if self.played() == (None, None) and not same_world(*self[:2]) else 1
        sides = []
        for nth, world in enumerate((self.before, self.after)):
            part = part_of(progress, nth % parts, parts) if callable(progress) else progress
            play = partial(playtest, world, progress=part, **self.options, **running)
            sides.append(_played.get_or_make(world, self.options, play))
        return PlaytestComparison(*sides)
