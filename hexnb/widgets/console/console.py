"""Puts the map and the panels together, and keeps them in step with the campaign."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import ipywidgets as w

from hexnb.campaign import Campaign, Report
from hexnb.collector import collector_paused
from hexnb.dice import RollNeeded
from hexnb.drawing.mapper_scene import with_mapper_work
from hexnb.drawing.scene import Scene
from hexnb.errors import HexnbError
from hexnb.for_players.chronicle import with_player_marks
from hexnb.for_players.mapper_work import mapper_work
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import Cell
from hexnb.journal import Commit
from hexnb.rules import Action
from hexnb.rules.believed_hexes import players_cell
from hexnb.rules.events import Rolled
from hexnb.ui import kit
from hexnb.ui.batched_updates import BatchedUpdates
from hexnb.ui.map import HexMap
from hexnb.widgets.cells import replace_previous
from hexnb.widgets.console.attempt import Attempt
from hexnb.widgets.console.controls import WatchControls
from hexnb.widgets.console.encounter import EncounterBox
from hexnb.widgets.console.food_alert import FoodAlert
from hexnb.widgets.console.guarded_column import GuardedColumn, just_now
from hexnb.widgets.console.keyboard import Keyboard
from hexnb.widgets.console.proposals import ProposalCards
from hexnb.widgets.console.questions import Questions
from hexnb.widgets.console.real_dice import RealDice
from hexnb.widgets.console.reveals import RevealQuestion
from hexnb.widgets.console.roll_box import RollBox
from hexnb.widgets.console.route_bar import RouteBar
from hexnb.widgets.console.rule_question import RuleQuestion
from hexnb.widgets.console.site_bar import SiteBar
from hexnb.widgets.console.status import StatusStrip
from hexnb.widgets.console.tool_tabs import ToolTabs
from hexnb.widgets.console.tools import HEX
from hexnb.widgets.sharing_alert import SharingAlert

if TYPE_CHECKING:
    from hexnb.analysis import Route
    from hexnb.widgets.console.hex import HexPanel

_STYLE_SHEETS = ("console", "keys", "calendar", "routes", "proposals")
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
    """Its panels know it as a `PlayContext`, whose methods are described there."""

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
        self._updates = BatchedUpdates(painted=self._painted)
        self._first_revision = self.now.revision
        self.controls = WatchControls(self)
        self.questions = Questions(self, self.controls)
        self.reveals = RevealQuestion(self.questions)
        self.status = StatusStrip(self, self.questions)
        self.dice = RealDice(self, self.controls, self.questions)
        self.site = SiteBar(self)
        self.route_bar = RouteBar(self, self.questions)
        self.encounter = EncounterBox(self, self.route_bar)
        self.rule_question = RuleQuestion(self, self.route_bar)
        self.food_alert = FoodAlert(self)
        self.proposals = ProposalCards(self, self.controls, self.questions, self.dice)
        self._submissions = game.journal.submissions()
        self.tabs = ToolTabs(self)
        self.keyboard = Keyboard(self, self.tabs, self.questions)
        self.roll_box = RollBox(self, self.tabs)
        self.children = self._lay_out()
        self.refresh()
        game.journal.listen(self, self.guard(self._changed))
        game.journal.submission_listeners[self] = self._follow_players
        if game.path:
            threading.Thread(target=self._poll, name="hexnb console", daemon=True).start()

    def _lay_out(self) -> tuple[w.Widget, ...]:
        bar = self.tabs.tool_bar, self.roll_box.widget, self.keyboard, self.roll_box.results
        left = kit.column(
            self.map.widget,
            kit.row(*bar, css="hx-row hx-bar"),
            kit.column(self.proposals.widget, self.food_alert.widget, css="hx-over-map"),
            css="hx-left",
        )
        right = kit.column(
            self.controls.widget,
            self.site.widget,
            self.route_bar.widget,
            self.questions.widget,
            self.dice.widget,
            self.encounter.widget,
            self.rule_question.widget,
            self.tabs.widget,
            SharingAlert(self),
            self.notice,  # Last, so that a message moves no button from under the mouse.
            css="hx-right",
        )
        styles = kit.styles(*(f"widgets/console/{name}.css" for name in _STYLE_SHEETS))
        return styles, self._updates, self.status.widget, kit.row(left, right, css="hx-main")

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
            for work in self._works:
                work.cancel()
            self.map.close()
            for widget in (*children, self.layout):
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

    def pursue(self, action: Action) -> None:
        self.questions.pursue(action)

    def confirm(self, action: Action, detail: str = "") -> None:
        self.questions.confirm(action, detail)

    def follow_route(self, route: "Route | None") -> None:
        self.route_bar.go(route)

    def undo_edit(self) -> None:
        self.tabs.history.step()

    def back_to_play(self) -> None:
        self.tabs.back_to_play()

    def refresh_panel(self) -> None:
        self.tabs.refresh()

    def attempt(self, attempt: Attempt) -> Report | None:
        if self.dice.holds_back(attempt):
            return None
        return self.reveals.run(partial(self._try, attempt), attempt.action * attempt.repeated)

    def _try(self, attempt: Attempt, *, reveal: bool) -> Report | None:
        try:
            # A full sweep takes longer than the click, so it waits until that has been drawn.
            with self.dice.trying(attempt), collector_paused():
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
                self.game.journal.notify()
            else:
                self.tabs.panels[self.tabs.open_name].catch_up()
            self._follow_players()

    def _changed(self, commit: Commit) -> None:
        self.keyboard.added = commit.added
        if commit.by_another_notebook:
            # A click that arrives now has waited behind no other, so it is heard, and acts on what
            # the GM saw.
            replaced = self.now
            self._draw()
            self._followed = time.monotonic(), replaced
        else:
            self.refresh()

    def _scene(self) -> Scene:
        journal, now = self.game.journal, self.now
        scene = gm_scene(now.prep, with_player_marks(journal, now.state))
        work = mapper_work(journal, now)
        return with_mapper_work(scene, work.notes, work.drawings)

    def refresh(self) -> None:
        self._draw()
        # The poll may have come upon this kernel's own change first, and taken it for another's.
        self._refreshed, self._followed = time.monotonic(), (0.0, self.now)

    def _draw(self) -> None:
        before, self.now = self.now.state, self.game.journal.now
        state = self.now.state
        moved = state.cell != before.cell
        with self._updates.gathering():
            self.map.show_quickly(self._scene(), follow=state.cell if moved else None)
            if moved:
                self.selected = state.cell
                self.map.highlight("selected")
            if (state.day, state.watch) != (before.day, before.watch):
                self.roll_box.close()
            self.questions.reset()
            self.keyboard.refresh(moved=moved)
            self.status.follow(before, state)
            self.controls.refresh()
            self.tabs.follow(before, state)
            self.dice.refresh()
            self.arrange()

    def _painted(self) -> None:
        """Slow work, which would have held up the answer to a click."""
        self.map.settle()
        if self._updates.has_listener and self.now.revision != self._first_revision:
            with self._lock:
                if not self._closed.is_set():
                    self.encounter.build()

    def arrange(self) -> None:
        """An open tool takes the place of the controls, and a question that of the encounter."""
        playing, asking = self.tabs.tool is None, self.questions.asking or self.dice.asking
        # A pick waits for the dice, or players could change the forage on seeing one.
        if not asking:
            self.controls.follow_picks()
        self.food_alert.refresh()
        self.proposals.refresh()
        kit.show(self.controls.widget, playing)
        self.site.refresh(visible=playing)
        kit.show(self.questions.widget, self.questions.asking)
        kit.show(self.dice.widget, self.dice.asking and not self.questions.asking)
        free = playing and not asking
        self.encounter.refresh(visible=free)
        self.route_bar.refresh(visible=free)
        self.rule_question.refresh(visible=free and not self.now.state.encounter)
