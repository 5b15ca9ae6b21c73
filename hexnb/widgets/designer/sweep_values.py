"""What a sweep can vary, the values suggested for each, and reading those that are typed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexnb.analysis.policy import HUNT_BELOW
from hexnb.campaign.tunable_rows import rows_in_force
from hexnb.commands.edits.updating import only_at_the_start
from hexnb.errors import RuleError
from hexnb.experiments.trip_start import TripStart
from hexnb.formulas.splitting import split
from hexnb.rules.options import answers_to
from hexnb.widgets.designer.options import SweptValue
from hexnb.world.fields import as_text

_RANGE = re.compile(r"(-?\d{1,9}) *(?:to|-|–) *(-?\d{1,9})")
_MOST_SUGGESTED = 7
_LONGEST_RANGE = 1000


class Variable(NamedTuple):
    name: str
    is_choice: bool
    """A setting and a choice may share a name."""
    suggested: Sequence[SweptValue]

    @property
    def label(self) -> str:
        return f"{self.name} (choice)" if self.is_choice else self.name

    def read(self, text: str) -> list[SweptValue]:
        """Values with commas between them. `1 to 4` is each whole number from 1 to 4."""
        known = {as_text(value).casefold(): value for value in self.suggested}
        values: list[SweptValue] = []
        for part in filter(None, split(text, ",")):
            if part.casefold() in known:
                values.append(known[part.casefold()])
            elif span := _RANGE.fullmatch(part):
                low, high = sorted(map(int, span.groups()))
                if high - low >= _LONGEST_RANGE:
                    raise RuleError(f"“{part}” is over {_LONGEST_RANGE:,} values. Narrow it.")
                values += range(low, high + 1)
            else:
                values.append(int(part) if re.fullmatch(r"-?[1-9]\d{0,8}|0", part) else part)
        if not values:
            raise RuleError(f"Give {self.name} some values, such as {listed(self.suggested)}.")
        return list(dict.fromkeys(values))


_TRIP_OPTIONS = (
    Variable("back", True, (False, True)),
    Variable("stay", True, (0, 3, 6, 9)),
    Variable("resupply", True, (False, True)),
)


def listed(values: Sequence[SweptValue]) -> str:
    return ", ".join(map(as_text, values))


def _suggested(now: str, allowed: str) -> Sequence[SweptValue]:
    if "," in allowed:
        return allowed.split(", ")
    if now in {"yes", "no"}:
        return "no", "yes"
    if not re.fullmatch(r"0|-?[1-9]\d{0,8}", now):
        return [now]
    value, span = int(now), _RANGE.fullmatch(allowed)
    low, high = map(int, span.groups()) if span else (min(value, 1), 10**9)
    if high - low < _MOST_SUGGESTED:
        return range(low, high + 1)
    step = max(abs(value) // 4, 1)
    return [n for n in range(value - 2 * step, value + 3 * step, step) if low <= n <= high]


def variables(start: TripStart, *, new_party: bool) -> list[Variable]:
    """The party's choices, and then the settings by name."""
    world, rules = start.world, start.world.ruleset
    answers = {choice.key: [*answers_to(world, start.state, choice)] for choice in rules.choices}
    choices = [Variable(name, True, each) for name, each in answers.items() if len(each) > 1]
    if start.fitting({HUNT_BELOW: 1}):
        choices.append(Variable(HUNT_BELOW, True, (0, 4, 8)))
    choices += [each for each in _TRIP_OPTIONS if each.name not in answers]
    allowed = {name: declared.allowed for name, declared in rules.settings.items()}
    return choices + [
        Variable(name, False, _suggested(row["value"], allowed.get(name, "")))
        for name, row in sorted(rows_in_force(world, "settings").items())
        if new_party or start.beginning or not only_at_the_start(world, "settings", name)
    ]
