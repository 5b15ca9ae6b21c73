"""One command being decided. It gathers facts; nothing is saved until it is whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from hexnb.dice import Dice, PlayDice, Roll, SeededDice, Table, TableEntry, TypedDice
from hexnb.grid import Cell
from hexnb.rules.events import Event, Narrated, PlayEvent, PrepEvent, Rerolled, Rolled, WorldEdited
from hexnb.rules.phrases import stopped
from hexnb.rules.record import EditHistory, Fact
from hexnb.rules.state import Prep, State, Unfinished
from hexnb.world import Change, Ruleset, Settings, World, vetted


class Turn:
    dice: Dice

    def __init__(
        self, prep: Prep, state: State, history: EditHistory, *, aloud: bool = True
    ) -> None:
        """`aloud` is as for `telling`."""
        self.prep, self.state, self.history = prep, state, history
        self.title = ""
        self.facts: list[Fact[Event]] = []
        self.table_rolls: list[tuple[tuple[Table, TableEntry], ...]] = []
        """The entries of each roll on a table, as written. The facts keep only their words."""
        self.dated: tuple[int, int] | None = None
        """The day and watch to file this command under, if they are not the clock's."""
        self._clock: tuple[int, int] | None = None
        self._rerolls = 0
        self._quiet = not aloud

    def use_dice(self, seed: int, typed: TypedDice) -> None:
        self.seed, self._seeded = seed, SeededDice(seed)
        self.dice = PlayDice(self._seeded, typed, self._moment, self._record)

    def put_dice_away(self) -> None:
        """They refer back to the turn, which could then be freed only by the garbage collector."""
        del self.dice

    def _moment(self) -> tuple[int, ...]:
        return *self.clock, self._rerolls

    @property
    def rules(self) -> Ruleset:
        return self.prep.world.ruleset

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
        after = self.state
        day, watch = self.dated or self._clock or (after.day, after.watch)
        self.facts.append(
            Fact(
                day,
                self.prep.world.config.watches[watch],
                cell or after.chart.position.cell,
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
        if self._quiet:
            return self.emit(event)
        result = f": {roll.result}" if roll.result and not ask.retold else ""
        return self.emit(event, stopped(f"{stopped(str(ask))} Rolled {roll.value}{result}"))

    def fresh_dice(self) -> None:
        """From here on, roll dice that this watch has not seen and its own action won't."""
        self.emit(Rerolled())
        self._rerolls = self.state.rerolls

    def separate_dice(self, series: int) -> None:
        """From here on, roll from another series than the watch's own action, which is 0."""
        self._rerolls = -series

    def rolled_in(self, day: int, watch: int) -> tuple[str, ...]:
        rolls = (f for f in self.facts if isinstance(f.event, Rolled))
        now = day, self.rules.watches[watch]
        return tuple(f.event.name for f in rolls if (f.day, f.watch) == now)  # type: ignore[attr-defined]

    @contextmanager
    def backdated(self, held: Unfinished) -> Iterator[None]:
        """Stamp facts as of a held watch, and roll the dice that would have come next in it."""
        self._clock, self._rerolls = (held.day, held.watch), 0
        for name in held.rolled:
            self._seeded.skip(name, self._moment())
        yield
        self._clock = None

    @contextmanager
    def telling(self, aloud: bool) -> Iterator[None]:
        """Unless `aloud`, record facts without words, to be summed up in a digest."""
        was, self._quiet = self._quiet, not aloud
        yield
        self._quiet = was
