"""Says where each word of a formula gets its value, given the `Scope` of a step."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from hexnb.formulas import Formula, Getter, Value
from hexnb.formulas.evaluation import Constant
from hexnb.rules.engine.obstacles import barrier_met, means_of
from hexnb.rules.state import Member
from hexnb.words import fold, join
from hexnb.world import Ruleset
from hexnb.world.calendar_words import DATE_SOURCES, date_reader
from hexnb.world.records import Barrier
from hexnb.world.roster_columns import RosterColumn, formula_value
from hexnb.world.vocabulary import Word, lookup, words_in

_BUILT_IN: dict[str, Getter] = {
    "night": attrgetter("night"),
    "watch": lambda s: s.rules.watches[s.watch],
    "watches_left": lambda s: len(s.rules.watches) - s.watch,
    "day_number": attrgetter("day"),
    "season": lambda s: s.rules.season(s.day),
    "terrain": lambda s: s.ground.terrain.name,
    "going": lambda s: s.ground.terrain.going,
    "region": lambda s: fold(s.area.name),
    "dangerous": lambda s: s.area.dangerous,
    "barrier": lambda s: (barrier.cost or 0) if (barrier := _barrier(s)) else 0,
    "hex_miles": lambda s: s.rules.config.hex_miles,
    "walking_miles": lambda s: s.rules.config.travel["foot"].miles,
    "sight_by_height": lambda s: s.rules.config.sight_from(s.ground.terrain.height),
    "sheltered": lambda s: s.haven() is not None,
    "haven": lambda s: haven.name if (haven := s.haven()) else "",
    "visiting": attrgetter("visiting"),
    "dark": lambda s: bool((site := s.world.own.features.get(s.site or "")) and site.dark),
    "part_way": lambda s: s.position.origin is not None,
    "on_journey": lambda s: s.journey is not None,
    "arriving": attrgetter("arriving"),
    "carried": lambda s: s.position.carry,
    "straight": attrgetter("straight"),
    "left": attrgetter("left"),
    "means": attrgetter("means"),
    "encumbered": attrgetter("encumbered"),
    "fought": attrgetter("fought"),
}
_OF_A_MEMBER: dict[str, Callable[[Member], Value]] = {
    "pc": lambda member: member.kind == "pc",
    "hireling": lambda member: member.kind == "hireling",
    "mount": lambda member: member.kind == "mount",
    "able": lambda member: member.hp != 0,
    "hp": lambda member: member.hp or 0,
    "max_hp": lambda member: member.max_hp or 0,
}


def _barrier(scope: Any) -> Barrier | None:
    return barrier_met(scope.world, means_of(scope.world, scope.means), scope.start, scope.cell)


def _by_member(read: Callable[[Member], Value]) -> Getter:
    """For the member in question, or with none, the highest in the party."""
    return lambda s: read(s.member) if s.member else max(map(read, s.party), default=0)


def _trait(name: str) -> Getter:
    """The party has a trait if a member who has it isn't at 0 HP."""
    return lambda s: (
        name in s.member.traits
        if s.member
        else any(name in m.traits and m.hp != 0 for m in s.party)
    )


class _Texts(frozenset[str]):
    """The party's values in a column of text. It equals any that a member has."""

    def __eq__(self, other: object) -> bool:
        return other in self if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = frozenset.__hash__

    def __str__(self) -> str:
        return join(sorted(self))


def _stat(rules: Ruleset, name: str) -> Getter:
    column = rules.roster_columns.get(name, RosterColumn(name))

    def read(member: Member) -> Any:
        return formula_value(column, member.stats_under(rules).get(name, ""))

    if not column.is_text:
        return _by_member(read)
    return lambda s: read(s.member) if s.member else _Texts(filter(None, map(read, s.party)))


def getter_for(word: Word, rules: Ruleset, compiled: Callable[[Formula], Getter]) -> Getter:
    name = word.name

    def setting(key: str) -> Getter:
        value = rules.settings[key].value
        return compiled(value) if isinstance(value, Formula) else Constant(value)

    match word.source:
        case "setting":
            return setting(name)
        case "built in":
            return _BUILT_IN[name]
        case source if source in DATE_SOURCES:
            on_day = date_reader(rules.calendar, source, name)
            return lambda s: on_day(s.day)
        case "member":
            return _by_member(_OF_A_MEMBER[name])
        case "trait":
            return _trait(name)
        case "stat":
            return _stat(rules, name)
        case "choice value":
            group = rules.group(fold(rules.choices[word.detail].answers))
            by_answer = {
                answer: setting(keys[name]) for answer, keys in group.items() if name in keys
            }
            first = next(iter(by_answer.values()))
            return lambda s: by_answer.get(s.choices[word.detail], first)(s)
        case "here":
            fallback = lookup(rules, name)
            usual = getter_for(fallback, rules, compiled) if fallback else Constant(0)
            return lambda s: usual(s) if (own := s.own_value(name)) is None else own
    plain: dict[str, Getter] = {
        "has": lambda s: s.own_value(name) is not None,
        "choice": lambda s: s.choices[name],
        "chosen member": lambda s: (
            s.member.id in s.choices[name] if s.member else bool(s.choices[name])
        ),
        "watch": lambda s: s.rules.watches[s.watch] == name,
        "action": lambda s: s.action == name,
        "today": lambda s: s.today.count(name),
        "counter": lambda s: s.counters.get(name, 0),
        "condition": _by_member(lambda member: member.condition(name)),
        "terrain": lambda s: name in s.ground.names,
        "terrain column": lambda s: s.ground.columns.get(name, 0),
        "path": lambda s: name in s.land.path_kinds(s.start, s.cell),
        "season": lambda s: s.rules.season(s.day) == name,
        "means": lambda s: s.means == name,
        "means value": lambda s: getattr(means_of(s.world, s.means), name),
        "lack": lambda s: name in s.lacks,
        "supply": lambda s: s.supplies.get(name, 0),
        "barrier": lambda s: bool((barrier := _barrier(s)) and barrier.kind == name),
        "region": lambda s: fold(s.area.name) == name,
        "weather modifier": lambda s: getattr(s.weather, name),
        "weather": lambda s: name in words_in(s.weather.text),
    }
    return plain[word.source]
