"""Sums up the watches that a party played in following a route."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from hexnb.rules import events
from hexnb.rules.narration import place_name
from hexnb.rules.phrases import stopped
from hexnb.rules.record import Entry, Fact
from hexnb.rules.state import State
from hexnb.rules.supplies import is_die
from hexnb.rules.turn import Turn
from hexnb.words import count, join

_SUMMED_UP = events.Rolled, events.PartyMoved, events.WeatherRolled, events.SupplyChanged
_MOST_WEATHERS = 4


def summary(turn: Turn, before: State, watches: Sequence[Entry]) -> str:
    """Days, hexes, weather and supplies. `turn` stands after the last watch."""
    happened = [fact.event for watch in watches for fact in watch.facts]
    played = sum(isinstance(each, events.TimePassed) for each in happened)
    days, rest = divmod(played, len(turn.rules.watches))
    time = join(count(n, unit) for n, unit in ((days, "day"), (rest, "watch")) if n)
    hexes = sum(len(each.entered) for each in happened if isinstance(each, events.PartyMoved))
    place = place_name(turn, turn.state.cell)
    went = f": {count(hexes, 'hex')}, to {place}" if hexes else f" in {place}"
    dawns = (each.weather for each in happened if isinstance(each, events.WeatherRolled))
    weathers = Counter(each.text.rstrip(".") for each in (before.weather, *dawns) if each.text)
    usual = dict(weathers.most_common(_MOST_WEATHERS))
    weather = "; ".join([*(w for w in weathers if w in usual), *["…"] * (usual != weathers)])
    lines = [time + went, weather and f"Weather: {weather}"]
    lines += _supplies(turn, before, happened)
    return " ".join(stopped(line) for line in lines if line)


def _supplies(turn: Turn, before: State, happened: list[events.Event]) -> Iterator[str]:
    rules, used, gained = turn.rules, Counter[str](), Counter[str]()
    for each in happened:
        if isinstance(each, events.SupplyChanged) and not is_die(rules, each.resource):
            (used if each.change < 0 else gained)[each.resource] += abs(each.change)
    for verb, amounts in (("Used", used), ("Gained", gained)):
        if amounts:
            yield f"{verb} {join(rules.amount_of(n, name) for name, n in amounts.items())}"
    for name, size in turn.state.supplies.items():
        if is_die(rules, name) and size != before.supplies.get(name, 0):
            yield f"{name.capitalize()}: {f'now d{size}' if size else 'none left'}"


def notable(watches: Sequence[Entry]) -> list[Fact[events.Event]]:
    """What the summary doesn't cover. A line that came in several watches is told once."""
    told = [
        (nth, fact)
        for nth, watch in enumerate(watches)
        for fact in watch.facts
        if fact.text and not isinstance(fact.event, _SUMMED_UP)
    ]
    times = Counter(text for _, text in {(nth, fact.text) for nth, fact in told})
    # The last telling is kept, so that the watch that stopped the party reads whole.
    last = {fact.text: nth for nth, fact in told}
    kept = (
        replace(fact, text=f"{fact.text} ({times[fact.text]} times)")
        if times[fact.text] > 1
        else fact
        for nth, fact in told
        if last[fact.text] == nth
    )
    lines: list[Fact[events.Event]] = []
    for (day, watch), facts in groupby(kept, lambda fact: (fact.day, fact.watch)):
        first, *rest = facts
        if len(watches) > 1 and not first.text.startswith(f"Day {day}"):
            first = replace(first, text=f"Day {day}, {watch}. {first.text}")
        lines += [first, *rest]
    return lines
