"""One playtest's settings, and the playing of each of its runs."""

import hashlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hexnb.analysis import Policy
from hexnb.collector import collector_paused
from hexnb.errors import RuleError
from hexnb.experiments.memory_journal import MemoryJournal
from hexnb.playtesting.game_master import GameMaster, supply_eaten
from hexnb.playtesting.habits import HABIT_RULES
from hexnb.playtesting.party import PlaytestParty
from hexnb.playtesting.run_record import RunCounter, RunRecord
from hexnb.rules import Prep, State
from hexnb.world import World


def begun(world: World, seed: int, start: str | int | None) -> MemoryJournal:
    journal = MemoryJournal(Prep(world), State(), seed)
    journal.record(journal.decide("begin", {"start": start}))
    return journal


class PlaytestPlan(NamedTuple):
    """It can be sent to another process, and a run depends on nothing else."""

    world: World
    days: int
    seed: int
    habits: tuple[str, ...]
    start: str | int | None
    policy: Policy

    @property
    def food(self) -> str:
        return supply_eaten(self.world.ruleset, self.policy)

    def seed_of(self, run: int) -> int:
        digest = hashlib.blake2b(f"{self.seed}/{run}".encode(), digest_size=6).digest()
        return int.from_bytes(digest)

    def play_runs(
        self, runs: Iterable[int], advance: Callable[[int], object] = int
    ) -> list[RunRecord]:
        return [
            self.play(run, begun(self.world, self.seed_of(run), self.start), advance)
            for run in runs
        ]

    @collector_paused()
    def play(
        self,
        run: int,
        journal: MemoryJournal,
        advance: Callable[[int], object] = int,
        *,
        aloud: bool = False,
    ) -> RunRecord:
        """Play on a campaign that has just begun. `advance` is told of the days that pass."""
        record = RunRecord(self.habits[run % len(self.habits)], journal.seed)
        counter = RunCounter(self.world, record, self.food)
        for fact in (fact for entry in journal.entries() for fact in entry.facts):
            counter.count_fact(fact)
        gm = GameMaster(journal, self.policy, counter.count_turn, aloud=aloud)
        party = PlaytestParty(
            gm.briefing.known, HABIT_RULES[record.habit], record.seed, self.policy.hunt_below
        )
        while (before := journal.state).day <= self.days:
            try:
                gm.play_watch(party.decide)
            except RuleError as refusal:
                record.stuck = str(refusal)
                advance(self.days + 1 - before.day)
                break
            counter.count_watch(before, journal.state, in_haven=gm.in_haven)
            if journal.state.day > before.day:
                advance(1)
        record.seen = list(journal.state.chart.seen)
        record.entered.update(journal.state.chart.crossed)
        return record
