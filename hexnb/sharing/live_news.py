"""What the live page says has just happened: the last watch's news, and the players' rolls."""

from dataclasses import replace

from hexnb.for_players import Snapshot
from hexnb.journal import Journal
from hexnb.players import PlayerView
from hexnb.players.submissions.rolls import RollResult
from hexnb.sharing.watch_news import WatchNews

_MOST_ROLLS = 12


class LiveNews:
    """It compares views that players have been shown, so it builds none and holds no secret."""

    def __init__(self) -> None:
        self._clock = (0, 0)
        self._shown: PlayerView | None = None
        self._before: PlayerView | None = None
        """The last that was shown before the clock moved on."""
        self._read = 0
        """How many submissions have been looked through."""
        self._rolled: tuple[RollResult, ...] = ()
        self._rolled_last_watch: tuple[RollResult, ...] = ()

    def added_to(self, view: PlayerView, at: Snapshot, journal: Journal) -> PlayerView:
        """Call it with each view in turn, and the snapshot that the view was made from."""
        sent, clock = journal.submissions(), (at.now.state.day, at.now.state.watch)
        new = (each.content for each in sent[self._read :]) if self._shown else ()
        results = (each for each in new if isinstance(each, RollResult))
        self._rolled = (*self._rolled, *results)[-_MOST_ROLLS:]
        if clock > self._clock:
            self._before, self._rolled_last_watch, self._rolled = self._shown, self._rolled, ()
        elif clock < self._clock:  # Undo.
            self._before, self._rolled_last_watch, self._rolled = None, (), ()
        self._clock, self._shown, self._read = clock, view, len(sent)
        news = self._before and WatchNews(self._before, view, at.now.prep.world.ruleset.watches)
        phones = replace(
            view.phones,
            news=(news.heading, *news.lines) if news and news.lines else (),
            rolled=self._rolled or self._rolled_last_watch,
        )
        return replace(view, phones=phones)
