"""What a playtest found."""

from collections.abc import Sequence
from numbers import Integral
from pathlib import Path

from hexnb.campaign import Campaign
from hexnb.errors import RuleError
from hexnb.experiments.memory_journal import MemoryJournal
from hexnb.exports.heat_map import HeatMap, heat_map
from hexnb.markup import render
from hexnb.playtesting import frames
from hexnb.playtesting.findings import findings_of
from hexnb.playtesting.hex_frame import HEX_COLUMNS, hex_frame
from hexnb.playtesting.playtest_plan import PlaytestPlan
from hexnb.playtesting.run_record import RunRecord
from hexnb.words import count, hint

_MOST_SHOWN, _MOST_OF_A_KIND = 8, 2


class Playtest:
    """Frames of what many parties found and met. As a cell's last line, it shows the worst."""

    def __init__(self, plan: PlaytestPlan, records: Sequence[RunRecord]) -> None:
        self._plan, world = plan, plan.world
        self.world, self.days, self.n = world, plan.days, len(records)
        self.runs = frames.run_frame(world, records, plan.food)
        """Each party's habit and totals."""
        self.features = frames.feature_frame(world, records)
        """Each feature's chance of being found and visited, and the median day of finding it."""
        self.chains = frames.chain_frame(world, records)
        """Each link of each chain of clues, with the share of "rumors" parties that stall at it."""
        self.entries = frames.entry_frame(world, records)
        """How often a party meets each table entry."""
        self.empty_runs = frames.empty_run_frame(world, records)
        """Each party's longest run of watches in which nothing happened."""
        self.hexes = hex_frame(world, records, self.features.p_found)
        """Visits, hunger, encounters and threat in each hex that some party saw."""
        self.findings = findings_of(self)
        """The weak spots in words, the worst first."""

    def map(self, column: str = "p_visited") -> HeatMap:
        """A heat map of one column of `hexes`. Hexes with no value are grey."""
        if not isinstance(column, str) or column not in HEX_COLUMNS:
            raise RuleError(f"A playtest has no map of “{column}”.{hint(str(column), HEX_COLUMNS)}")
        return heat_map(self.world, self.hexes[column], title=HEX_COLUMNS[column])

    def campaign(self, run: int, path: str | Path | None = None) -> Campaign:
        """One run as an ordinary campaign, in memory or in a new file, to read or play on."""
        if isinstance(run, bool) or not isinstance(run, Integral) or not 0 <= run < self.n:
            raise RuleError(f"The runs are numbered 0 to {self.n - 1}, so there is none {run!r}.")
        plan = self._plan
        game = Campaign.create(None, self.world, seed=plan.seed_of(run), start=plan.start)
        journal = MemoryJournal.continuing(game.journal)
        plan.play(run, journal, aloud=True)
        game.journal.record(journal.unsaved)
        return game.copy(path) if path else game

    def _headline(self) -> list[str]:
        runs, world = self.runs, self.world
        parties, days = count(self.n, "party", "parties"), count(self.days, "day")
        means = (
            f"On average a party visited {count(round(runs.hexes.mean()), 'hex')}, found "
            f"{runs.found.mean():.0f} of {count(len(self.features), 'feature')}, had "
            f"{count(round(runs.encounters.mean()), 'encounter')}, and went hungry on "
            f"{count(round(runs.hungry_days.mean(), 1), 'day')}."
        )
        return [f"{world.config.name}: {parties} played {days} under {world.ruleset.name}.", means]

    def _worst(self) -> tuple[list[tuple[str, str, str]], str]:
        """The findings to show, and a line about the rest."""
        shown = self.findings.groupby("kind").head(_MOST_OF_A_KIND).head(_MOST_SHOWN)
        subjects = shown.subject + (" (" + shown.hex + ")").fillna("")
        rows = list(zip(shown.kind.str.capitalize(), subjects, shown.message, strict=True))
        more = len(self.findings) - len(shown)
        return rows, f"{more} more in .findings." if more else "" if rows else "Nothing stands out."

    def __repr__(self) -> str:
        rows, rest = self._worst()
        lines = (f"- {kind}: {subject}. {message}" for kind, subject, message in rows)
        return "\n".join([*self._headline(), *lines, rest]).rstrip()

    def _repr_html_(self) -> str:
        rows, rest = self._worst()
        return render("playtesting/summary.html", headline=self._headline(), rows=rows, rest=rest)
