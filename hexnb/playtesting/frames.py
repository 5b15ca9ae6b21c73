"""A playtest's results by run, feature, clue and table entry."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

import pandas as pd

from hexnb.formulas import as_word
from hexnb.frame_building import frame_of
from hexnb.playtesting.run_record import RunRecord, has_own_words
from hexnb.words import fold
from hexnb.world import Feature, World

REPEATED = 3
"""An entry that one party meets this often is repeated."""
Records = Sequence[RunRecord]


def _typed(dtype: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), dtype)


def run_frame(world: World, records: Records, food: str) -> pd.DataFrame:
    lacked = sorted({supply for record in records for supply in record.lacks} - {food})
    others = {f"days_without_{as_word(supply)}": supply for supply in lacked}
    rows = (
        (
            *(run, r.habit, r.seed, len(r.entered), len(r.found), len(r.visited), len(r.rumors)),
            *(len(r.lacks.get(supply, ())) for supply in (food, *others.values())),
            *(r.encounters.total(), sum(r.threat.values()), r.longest_empty.watches),
            r.stuck or None,
        )
        for run, r in enumerate(records)
    )
    columns = {"run": "int64", "habit": "str"}
    columns |= _typed("int64", "seed hexes found visited rumors hungry_days")
    columns |= dict.fromkeys(others, "int64")
    columns |= {"encounters": "int64", "threat": "float64", "longest_empty": "int64"}
    return frame_of(rows, columns | {"stuck": "str"}, "run")


def feature_frame(world: World, records: Records) -> pd.DataFrame:
    n, days = len(records), defaultdict(list)
    for feature, day in (pair for record in records for pair in record.found.items()):
        days[feature].append(day)
    visits = Counter(feature for record in records for feature in record.visited)
    rows = (
        (
            *(f.id, f.name, world.grid.label(f.hex), f.tier, f.visibility),
            *(len(days[f.id]) / n, visits[f.id] / n, median(days[f.id]) if days[f.id] else None),
        )
        for f in world.own.features
    )
    columns = _typed("str", "id name hex tier visibility")
    return frame_of(rows, columns | _typed("float64", "p_found p_visited median_day"), "id")


def clue_chains(world: World) -> Iterator[list[Feature]]:
    """Each run of features that unlock one another, from its first to one that unlocks none."""
    features = world.own.features
    for last in features:
        if last.unlocked_by and not features.under(f"unlocked by:{last.id}"):
            chain = [last]
            while (key := features.get(chain[-1].unlocked_by)) and key not in chain:
                chain.append(key)
            yield chain[::-1]


def _rumors_leading_to(world: World, feature: Feature) -> set[str]:
    """A rumor of its hex is no help with a secret, unless it is the one that unlocks it."""
    findable = feature.visibility != "secret"
    return {
        rumor.id
        for rumor in world.own.rumors
        if rumor.id == feature.unlocked_by or (findable and rumor.hex == feature.hex)
    }


def chain_frame(world: World, records: Records) -> pd.DataFrame:
    """A party stalls at the first link that it doesn't visit, unless it gets to the last anyway."""
    # Other parties seldom go far for a clue, and would make any long chain look broken.
    records = [record for record in records if record.habit == "rumors"] or records
    n, rows = len(records), []
    for chain in clue_chains(world):
        going = [r for r in records if chain[-1].id not in r.visited]
        for link, feature in enumerate(chain, 1):
            key = feature.unlocked_by
            told = _rumors_leading_to(world, feature)
            led = sum(
                feature.id in r.found or key in r.visited or bool(told & r.rumors) for r in records
            )
            visited = sum(feature.id in r.visited for r in records)
            before, going = going, [r for r in going if feature.id in r.visited]
            where = feature.name, world.grid.label(feature.hex), key or None
            chances = led / n, visited / n, (len(before) - len(going)) / n
            rows.append((chain[-1].name, link, *where, *chances))
    columns = {"chain": "str", "link": "int64"} | _typed("str", "feature hex unlocked_by")
    return frame_of(rows, columns | _typed("float64", "p_clue p_visited p_stalled"))


def entry_frame(world: World, records: Records) -> pd.DataFrame:
    """Every entry of each table that was rolled, the most often met first."""
    times: dict[tuple[str, str], list[int]] = {}
    for name in sorted({table for record in records for table, _ in record.entries}):
        written = (row.result for row in world.ruleset.tables[fold(name)].rows)
        times |= {(name, entry): [] for entry in written if has_own_words(entry)}
    for key, count in (pair for record in records for pair in record.entries.items()):
        times.setdefault(key, []).append(count)
    n = len(records)
    rows = [
        (*key, len(met) / n, sum(met) / n, max(met, default=0), sum(k >= REPEATED for k in met) / n)
        for key, met in times.items()
    ]
    columns = _typed("str", "table entry") | _typed("float64", "p_met mean_times")
    columns |= {"most_times": "int64", "p_repeated": "float64"}
    return frame_of(sorted(rows, key=lambda row: -row[3]), columns)


def empty_run_frame(world: World, records: Records) -> pd.DataFrame:
    label = world.grid.label
    rows = [
        (run, r.habit, e.day, e.watches, label(e.start), label(e.end), world.region_at(e.end).name)
        for run, r in enumerate(records)
        if (e := r.longest_empty).watches
    ]
    columns = {"run": "int64", "habit": "str", "day": "int64", "watches": "int64"}
    return frame_of(
        sorted(rows, key=lambda row: -row[3]), columns | _typed("str", "start end region")
    )
