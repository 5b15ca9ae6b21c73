"""The last watch's report, ready to narrate, with the key of the party's hex."""

from hexnb.campaign import Report
from hexnb.commands.play.fights import HP_ACTION
from hexnb.for_players.chronicle import with_player_marks
from hexnb.rules import Action
from hexnb.rules.engine.destinations import reachable_here
from hexnb.rules.prompts import prompts
from hexnb.rules.route_entries import ENDING_ACTIONS, FOLLOW_ACTION
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

_MOST_PROMPTS = 3
_MOST_ENTRIES = 3


class LastWatchPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._prompts: list[Action] = []
        self._put_off: set[str] = set()
        self.widget = self.page(answer=self._answer, later=self._later)

    def _answer(self, prompt: str, choice: str) -> None:
        self.context.pursue(self._prompts[int(prompt)].choices[int(choice)])

    def _later(self, prompt: str) -> None:
        self._put_off.add(self._prompts[int(prompt)].subject)
        self.refresh()

    def refresh(self) -> None:
        # A rule's question has a card of its own.
        marked = with_player_marks(self.game.journal, self.state)
        asked = [each for each in prompts(self.world, marked) if each.name != "answer"]
        self._put_off &= {each.subject for each in asked}
        self._prompts = [each for each in asked if each.subject not in self._put_off]
        # What was ruled since the last watch shows above that watch, which is still to be told.
        entries = []
        latest = self.game.journal.entries("play", last=_MOST_ENTRIES, without=HP_ACTION)
        for entry in reversed(latest):
            entries.append(entry)
            if entry.action in self.world.ruleset.actions or entry.action == FOLLOW_ACTION:
                break
        if entries and entries[-1].action == FOLLOW_ACTION:
            # The click that ended an encounter may also have gone on, with its outcome unread.
            more = len(entries) + 1
            before = self.game.journal.entries("play", last=more, without=HP_ACTION)[0]
            entries += [before] * (before.action in ENDING_ACTIONS)
        self.fill(
            self.widget,
            "last_watch",
            prompts=self._prompts[:_MOST_PROMPTS],
            search=self.world.ruleset.action_of_kind("search"),
            unvisited=[
                feature
                for feature in reachable_here(self.world, self.state)
                if feature.id not in self.state.chart.visited
            ],
            reports=[Report.of([entry]) for entry in entries],
        )
