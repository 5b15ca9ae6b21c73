"""Asks for the table's own dice, one at a time, and keeps those given while the GM looks around."""

from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from operator import itemgetter

from hexnb.campaign.dispatch import perform_any
from hexnb.commands import roll_names
from hexnb.dice import Ask, RollNeeded
from hexnb.errors import HexnbError
from hexnb.rules.believed_hexes import why_map_is_held
from hexnb.rules.route_entries import FOLLOW_ACTION, RollNeededOnRoute
from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.sharing.player_rolls import MOST_FACES, PlayerRoll
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.attempt import Attempt
from hexnb.widgets.console.controls import WatchControls
from hexnb.widgets.console.phone_dice import PhoneDice
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.questions import AnswerButton, QuestionCard, Questions
from hexnb.widgets.form import Form
from hexnb.words import count

_ROLLS_NAMED = 3
"""A route may take dozens of players' rolls, and only the last are news."""


def _given(attempt: Attempt) -> str:
    """`navigation 6, save 12, 3`."""
    each = (f"{name} {', '.join(map(_die, values))}" for name, values in attempt.rolls.items())
    return ", ".join(each).replace("_", " ")


def _die(value: int | None) -> str:
    return "(left to hexnb)" if value is None else str(value)


class RealDice(QuestionCard):
    def __init__(self, context: PlayContext, controls: WatchControls, questions: Questions) -> None:
        self._controls, self._questions = controls, questions
        self._form = Form(total=fields.number("Total"))
        super().__init__(context, self._form["total"], numbered=False)
        # What grows from die to die goes below the buttons, so that they stay under the mouse.
        self._detail = self.page()
        self.widget.children += (self._detail,)
        self.widget.add_class("hx-real-dice")
        self._waiting: dict[str, Attempt] = {}
        """The newest is asked about. A ruling with dice of its own may interrupt a watch."""
        self._moment = self.state.moment
        self._trying = ""
        self._whole_watches = 0
        """How many watches of a route have all their dice, if that is what is being asked about."""
        self.phones = PhoneDice(self.game.journal)
        self._from_players: deque[tuple[str, str]] = deque(maxlen=_ROLLS_NAMED)
        """Who has lately rolled what, for the action that is being asked about."""

    def rolls_to_ask(self, attempt: Attempt) -> Collection[str]:
        if attempt.roll_the_rest:
            return ()
        if not self._controls.real_dice:
            return attempt.gm_rolls
        names = roll_names(self.game.rules).keys()
        # Phones that waited for one more die than usual would know that the party had veered.
        unseen_veer = self._serving and not why_map_is_held(self.world)
        return names - {"veer"} if unseen_veer else names

    @property
    def _serving(self) -> bool:
        return bool(live_sharing_for(self.game.journal).server)

    def _slot(self, attempt: Attempt) -> str:
        plays = attempt.action in self.game.rules.actions or attempt.action == FOLLOW_ACTION
        return "watch" if plays else attempt.action

    def _title(self, attempt: Attempt) -> str:
        """`Move N`."""
        row, params = self.game.rules.actions.get(attempt.action), attempt.params
        name = row.title if row else attempt.action.replace("_", " ").capitalize()
        way = params.get("direction") or ", ".join(params.get("steps") or ())
        return f"{name} {way}".strip()

    def holds_back(self, attempt: Attempt) -> bool:
        """Whether a new action would lose the dice given for another. If so, the GM is asked."""
        waiting = self._waiting.get(self._slot(attempt))
        if attempt.rolls or attempt.roll_the_rest or not (waiting and waiting.rolls):
            return False
        questions = self._questions
        if (attempt.action, attempt.params) == (waiting.action, waiting.params):
            questions.cancel()
            return True

        def drop() -> None:
            self.done(waiting)
            questions.cancel()
            self.context.attempt(attempt)

        def keep() -> None:
            questions.cancel()
            self.cancel()

        old, whole = self._title(waiting), self._whole_watches
        answers = [
            AnswerButton(f"Go on with {old}", questions.cancel, primary=True),
            AnswerButton(f"Stop here, after {count(whole, 'watch')}", keep)
            if whole
            else AnswerButton(f"Drop the dice: {self._title(attempt)}", drop),
        ]
        questions.ask(f"{old} is still being rolled.", answers, f"So far: {_given(waiting)}.")
        return True

    @contextmanager
    def trying(self, attempt: Attempt) -> Iterator[None]:
        """If play moves on meanwhile, this attempt's dice were used, not lost."""
        self._trying = self._slot(attempt)
        try:
            yield
        finally:
            self._trying = ""

    def wait_for(self, attempt: Attempt, needed: RollNeeded) -> None:
        self._waiting.pop(self._slot(attempt), None)
        self._waiting[self._slot(attempt)] = attempt
        self._ask_for(attempt, needed)
        if len(needed.ask.dice.chances) > MOST_FACES:
            self._form.focus()

    def done(self, attempt: Attempt) -> None:
        if self._waiting.pop(self._slot(attempt), None):
            self.refresh()
            self.context.arrange()

    def cancel(self) -> None:
        """A route's whole watches have been played at the table, so they are saved."""
        if self._waiting:
            self._form.discard()
            attempt = next(reversed(self._waiting.values()))
            if self._whole_watches:
                params = {**attempt.params, "watches": self._whole_watches}
                self.context.attempt(attempt._replace(params=params))
            else:
                self.done(attempt)

    def refresh(self) -> None:
        """Ask afresh, since the odds or the options may have changed."""
        if self._moment != self.state.moment:
            for slot, lost in self._waiting.items():
                if lost.rolls and slot != self._trying:
                    self.context.say(
                        f"Play has moved on, so the dice for {self._title(lost)} were dropped: "
                        f"{_given(lost)}."
                    )
            self._moment, self._waiting = self.state.moment, {}
        self.asking = False
        while self._waiting and not self.asking:
            slot, attempt = self._waiting.popitem()
            chosen = {k: v for k, v in self.context.chosen.items() if k in attempt.params}
            if attempt.action == FOLLOW_ACTION:
                # A new pace would change what the dice of its earlier watches came to.
                chosen = {} if attempt.rolls else {"choices": self.context.chosen}
            attempt = attempt._replace(params={**attempt.params, **chosen})
            try:
                needed = self._next_roll(attempt)
            except HexnbError as refusal:
                self.context.say(f"The action that was waiting for a die can't go on. {refusal}")
            else:
                self._waiting[slot] = attempt
                self._ask_for(attempt, needed)
        if not self.asking:
            self._from_players.clear()
            self.phones.cancel()

    def give_for_player(self, attempt: Attempt, ask: Ask, roll: PlayerRoll) -> None:
        """As if the GM had given it."""
        rolled = f"{ask.name.replace('_', ' ')} {_die(roll.total)}"
        self._from_players.append((roll.player, rolled))
        told = self._who_rolled().strip()
        self._give(attempt, ask, roll.total)
        if not (self.asking or self.context.notice.html):
            self.context.say(told)

    def _who_rolled(self) -> str:
        runs = groupby(self._from_players, itemgetter(0))
        return "".join(f" {who} rolled {', '.join(r for _, r in run)}." for who, run in runs)

    def _next_roll(self, attempt: Attempt) -> RollNeeded | None:
        trial, asking = self.game.journal.turn(), self.rolls_to_ask(attempt)
        try:
            perform_any(
                trial, attempt.action, attempt.params, self.game.seed, attempt.rolls, asking
            )
        except RollNeeded as needed:
            return needed
        return None

    def _ask_for(self, attempt: Attempt, needed: RollNeeded | None) -> None:
        ask = needed.ask if needed else None
        many = ask is not None and len(ask.dice.chances) > MOST_FACES
        if ask is None:
            answers = []
        elif many:
            answers = [
                AnswerButton("Use this total", partial(self._give_total, attempt, ask), key="enter")
            ]
        else:
            answers = [
                AnswerButton(str(n), partial(self._give, attempt, ask, n), key=str(n))
                for n in ask.dice.chances
            ]
        rest = partial(self._roll_the_rest, attempt)
        answers.append(AnswerButton("Roll the rest", rest, primary=True, key="*"))
        kit.show(self._form["total"], many)
        wanted = (
            str(ask._replace(name=ask.name.replace("_", " ")))
            if ask
            else "No more real dice are needed."
        )
        purpose, self._whole_watches, shown = f"For {self._title(attempt)}.", 0, attempt
        if isinstance(needed, RollNeededOnRoute):
            purpose, self._whole_watches = f"{needed.doing}.", needed.watches
            shown = attempt._replace(rolls=needed.given)  # Only this watch's dice.
        so_far = f" So far: {_given(shown)}." if shown.rolls else ""
        whole = count(self._whole_watches, "watch")
        kept = f" Cancel keeps the {whole} before this." if self._whole_watches else ""
        self.asking = True
        rolled = self._who_rolled()
        detail = purpose + so_far + rolled + kept + self._on_phones(attempt, ask)
        self._detail.say(detail, "hx-faint hx-text hx-detail")
        self.ask(wanted, answers)

    def _on_phones(self, attempt: Attempt, ask: Ask | None) -> str:
        if not ask:
            self.phones.cancel()
            return ""
        roller = self.phones.ask(attempt, ask)
        asked = roller and self._serving
        return f" {roller} is asked by phone, or you can answer." if asked else ""

    def _roll_the_rest(self, attempt: Attempt) -> None:
        self.phones.answer_as_gm(None)
        self.context.attempt(attempt._replace(roll_the_rest=True))

    def _give(self, attempt: Attempt, ask: Ask, value: int | None) -> None:
        self.phones.answer_as_gm(value)
        rolls = {**attempt.rolls, ask.name: [*attempt.rolls.get(ask.name, ()), value]}
        self.context.attempt(attempt._replace(rolls=rolls))

    def _give_total(self, attempt: Attempt, ask: Ask) -> None:
        totals = ask.dice.chances
        total = fields.whole_number(
            self._form["total"].value, "The total", min(totals), max(totals)
        )
        self._form.discard()
        self._give(attempt, ask, total)
