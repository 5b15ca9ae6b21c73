"""Draws what each trip meets on tables with limited entries, once its course is known.

Where an entry's uses can't change that course, a trip's states leave them out. Each trip's
encounters are then rolled here in order, with a count of its own for every limited entry.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.encounter_threats import EncounterOdds
from hexnb.analysis.numbering import Floats, Ints, ItemNumbers, ranges
from hexnb.analysis.plan import Plan
from hexnb.analysis.tallies import Tally
from hexnb.analysis.threat_sampling import ThreatSampler
from hexnb.dice import Table, TableEntry
from hexnb.rules.engine.scope import entry_key
from hexnb.words import fold

EntryTotals: TypeAlias = dict[tuple[str, str], tuple[float, float]]
"""For a table and a result: how often it is met, and the threat that it brings."""
_NONE_NOTED = np.zeros(0, np.intp), np.zeros(0, np.intp)


class Lottery:
    """Draws from many lists of chances at once. The lists lie end to end."""

    def __init__(self, lists: Ints, chances: Floats) -> None:
        """`lists` has the number of the list that each chance belongs to, in order."""
        totals = np.bincount(lists, chances)
        reached = np.cumsum(chances / totals[lists])
        # Each list that is there adds one, so this puts the edges of list n between n and n + 1.
        self._edges = reached + lists - (np.cumsum(totals > 0) - 1)[lists]

    def draw(self, lists: Ints, random: np.random.Generator) -> Ints:
        """The place of one chance from each of these lists."""
        spots = lists + random.uniform(1e-9, 1 - 1e-9, len(lists))
        return np.minimum(self._edges.searchsorted(spots), len(self._edges) - 1)


class _Encounter:
    """The ways that one kind of encounter can fall, as its limited entries are used up."""

    def __init__(self, odds: EncounterOdds, apart: frozenset[str], keys: ItemNumbers[str]) -> None:
        self.odds, ways = odds, [way for way, _ in odds.ways]
        rolled = (each.table for way in ways for each in way.rolled)
        self._tables = [table for table in dict.fromkeys(rolled) if fold(table.name) in apart]
        entries = [(table, entry) for table in self._tables for entry in table.entries]
        self.keys = np.array([keys(_key(*pair)) for pair in entries], np.intp)
        """The column of counts for each entry of those tables. Unlimited ones share column 0."""
        self._limits = np.array([entry.uses or np.inf for _, entry in entries])
        self._chances = np.array([way.chance for way in ways])
        self._first = np.array([chance for table in self._tables for chance in table.chances()])
        places = {pair: nth for nth, pair in enumerate(entries)}
        self._rolled = np.zeros((len(ways), len(entries)))
        """How often each way rolls each of those entries."""
        for nth, way in enumerate(ways):
            for _, table, entry in way.rolled:
                if (table, entry) in places:
                    self._rolled[nth, places[table, entry]] += 1
        self.spends = self._rolled.astype(np.int16) * np.isfinite(self._limits)
        threats = [(n, *pair) for n, (_, each) in enumerate(odds.ways) for pair in each.chances]
        of_way, self.threats, chances = map(np.array, zip(*threats, strict=True))
        self.threat_of_way = Lottery(of_way, chances)

    def draw(self, used: NDArray[np.int16], random: np.random.Generator) -> Ints:
        """A way for each row of counts, which has a column for each of `keys`."""
        gone = used >= self._limits
        packed = np.packbits(np.column_stack([gone, np.ones(len(gone), bool)]), axis=1)
        as_one = np.ascontiguousarray(packed).view(f"S{packed.shape[1]}").ravel()
        _, firsts, place = np.unique(as_one, return_index=True, return_inverse=True)
        gone = gone[firsts]
        # A way is as much likelier as each of the entries that it rolls.
        factors = np.log(np.where(gone, 1, self._passed_on(gone) / self._first))
        chances = self._chances * np.exp(factors @ self._rolled.T) * (gone @ self._rolled.T == 0)
        states, ways = chances.nonzero()
        return np.asarray(ways[Lottery(states, chances[states, ways]).draw(place, random)])

    def _passed_on(self, gone: NDArray[np.bool_]) -> Floats:
        """Each entry's chance, where the roll of one that is used up gives the next."""
        chances, start = np.tile(self._first, (len(gone), 1)), 0
        for table in self._tables:
            size = len(table.entries)
            # Twice round, for what the last entry passes to the first.
            for nth in range(2 * size):
                own, onward = start + nth % size, start + (nth + 1) % size
                passed = chances[:, own] * gone[:, own]
                chances[:, own] -= passed
                chances[:, onward] += passed
            start += size
        return chances


def _key(table: Table, entry: TableEntry) -> str:
    return entry_key(table.name, entry.counted_as) if entry.uses else ""


class LimitedSampler(ThreatSampler):
    """A group keeps its encounters in order. They are noted by `add`, and rolled by `finish`."""

    def __init__(self, seed: int | None, apart: frozenset[str], used: Mapping[str, int]) -> None:
        super().__init__(seed)
        self._used, self._keys = used, ItemNumbers[str]()
        self._keys("")
        self._kinds = ItemNumbers[EncounterOdds]()
        self._encounter = cache(lambda kind: _Encounter(self._kinds.items[kind], apart, self._keys))
        self._noted: list[tuple[Ints, Ints]] = [_NONE_NOTED]
        self._often: dict[int, Ints] = {}

    def _members_of(self, tally: Tally) -> Iterable[int]:
        return map(self._kinds, tally.met)

    def _group(self, members: Iterable[int]) -> int:
        return self._groups(tuple(members))

    def add(self, totals: Floats, trips: Ints, groups: Ints) -> None:
        (some,) = groups.nonzero()
        self._noted.append((trips.take(some), groups.take(some)))

    def _by_trip(self) -> tuple[Ints, Ints]:
        """All the trips and groups that have been noted, in order of trip and then of time."""
        trips, groups = map(np.concatenate, zip(*self._noted, strict=True))
        order = np.argsort(trips, kind="stable")
        return trips[order], groups[order]

    def copy(self, totals: Floats, trips: Ints, copies: Ints) -> None:
        noted, groups = self._by_trip()
        firsts = noted.searchsorted(trips)
        nth, places = ranges(firsts, noted.searchsorted(trips, "right") - firsts)
        self._noted = [(noted, groups), (copies[nth], groups[places])]

    def finish(self, totals: Floats) -> None:
        (trips, groups), self._noted = self._by_trip(), [_NONE_NOTED]
        if not len(trips):
            return
        sizes = np.array(list(map(len, self._groups.items)))
        members = np.array([kind for group in self._groups.items for kind in group])
        of_group, places = ranges((sizes.cumsum() - sizes)[groups], sizes[groups])
        trips, kinds = trips[of_group], members[places]
        nth = np.arange(len(trips)) - trips.searchsorted(trips)

        for kind in np.unique(kinds).tolist():
            self._encounter(kind)
        start = np.array([self._used.get(key, 0) for key in self._keys.items], np.int16)
        used = np.tile(start, (trips[-1] - trips[0] + 1, 1))
        # Every trip's first encounter, kind by kind, then every trip's second, and so on.
        order = np.argsort(turns := nth * len(self._kinds.items) + kinds, kind="stable")
        for some in np.split(order, np.flatnonzero(np.diff(turns[order])) + 1):
            checkpoint()
            totals[trips[some]] += self._meet(int(kinds[some[0]]), used, trips[some] - trips[0])

    def _meet(self, kind: int, used: NDArray[np.int16], rows: Ints) -> Floats:
        """Roll one encounter for each of these rows of `used`. Returns the threats."""
        encounter = self._encounter(kind)
        ways = encounter.draw(used[rows[:, None], encounter.keys], self._random)
        spends = encounter.spends[ways]
        row, entry = spends.nonzero()
        np.add.at(used, (rows[row], encounter.keys[entry]), spends[row, entry])
        often = np.bincount(ways, minlength=len(encounter.spends))
        self._often[kind] = self._often.get(kind, 0) + often
        return np.asarray(encounter.threats[encounter.threat_of_way.draw(ways, self._random)])

    def by_entry(self, trips: int) -> EntryTotals:
        """On average, where all that has been drawn was for so many trips."""
        met, threats = (defaultdict[tuple[str, str], float](float) for _ in range(2))
        for kind, often in self._often.items():
            odds = self._kinds.items[kind]
            for (way, threat), times in zip(odds.ways, often.tolist(), strict=True):
                met[odds.table, way.rolled[0].entry.result] += times / trips
                threats[odds.table, way.rolled[0].entry.result] += times / trips * threat.mean
        return {entry: (met[entry], threats[entry]) for entry in met}


def threat_sampler(plan: Plan, seed: int | None) -> ThreatSampler:
    apart = plan.book.drawn_apart
    return LimitedSampler(seed, apart, plan.state.used) if apart else ThreatSampler(seed)
