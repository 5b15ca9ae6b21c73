"""One command being decided. It gathers facts; nothing is saved until it is whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from hexnb.dice import Dice, PlayDice, Roll, SeededDice, Table, TableEntry, TypedDice
from hexnb.grid import Cell
from hexnb.rules.events import Event, Narrated, PlayEvent, PrepEvent, Rerolled, Rolled, WorldEdited
from hexnb.rules.phrases import stopped
from hexnb.rules.record import EditHistory, Fact
from hexnb.rules.state import Prep, State, Unfinished
from hexnb.world import Change, Ruleset, Settings, World, vetted


@lru_cache(maxsize=4096)
def _rolled(roll: Roll) -> tuple[Rolled, str]:
    """A roll's event and its line in the report."""
    ask, value, result, typed = roll
    event = Rolled(ask.name, str(ask.dice), value, ask.need, ask.threshold, result, typed)
    told = f": {result}" if result and not ask.retold else ""
    return event, stopped(f"{stopped(str(ask))} Rolled {value}{told}")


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
        """Break the cycle between the turn and its dice, so that both are freed at once."""
        del self.dice

    def _moment(self) -> tuple[int, ...]:
        day, watch = self._clock or (self.state.day, self.state.watch)
        return day, watch, self._rerolls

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
        # The event that ends a session or an expedition is still part of it.
        session = after.session if after.session.under_way else before.session
        expedition = after.expedition if after.expedition.under_way else before.expedition
        self.facts.append(
            Fact(
                day,
                self.prep.world.config.watches[watch],
                cell or after.chart.position.cell,
                session.number if session.under_way else None,
                expedition.number if expedition.under_way else None,
                event,
                "" if self._quiet else text,
            )
        )

    def say(self, text: str) -> None:
        self.emit(Narrated(), text)

    def edit(self, changes: Sequence[Change], text: str = "") -> tuple[Change, ...]:
        """Change the world, in the prep history. Returns the changes that made a difference."""
        made = vetted(self.world, changes) if changes else ()
        if made:
            self.emit(WorldEdited(made), text)
        return made

    def _record(self, roll: Roll) -> None:
        self.emit(*_rolled(roll))

    def fresh_dice(self) -> None:
        """From here on, roll dice that this watch has not seen and its own action won't."""
        self.emit(Rerolled())
        self._rerolls = self.state.rerolls

    def separate_dice(self, series: int) -> None:
        """From here on, roll from another series than the watch's own action, which is 0."""
        self._rerolls = -series

    def rolled_in(self, day: int, watch: int) -> tuple[str, ...]:
        now = day, self.rules.watches[watch]
        events = (fact.event for fact in self.facts if (fact.day, fact.watch) == now)
        return tuple(event.name for event in events if isinstance(event, Rolled))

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
