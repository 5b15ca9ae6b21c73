"""The rules in force: a procedure, with a world's own rows laid over it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from hexnb.errors import NotationError
from hexnb.formulas import Effect, Value, as_word, every_effect, parse_effects
from hexnb.usage_dice import die_for
from hexnb.words import count, fold
from hexnb.world.calendars import Calendar, Date, calendar_of_seasons
from hexnb.world.procedure import PROCEDURE_SHEETS, Procedure, overlaid
from hexnb.world.procedure_records import ActionRow, Choice, Rule, Supply
from hexnb.world.records import Setting, WrittenTable
from hexnb.world.roster_columns import RosterColumn, Stat, roster_columns, stats_of_row
from hexnb.world.rows import Rows
from hexnb.world.setting_values import read_value
from hexnb.world.settings import MAX_AMOUNT, Settings, is_general, sound_settings

MOMENTS = ("watch", "move", "enter", "night", "dawn", "downtime")
"""What a rule can be `on`, besides an action or a table's result."""
MEMBERS = "members"
"""As a choice's answers, whoever is out. As a group of settings, the numbers that each has."""
FIXED_SETTINGS = ("procedure", "watches")
STARTING_AMOUNT = f"0 to {MAX_AMOUNT}"


class Declared(NamedTuple):
    """One of the procedure's settings."""

    value: Value
    text: str
    meaning: str
    allowed: str


class Names(NamedTuple):
    """What a world calls things, for formulas to refer to."""

    terrains: frozenset[str]
    regions: frozenset[str]
    barriers: Rows[Any]
    region_rows: Rows[Any]
    party: Rows[Any]
    calendar: Rows[Calendar]


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    """`own` has the world's rows, for each of a procedure's sheets."""

    procedure: Procedure
    own: Procedure
    config: Settings
    names: Names

    def __repr__(self) -> str:
        return f"<Ruleset “{self.name}”>"

    @property
    def name(self) -> str:
        return self.procedure.name

    @cached_property
    def watches(self) -> tuple[str, ...]:
        """The watches of a day. The last is the night."""
        return self.config.watches

    @property
    def day_watches(self) -> int:
        """How many come before the night. A day of one watch travels in that one."""
        return max(len(self.watches) - 1, 1)

    def is_night(self, watch: int) -> bool:
        return watch == len(self.watches) - 1

    @cached_property
    def calendar(self) -> Calendar:
        """The world's own, or else one whose months are the seasons."""
        return next(iter(self.names.calendar), None) or calendar_of_seasons(self.config)

    @cached_property
    def _seasonal(self) -> Calendar:
        """If the calendar names no season, the settings decide them."""
        return self.calendar if self.calendar.seasons else calendar_of_seasons(self.config)

    @property
    def seasons(self) -> tuple[str, ...]:
        return self._seasonal.seasons

    def season(self, day: int) -> str:
        return self._seasonal.date(day).season

    def date(self, day: int) -> Date:
        return self.calendar.date(day)._replace(season=self.season(day))

    @cached_property
    def a_day_in_each_season(self) -> list[int]:
        return self._seasonal.days_in_seasons

    @cached_property
    def actions(self) -> Rows[ActionRow]:
        return overlaid(self.procedure.actions, self.own.actions)

    @cached_property
    def rules(self) -> Rows[Rule]:
        return overlaid(self.procedure.rules, self.own.rules)

    @cached_property
    def choices(self) -> Rows[Choice]:
        return overlaid(self.procedure.choices, self.own.choices)

    @cached_property
    def tables(self) -> dict[str, WrittenTable]:
        return _tables(self.procedure.tables, self.own.tables)

    def weather_table(self, season: str) -> str:
        """The name of the season's table or the all-year one, the world's own coming first."""
        name = fold(self.config.weather_table)
        names = [f"{name} {season}", name, "weather"]
        own = [each for each in names[:2] if each in self.own.tables]
        return next(each for each in own + names if each in self.tables)

    @property
    def weather_tables(self) -> list[str]:
        """The names of those that are rolled in some season."""
        return list(dict.fromkeys(map(self.weather_table, self.seasons)))

    @cached_property
    def terrain_names(self) -> frozenset[str]:
        """Those of the `terrains` sheets, and any other on the map."""
        rows = (*self.procedure.terrains, *self.own.terrains)
        return self.names.terrains | {row.key for row in rows}

    def action_for(self, use: str) -> ActionRow | None:
        """What a party on a route does to `travel`, at `night`, for `food` or to `wait`."""
        return next((action for action in self.actions if action.use == use), None)

    def action_of_kind(self, kind: str) -> ActionRow | None:
        return next((action for action in self.actions if action.kind == kind), None)

    # Settings

    def declaration(self, name: str) -> Setting | None:
        """The row that says what a setting means. `paces.fast.watches` goes by the first pace's."""
        rows = self.procedure.settings.get(name), self.own.settings.get(name)
        if found := next((row for row in rows if row and row.about("meaning")), rows[0]):
            return found
        group, *rest = name.split(".")
        alike = (
            row
            for row in (*self.procedure.settings, *self.own.settings)
            if row.about("meaning") and row.key.split(".")[::2] == [group, rest[-1]]
        )
        return next(alike, None) if len(rest) == 2 else None

    @cached_property
    def settings(self) -> dict[str, Declared]:
        """By name. A faulty value leaves the procedure's own in force, and is told by `faults`."""
        own = self.own.settings
        # Most worlds only give values, which leaves the procedure's other settings as they are.
        only_values = own and not self.own.supplies and not any(row.extra for row in own)
        found = dict(ruleset_of(self.procedure).settings) if only_values else {}
        for row in own if only_values else (*self.procedure.settings, *own):
            declared = None if is_general(row.key) else self.declaration(row.key)
            if declared and (row.value or row.key not in found) and row.key not in self._declared:
                text, allowed = row.value or declared.value, declared.about("allowed")
                with suppress(NotationError):
                    value = read_value(row.key, text, allowed)
                    found[row.key] = Declared(value, text, declared.about("meaning"), allowed)
        return found

    def group(self, name: str) -> dict[str, dict[str, str]]:
        """For `paces`: each pace, with the name of the setting that holds each of its values."""
        members: dict[str, dict[str, str]] = {}
        for key in self.settings:
            match key.split("."):
                case [group, member, value] if group == name:
                    members.setdefault(member, {})[value] = key
        first = next(iter(members.values()), {})
        return {member: first | values for member, values in members.items()}

    @cached_property
    def member_stats(self) -> dict[str, Value]:
        """The numbers that each member has, such as speed, with their defaults."""
        named = ((key.split("."), each) for key, each in self.settings.items())
        return {as_word(k[1]): each.value for k, each in named if k[0] == MEMBERS and len(k) == 2}

    @cached_property
    def roster_columns(self) -> dict[str, RosterColumn]:
        """Those numbers, and the GM's own columns."""
        return roster_columns(self)

    @cached_property
    def sheet_stats(self) -> dict[str, dict[str, Stat]]:
        """What the party sheet gives each member in those columns, by id."""
        return {row.id: stats_of_row(self, row) for row in self.names.party}

    def answers(self, choice: Choice) -> dict[Any, str]:
        """Each answer, the default first, with its label. `members` has none that are fixed."""
        return _answers(self, choice.key)

    # What the effects name

    @cached_property
    def effects(self) -> list[Effect]:
        """Every effect of every rule and table."""
        of_rules = _effects_in(text for rule in self.rules for text in (rule.then, rule.otherwise))
        return of_rules + _table_effects(self.procedure.tables, self.own.tables)

    def _named_by(self, *verbs: str) -> Iterator[str]:
        return (name for effect in self.effects if effect.verb in verbs for name in effect.names)

    @cached_property
    def _declared(self) -> Rows[Supply]:
        return overlaid(self.procedure.supplies, self.own.supplies)

    @cached_property
    def supplies(self) -> dict[str, Supply]:
        """Those of the `supplies` sheet, and any other that the settings or an effect name."""
        others = (*self.config.supplies, *self._named_by("gain", "spend", "forgo"))
        return {row.key: row for row in self._declared} | {
            name: Supply(supply=name) for name in others if name not in self._declared
        }

    @cached_property
    def usage_dice(self) -> tuple[str, ...]:
        return tuple(name for name, row in self.supplies.items() if row.die)

    def carried(self, amounts: Mapping[str, int] | Iterable[tuple[str, int]]) -> dict[str, int]:
        """The party's supplies as these rules read them.

        An edit can make a counted supply a usage die, but never changes play. So the count is
        kept, and read as a die's size.
        """
        carried = dict(amounts)
        for name in self.usage_dice:
            if name in carried:
                carried[name] = die_for(carried[name])
        return carried

    def declares_supply(self, name: str) -> bool:
        return name in self._declared

    @cached_property
    def starting_supplies(self) -> dict[str, int]:
        """A setting under a supply's name overrides its `start`."""
        amounts = {row.key: row.start or 0 for row in self._declared}
        for row in (*self.procedure.settings, *self.own.settings):
            if row.key in amounts and row.value:
                amounts[row.key] = read_value(row.key, row.value, STARTING_AMOUNT)
        return amounts | self.config.supplies

    def lack_of(self, supply: str) -> str:
        """The word for going without."""
        return (supply in self.supplies and self.supplies[supply].lack) or f"no {supply}"

    def amount_of(self, number: int, supply: str) -> str:
        """`1 ration`, `3 wood`, or `d8 torches` for a usage die."""
        row = self.supplies.get(supply) or Supply(supply=supply)
        return (
            f"d{number} {supply}"
            if row.die and number
            else count(number, row.one or supply, supply)
        )

    @cached_property
    def conditions(self) -> tuple[str, ...]:
        """Counters on a member, such as fever."""
        listed = (name.replace("_", " ") for name in self.config.conditions)
        return tuple(dict.fromkeys([*listed, *self.conditions_given]))

    @cached_property
    def conditions_given(self) -> tuple[str, ...]:
        """The conditions that some rule or entry can give."""
        return tuple(dict.fromkeys(self._named_by("add")))

    @cached_property
    def counters(self) -> tuple[str, ...]:
        """Numbers that rules keep for the whole party."""
        return tuple(dict.fromkeys(self._named_by("set")))

    @cached_property
    def listed_settings(self) -> tuple[tuple[str, str, str], ...]:
        """Every setting in force: its name, its value as text, and what it means."""
        general = (row for row in self.config.listed() if row[0] not in FIXED_SETTINGS)
        supplies = (
            (name, str(amount), f"{name.capitalize()} at the start")
            for name, amount in self.starting_supplies.items()
            if name in self._declared
        )
        declared = ((name, each.text, each.meaning) for name, each in self.settings.items())
        return *general, *supplies, *declared


def configured(*sheets: Rows[Setting]) -> dict[str, str]:
    """The general settings that these sheets give. A later sheet has the last word."""
    return {
        row.key: row.value for rows in sheets for row in rows if row.value and is_general(row.key)
    }


_NO_ROWS: Rows[Any] = Rows()
_NO_NAMES = Names(frozenset(), frozenset(), _NO_ROWS, _NO_ROWS, _NO_ROWS, _NO_ROWS)


@lru_cache(maxsize=32)
def ruleset_of(procedure: Procedure, names: Names = _NO_NAMES, *own: Rows[Any]) -> Ruleset:
    """`own` has a world's `PROCEDURE_SHEETS`. While those stay the same, so does the result."""
    sheets = Procedure("", *(own or [_NO_ROWS] * len(PROCEDURE_SHEETS)))
    return Ruleset(procedure, sheets, _config(procedure.settings, sheets.settings), names)


# Each edit makes a new ruleset. These are cached by their sheets, which most edits leave alone.


@lru_cache(maxsize=32)
def _config(*sheets: Rows[Setting]) -> Settings:
    return sound_settings(configured(*sheets))[0]


@lru_cache(maxsize=32)
def _tables(*sheets: Rows[WrittenTable]) -> dict[str, WrittenTable]:
    return {written.key: written for rows in sheets for written in rows}


@lru_cache(maxsize=32)
def _table_effects(*sheets: Rows[WrittenTable]) -> list[Effect]:
    return _effects_in(row.then for table in _tables(*sheets).values() for row in table.rows)


def _effects_in(texts: Iterable[str]) -> list[Effect]:
    return [each for text in texts if text for each in every_effect(parse_effects(text))]


@lru_cache(maxsize=256)
def _answers(rules: Ruleset, choice: str) -> dict[Any, str]:
    written = rules.choices[choice].answers
    if fold(written) == MEMBERS:
        return {}
    if group := rules.group(fold(written)):
        return {name: name for name in group}
    pairs = (part.partition(":") for part in written.split(";") if part.strip())
    return {answer_value(value): label.strip() or value.strip() for value, _, label in pairs}


def answer_value(text: str) -> Any:
    word = fold(text)
    numbers: Mapping[str, Any] = {"yes": True, "no": False}
    return numbers.get(word, int(word) if word.isdecimal() and len(word) < 10 else word)
