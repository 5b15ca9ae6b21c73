"""The actions and choices that phones offer.

No action is tried, since a refusal, a cost or a risk could tell a secret. A world's own actions
and choices are secret unless their rows say otherwise.
"""

from collections.abc import Iterator

from hexnb.formulas import parse_formula
from hexnb.markup import without_links
from hexnb.players.phone_state import PublicAction, PublicChoice, Target
from hexnb.rules import State
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.options import answers_to
from hexnb.world import Ruleset, World
from hexnb.world.fields import as_text
from hexnb.world.procedure_records import ActionRow

_TARGETS: dict[str | None, Target] = {
    "cross": "direction",
    "travel": "steps",
    "fast travel": "hex",
    "search": "place",
}


def public_rows(rules: Ruleset) -> Iterator[ActionRow]:
    """Where a house rule changes one of the procedure's actions, players have the procedure's."""
    for row in rules.actions:
        usual = rules.procedure.actions.get(row.key)
        if row.public:
            yield row
        elif usual and False not in {row.public, usual.public}:
            yield usual


def public_choices(world: World, state: State) -> Iterator[PublicChoice]:
    rules = world.ruleset
    asked = {name for row in public_rows(rules) for name in _asks(rules, row)}
    for row in rules.choices:
        # An answer is sent back as it is, so one with a link in it can't be offered.
        answers = tuple(
            (as_text(value), label)
            for value, label in (answers_to(world, state, row) if row.key in asked else {}).items()
            if as_text(value) == without_links(as_text(value))
        )
        if answers:
            standing, name = row.shown == "always", row.key.replace("_", " ").capitalize()
            if row.shown == "if it differs":
                name += ", if it matters"
            yield PublicChoice(
                row.key,
                # The label of one that is asked is a question to the GM.
                (standing and row.label) or name,
                row.role or "caller",
                answers,
                standing,
            )


def _asks(rules: Ruleset, row: ActionRow) -> tuple[str, ...]:
    choices = filter(None, map(rules.choices.get, rules.actions[row.key].asks))
    return tuple(each.key for each in choices if each.role or each.key in rules.procedure.choices)


def route_choices(rules: Ruleset) -> tuple[str, ...] | None:
    travel = next((row for row in public_rows(rules) if row.use == "travel"), None)
    return _asks(rules, travel) if travel else None


def public_actions(world: World, state: State, *, part_way: bool | None) -> Iterator[PublicAction]:
    """`part_way` is as players' map has it, and None if they have no map."""
    rules, scope = world.ruleset, Scope(Surroundings(world, state), Situation.of(state))
    for row in public_rows(rules):
        goes_by_clock = row.when and set(parse_formula(row.when).words) == {"night"}
        if goes_by_clock and not scope.value(row.when):
            continue
        if row.kind == "turn back" and part_way is False:
            continue
        if row.kind == "resume" and not state.journey:
            continue
        target = "place" if "at" in row.asks else _TARGETS.get(row.kind, "nothing")
        if target != "hex" or part_way is not None:
            yield PublicAction(row.key, row.title, target, _asks(rules, row))
