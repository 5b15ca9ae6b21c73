"""One command being decided. It gathers facts; nothing is saved until it is whole."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NoReturn

from hexnb.dice import Ask, Dice, PlayDice, Roll, SeededDice, TypedDice
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules.events import Event, Narrated, PlayEvent, PrepEvent, Rerolled, Rolled, WorldEdited
from hexnb.rules.phrases import stopped
from hexnb.rules.record import EditHistory, Fact
from hexnb.rules.ruleset import Action, Ruleset
from hexnb.rules.state import Prep, State
from hexnb.world import Change, Settings, World, vetted


class _DiceReachedError(Exception):
    pass


class _NoDice(Dice):
    def roll(self, ask: Ask, *_: Any, **__: Any) -> NoReturn:
        raise _DiceReachedError


class Turn:
    def __init__(self, rules: Ruleset, prep: Prep, state: State, history: EditHistory) -> None:
        self.rules, self.prep, self.state, self.history = rules, prep, state, history
        self.dice: Dice = _NoDice()
        self.title = ""
        self.facts: list[Fact[Event]] = []
        self.dated: tuple[int, int] | None = None
        """The day and watch to file this command under, if they are not the clock's."""
        self._clock: tuple[int, int] | None = None
        self._rerolls = 0
        self._quiet = False

    def use_dice(self, seed: int, typed: TypedDice) -> None:
        self.dice = PlayDice(
            SeededDice(seed), typed, lambda: (*self.clock, self._rerolls), self._record
        )

    @property
    def world(self) -> World:
        return self.prep.world

    @property
    def config(self) -> Settings:
        return self.prep.world.config

    @property
    def clock(self) -> tuple[int, int]:
        return self._clock or (self.state.day, self.state.watch)

    @property
    def night(self) -> bool:
        return self.rules.is_night(self.clock[1])

    def label(self, cell: Cell) -> str:
        return self.world.grid.label(cell)

    def emit(self, event: PlayEvent | PrepEvent, text: str = "", cell: Cell | None = None) -> None:
        """Fold an event in and record it. The fact is placed with the party, or at `cell`."""
        before = self.state
        if isinstance(event, PlayEvent):
            self.state = event.apply(before)
        else:
            self.prep = event.apply(self.prep)
        (day, watch), after = self.dated or self.clock, self.state
        self.facts.append(
            Fact(
                day,
                self.rules.watches[watch],
                cell or after.cell,
                after.session.current or before.session.current,
                after.expedition.current or before.expedition.current,
                event,
                "" if self._quiet else text,
            )
        )

    def say(self, text: str) -> None:
        self.emit(Narrated(), text)

    def edit(self, changes: Sequence[Change], text: str = "") -> tuple[Change, ...]:
        """Change the world, in the prep history. Returns the changes that made a difference."""
        made = vetted(self.world, changes)
        if made:
            self.emit(WorldEdited(made), text)
        return made

    def _record(self, roll: Roll) -> None:
        ask = roll.ask
        event = Rolled(
            ask.name, str(ask.dice), roll.value, ask.need, ask.threshold, roll.result, roll.typed
        )
        result = f": {roll.result}" if roll.result and not ask.retold else ""
        self.emit(event, stopped(f"{stopped(str(ask))} Rolled {roll.value}{result}"))

    def fresh_dice(self) -> None:
        """From here on, roll dice that this watch has not seen and its own action won't."""
        self.emit(Rerolled())
        self._rerolls = self.state.rerolls

    @contextmanager
    def backdated(self, day: int, watch: int) -> Iterator[None]:
        """Stamp facts, and key dice, as of an earlier watch."""
        self._clock = day, watch
        yield
        self._clock = None

    @contextmanager
    def telling(self, aloud: bool) -> Iterator[None]:
        """Unless `aloud`, record facts without words, to be summed up in a digest."""
        was, self._quiet = self._quiet, not aloud
        yield
        self._quiet = was

    def trial(self, dice: Dice | None = None) -> "Turn":
        trial = Turn(self.rules, self.prep, self.state, self.history)
        trial.dice = dice or trial.dice
        return trial

    def offer(self, action: Action, detail: Callable[[], dict[str, Any]] = dict) -> Action:
        """Fill in why an action would be refused, or else its `detail`.

        M9 has every action checked before any die, so the command itself, run as far as its
        first roll, is the only statement of when it is allowed.
        """
        try:
            self.rules.commands[action.name](self.trial(), **action.params)
        except RuleError as refusal:
            return replace(action, refusal=str(refusal))
        except _DiceReachedError:
            pass
        return replace(action, **detail())
