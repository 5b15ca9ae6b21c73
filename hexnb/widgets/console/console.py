"""Puts the map and the panels together, and keeps them in step with the campaign."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from hexnb.campaign import Campaign, Report
from hexnb.dice import RollNeeded
from hexnb.drawing.mapper_scene import with_mapper_work
from hexnb.drawing.scene import Scene
from hexnb.errors import HexnbError
from hexnb.for_players.chronicle import with_player_marks
from hexnb.for_players.mapper_work import mapper_work
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import Cell
from hexnb.journal import Commit
from hexnb.rules.believed_hexes import players_cell
from hexnb.rules.events import Rolled
from hexnb.ui import kit
from hexnb.ui.map import HexMap
from hexnb.widgets.cells import replace_previous
from hexnb.widgets.console import layout
from hexnb.widgets.console.attempt import Attempt
from hexnb.widgets.console.controls import Controls
from hexnb.widgets.console.encounter import EncounterCard
from hexnb.widgets.console.food_alert import FoodAlert
from hexnb.widgets.console.guarded_column import GuardedColumn, just_now
from hexnb.widgets.console.hex import HexPanel
from hexnb.widgets.console.keyboard import Keyboard
from hexnb.widgets.console.proposals import ProposalCards
from hexnb.widgets.console.questions import Questions
from hexnb.widgets.console.real_dice import RealDice
from hexnb.widgets.console.reveals import RevealQuestion
from hexnb.widgets.console.roll_box import RollBox
from hexnb.widgets.console.route_bar import RouteBar
from hexnb.widgets.console.rule_question import RuleQuestion
from hexnb.widgets.console.site_bar import SiteBar
from hexnb.widgets.console.status import Status
from hexnb.widgets.console.tool_tabs import ToolTabs
from hexnb.widgets.console.tools import HEX

_POLL_SECONDS = 0.5
_REACTION_SECONDS = 0.5
_shown: dict[Campaign, "Console"] = {}


def console_for(game: Campaign) -> "Console":
    """A campaign has one console, however many cells show it."""
    if game not in _shown:
        _shown[game] = Console(game)
        replace_previous(game.path, _shown[game].close)
    return _shown[game]


class Console(GuardedColumn):
    """Implements `ConsoleContext`."""

    def __init__(self, game: Campaign) -> None:
        super().__init__(css="hx hx-console")
        self.game = game
        self._closed = threading.Event()
        self.now = game.journal.now
        """The revision that the GM is looking at."""
        self._followed = (0.0, self.now)
        """When another notebook's change was last shown, and what it replaced."""
        self.selected = self.now.state.cell
        self.map = HexMap(self._scene(), guard=self.guard)
        self.map.on_click(self._clicked)
        self.status = Status(self)
        self.questions = Questions(self)
        self.reveals = RevealQuestion(self.questions)
        self.dice = RealDice(self)
        self.controls = Controls(self)
        self.site = SiteBar(self)
        self.encounter = EncounterCard(self)
        self.rule_question = RuleQuestion(self)
        self.route_bar = RouteBar(self)
        self.food_alert = FoodAlert(self, self._lock)
        self.proposals = ProposalCards(self)
        self._submissions = game.journal.submissions()
        self.tabs = ToolTabs(self)
        self.keyboard = Keyboard(self)
        self.roll_box = RollBox(self)
        self.children = layout.lay_out(self, self._updates)
        self.refresh()
        game.journal.listen(self, self.guard(self._changed))
        game.journal.submission_listeners[self] = self._follow_players
        if game.path:
            threading.Thread(target=self._poll, name="hexnb console", daemon=True).start()

    def __repr__(self) -> str:
        # A widget's repr is saved in the notebook, and by default holds all that it shows.
        return "<hexnb console>"

    def close(self) -> None:
        children, self.children = getattr(self, "children", ()), ()
        if children:
            with self._lock:
                self._closed.set()
            _shown.pop(self.game, None)
            self.game.journal.listen(self, None)
            self.game.journal.submission_listeners.pop(self, None)
            with suppress(HexnbError):
                self.dice.phones.cancel()
            self.tabs.leave()
            for work in (self.food_alert.work, *self._works):
                work.cancel()
            self.map.close()
            for widget in (*children, self.food_alert.work.status, self.layout):
                kit.close(widget)
        super().close()

    @property
    def chosen(self) -> dict[str, Any]:
        return self.controls.chosen

    def act(
        self,
        action: str,
        /,
        *,
        then: Callable[[], object] | None = None,
        repeated: bool = False,
        **params: Any,
    ) -> Report | None:
        return self.attempt(Attempt(action, params, then=then, repeated=repeated))

    def ask_before_revealing(self, work: Callable[..., object]) -> None:
        self.reveals.run(work)

    def attempt(self, attempt: Attempt) -> Report | None:
        if self.dice.holds_back(attempt):
            return None
        return self.reveals.run(partial(self._try, attempt), attempt.action * attempt.repeated)

    def _try(self, attempt: Attempt, *, reveal: bool) -> Report | None:
        try:
            with self.dice.trying(attempt):
                report = self.game.act(
                    attempt.action,
                    rolls=dict(attempt.rolls),
                    ask=self.dice.rolls_to_ask(attempt),
                    # A yes is to the list shown, which an edit elsewhere may have outdated.
                    seen=self.now.revision if reveal else self.seen_play(),
                    reveal=reveal,
                    **attempt.params,
                )
        except RollNeeded as needed:
            self.questions.cancel()
            self.dice.wait_for(attempt, needed)
            return None
        self.dice.done(attempt)
        if self.tabs.tool:
            # The last watch's report is out of sight behind the tool.
            told = [fact.text for fact in report.told if not isinstance(fact.event, Rolled)]
            self.say("\n".join(told) or report.heading)
        if attempt.then:
            attempt.then()
        return report

    def seen_play(self) -> int:
        """The revision to act on. An edit just made elsewhere is no reason to refuse a click."""
        now = self.game.journal.now
        when, replaced = self._followed
        seen = replaced if just_now(when) else self.now
        edited = now.prep is not seen.prep and now.state == seen.state
        return now.revision if edited else seen.revision

    def drop_question(self) -> None:
        self.reveals.ask_again()
        self.questions.cancel()

    def say(self, text: str) -> None:
        self.notice.say(text, "hx-card hx-text")

    def select(self, cell: Cell, *, centre: bool = False) -> None:
        self.selected = cell
        self.map.highlight("selected", cells=[cell])
        if centre:
            self.map.centre_on(cell)
        self.tabs.show_selection()

    def open_hex(self, cell: Cell) -> None:
        self.tabs.open(HEX)
        self.select(cell, centre=True)

    def show_way(self, cell: Cell) -> None:
        """Open the Hex tab on the way straight to a hex."""
        self.tabs.open(HEX)
        cast("HexPanel", self.tabs.panels[HEX]).routes.one_way()
        self.select(cell)
        self.map.keep_in_view(cell)

    def open_record(self, sheet: str, key: str) -> None:
        self.tabs.open_record(sheet, key)

    def roll(self, text: str) -> None:
        self.roll_box.roll(text)

    def select_believed_hex(self) -> None:
        """A note or a pin in the true hex of a party that is astray would give its place away."""
        believed = players_cell(self.now.prep.world, self.now.state)
        if self.selected == self.now.state.cell != believed:
            self.selected = believed
            self.map.highlight("selected", cells=[believed])

    def follow_link(self, hex: str) -> None:
        self.select(self.now.prep.world.locate(hex))
        self.map.keep_in_view(self.selected)

    def holder(self, role: str) -> str:
        """`Caller: Ana`, or nothing if no one holds the role."""
        players = {str(held): player for held, player in self.now.state.roles.items()}
        return f"{role.capitalize()}: {players[role]}" if role in players else ""

    def _clicked(self, cell: Cell) -> None:
        if not self.questions.take_destination(cell):
            self.select(cell)
            self.tabs.clicked(cell)

    def _poll(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            self.catch_up()

    def _follow_players(self) -> None:
        """Show what players have sent. It leaves the GM's message, question and clicks alone."""
        # The server's thread calls this, and a click that holds the lock may be waiting for it.
        if not self._lock.acquire(timeout=_POLL_SECONDS):
            return
        try:
            sent = self.game.journal.submissions()
            if sent is self._submissions or self._closed.is_set():
                return
            self._submissions = sent
            self.map.show(self._scene())
            self.arrange()
            self.tabs.panels[self.tabs.open_name].follow_players()
            if answer := self.dice.phones.take_answer():
                self.guard(self.dice.give_for_player)(*answer)
                # A click on its way was meant for that die, and not for what has taken its place.
                self._refreshed = time.monotonic() + _REACTION_SECONDS
        finally:
            self._lock.release()

    def catch_up(self) -> None:
        """Show what another notebook has changed."""
        # A file that can't be read just now is the next click's to report.
        with self._lock, suppress(HexnbError):
            if self._closed.is_set():
                return
            if self.game.revision != self.now.revision:
                replaced, refreshed = self.now, self._refreshed
                self.game.journal.notify()
                # A click that arrives now has waited behind no other. It is heard, and acts on
                # what the GM saw.
                self._refreshed, self._followed = refreshed, (time.monotonic(), replaced)
            else:
                self.tabs.panels[self.tabs.open_name].catch_up()
            self._follow_players()

    def _changed(self, commit: Commit) -> None:
        self.keyboard.added = commit.added
        self.refresh()

    def _scene(self) -> Scene:
        journal, now = self.game.journal, self.now
        scene = gm_scene(now.prep, with_player_marks(journal, now.state))
        work = mapper_work(journal, now)
        return with_mapper_work(scene, work.notes, work.drawings)

    def refresh(self) -> None:
        before, self.now = self.now, self.game.journal.now
        state = self.now.state
        # The map goes first: it is what the table is looking at.
        self.map.show(self._scene())
        if state.cell != before.state.cell:
            self.selected = state.cell
            self.map.highlight("selected")
            self.map.keep_in_view(state.cell)
        if (state.day, state.watch) != (before.state.day, before.state.watch):
            self.roll_box.close()
        self.questions.reset()
        self.keyboard.refresh(moved=state.cell != before.state.cell)
        with self._updates.gathering():
            self.status.follow(before.state, state)
            self.controls.refresh()
            self.tabs.follow(before.state, state)
        self.dice.refresh()
        self.arrange()
        self.food_alert.refresh()
        self._refreshed = time.monotonic()

    def arrange(self) -> None:
        layout.arrange(self)
