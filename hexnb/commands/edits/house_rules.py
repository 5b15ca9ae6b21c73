"""Adding, changing and removing rules. Each is one edit, and holds from the next roll on."""

from hexnb.commands.arguments import Words
from hexnb.commands.edits.records import RowValues, columns
from hexnb.errors import RuleError
from hexnb.formulas import as_word
from hexnb.rules.turn import Turn
from hexnb.words import hint
from hexnb.world import Change
from hexnb.world.edits import setting_change
from hexnb.world.procedure_records import Rule
from hexnb.world.rule_sentences import sentence
from hexnb.world.vocabulary import lookup, words_in


def _find(turn: Turn, id: str) -> Rule:
    if found := turn.rules.rules.get(id):
        return found
    raise RuleError(f"No rule has the id “{id}”.{hint(id, [rule.id for rule in turn.rules.rules])}")


def _declare_traits(turn: Turn, row: RowValues) -> None:
    """A world knows only of its own traits, so one given in play is first added to those."""
    named = set(words_in(" ".join(row.values())))
    held = {trait for member in turn.state.members for trait in member.traits}
    if new := sorted(t for t in held if as_word(t) in named and not lookup(turn.rules, as_word(t))):
        turn.edit([setting_change(turn.world, "traits", " ".join([*turn.config.traits, *new]))])


def add_rule(turn: Turn, details: RowValues, id: str = "") -> None:
    if id in turn.rules.rules:
        raise RuleError(f"There is already a rule “{id}”. Change it, or pick another id.")
    row = columns(turn, "rules", "", details) | {"id": id}
    if not (row.get("on") and (row.get("then") or row.get("otherwise"))):
        raise RuleError("A rule needs `on`, such as move or night, and `then`, such as harm 1.")
    _declare_traits(turn, row)
    (added,) = turn.edit([Change("rules", id, (row,))], "Added a rule.")
    turn.title = f"Add the rule: {sentence(turn.rules.rules[added.key], turn.rules)}"


def update_rule(turn: Turn, rule: Words, details: RowValues) -> None:
    found = _find(turn, rule)
    row = found.text(turn.world.grid) | columns(turn, "rules", found.id, details)
    turn.title = f"Change the rule: {sentence(found, turn.rules)}"
    _declare_traits(turn, row)
    turn.edit([Change("rules", found.id, (row,))], "Changed a rule.")


def remove_rule(turn: Turn, rule: Words) -> None:
    """The procedure's own rule is removed by a row that has only its id."""
    found = _find(turn, rule)
    id = found.id
    rows = ({"id": id},) if id in turn.rules.procedure.rules else ()
    turn.title = f"Remove the rule: {sentence(found, turn.rules)}"
    turn.edit([Change("rules", id, rows)], "Removed a rule.")
