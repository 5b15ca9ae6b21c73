"""Puts a playtest's worst results into words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from hexnb.frame_building import frame_of
from hexnb.playtesting.frames import REPEATED
from hexnb.words import count, join

if TYPE_CHECKING:
    from hexnb.playtesting.result import Playtest

_RARELY = 0.25
_LONG_EMPTY_DAYS = 3
_NAMED = 3


class _Ranked(NamedTuple):
    weight: float
    """About the share of parties that it affects, times how much it matters to them."""
    kind: str
    subject: str
    hex: str | None
    message: str


def findings_of(result: "Playtest") -> pd.DataFrame:
    makers = _stuck, _hunger, _stalled, _unfound, _repeated, _dull, _deadly
    ranked = sorted((each for make in makers for each in make(result)), key=lambda f: -f.weight)
    return frame_of((each[1:] for each in ranked), dict.fromkeys(_Ranked._fields[1:], "str"))


def _rows(frame: pd.DataFrame) -> Iterator[Any]:
    return iter(frame.itertuples())


def _parties(share: float) -> str:
    return "no party" if not share else "every party" if share == 1 else f"{share:.0%} of parties"


def _stuck(result: "Playtest") -> Iterator[_Ranked]:
    if len(stuck := result.runs.stuck.dropna()):
        message = f"{count(len(stuck), 'party', 'parties')} could not play on. {stuck.iloc[0]}"
        yield _Ranked(2, "stuck", f"Run {stuck.index[0]}", None, message)


def _hunger(result: "Playtest") -> Iterator[_Ranked]:
    days, hexes = result.runs.hungry_days, result.hexes
    if (share := (days > 0).mean()) >= _RARELY:
        worst = hexes.p_hungry[hexes.p_hungry > 0].nlargest(_NAMED).index
        region = str(hexes.region[worst[0]])
        message = (
            f"{_parties(share).capitalize()} went hungry, on {days[days > 0].mean():.1f} of "
            f"{count(result.days, 'day')}. It happened most often in {join(worst)}."
        )
        # A day in ten is as bad as hunger gets.
        yield _Ranked(min(10 * days.mean() / result.days, 1), "hunger", region, worst[0], message)


def _stalled(result: "Playtest") -> Iterator[_Ranked]:
    """Chains that lie wholly in land that no party saw are left to `_unfound`."""
    chains, habits = result.chains, set(result.runs.habit)
    among = " that went after rumors" if "rumors" in habits and len(habits) > 1 else ""
    for _, chain in chains.groupby((chains.link == 1).cumsum()):
        if (finished := chain.p_visited.iloc[-1]) < _RARELY and (
            chain.p_clue.any() or chain.hex.isin(result.hexes.index).any()
        ):
            worst = next(_rows(chain.nlargest(1, "p_stalled")))
            never_led = worst.p_stalled - (worst.p_clue - worst.p_visited) > worst.p_stalled / 2
            key = "hear of it" if pd.isna(worst.unlocked_by) else "get its clue"
            why = f"Most of those never {key}." if never_led else "Most know of it, but don't go."
            message = (
                f"{_parties(finished).capitalize()}{among} followed the clues to {worst.chain}. "
                f"{worst.p_stalled:.0%} stall here, at link {worst.link} of {len(chain)}. {why}"
            )
            weight = (1 - finished) * (0.9 if len(chain) > 2 else 0.6)
            yield _Ranked(weight, "stalled chain", worst.feature, worst.hex, message)


def _unfound(result: "Playtest") -> Iterator[_Ranked]:
    features = result.features
    in_view = features.hex.isin(result.hexes.index)
    # A secret is found by its clues, which `_stalled` reports.
    chained = (features.visibility == "secret") & features.name.isin(result.chains.feature)
    rare = features[in_view & ~chained & (features.p_found < _RARELY)]
    for feature in _rows(rare[rare.tier == "major"]):
        visits = result.hexes.p_visited[feature.hex]
        message = (
            f"This {feature.visibility} major location was found by {_parties(feature.p_found)}, "
            f"and its hex was visited by {_parties(visits)}."
        )
        yield _Ranked(
            0.8 * (1 - feature.p_found), "rarely found", feature.name, feature.hex, message
        )
    if len(minor := rare[rare.tier == "minor"].sort_values("p_found", kind="stable")):
        worst = (f"{f.name} ({f.hex}, {f.p_found:.0%})" for f in _rows(minor.head(_NAMED)))
        message = f"Each was found by under {_RARELY:.0%} of parties. The worst: {join(worst)}."
        subject = count(len(minor), "minor feature")
        yield _Ranked(0.2 + len(minor) / in_view.sum(), "rarely found", subject, None, message)
    if unseen := int((~in_view).sum()):
        share = 1 - len(result.hexes) / len(result.world.own.hexes)
        message = f"In the {share:.0%} of the map that no party saw."
        weight = min(0.2 + unseen / len(features), 0.6)
        yield _Ranked(weight, "never seen", count(unseen, "feature"), None, message)


def _repeated(result: "Playtest") -> Iterator[_Ranked]:
    """One for each table, since a short table repeats all of its entries."""
    often = result.entries[result.entries.p_repeated >= _RARELY]
    for entry in _rows(often.drop_duplicates("table")):
        message = (
            f"{_parties(entry.p_repeated).capitalize()} met “{entry.entry}” {REPEATED} times or "
            f"more, and one met it {entry.most_times} times."
        )
        if others := int((often.table == entry.table).sum()) - 1:
            message += f" The table repeats {count(others, 'other entry', 'other entries')} too."
        yield _Ranked(0.85 * entry.p_repeated, "repeated entry", entry.table, None, message)


def _dull(result: "Playtest") -> Iterator[_Ranked]:
    long = _LONG_EMPTY_DAYS * len(result.world.ruleset.watches)
    if (share := (result.runs.longest_empty >= long).mean()) >= _RARELY:
        worst = next(_rows(result.empty_runs))
        message = (
            f"Nothing happened to {_parties(share)} for {_LONG_EMPTY_DAYS} days or more. The "
            f"longest was {count(worst.watches, 'watch')}, in run {worst.run} from day {worst.day}."
        )
        yield _Ranked(0.7 * share, "empty watches", worst.region, worst.end, message)


def _deadly(result: "Playtest") -> Iterator[_Ranked]:
    """Regions where a watch brings far more threat than is usual, or than they are meant to."""
    regions = result.hexes.groupby("region")[["mean_threat", "mean_watches"]].sum()
    if not regions.mean_threat.any():
        return
    marked = {region.name for region in result.world.own.regions if region.dangerous}
    usual = regions.mean_threat.sum() / regions.mean_watches.sum()
    for region in _rows(regions[regions.mean_watches >= 1]):
        times = region.mean_threat / region.mean_watches / usual
        dangerous = region.Index in marked
        # A dangerous region is meant to have twice the encounters.
        if (excess := times / 2 if dangerous else times) >= 2:
            message = (
                f"A watch here brings {times:.1f} times the playtest's mean threat. "
                f"The region {'is' if dangerous else 'is not'} marked dangerous."
            )
            yield _Ranked(min(0.2 * excess, 1), "high threat", region.Index, None, message)
