"""What has to be settled before time can pass."""

from hexnb.errors import RuleError
from hexnb.rules.state import State


def encounter_identity(state: State) -> object:
    """Tells open encounters apart. A reroll changes it, but new HP or surprise doesn't."""
    met = state.encounter
    return met and (met.id, met.day, met.watch, met.result, met.with_dice)


def is_new_encounter(before: State, after: State) -> bool:
    return encounter_identity(after) not in (None, encounter_identity(before))


def check_no_encounter(state: State) -> None:
    if state.encounter:
        raise RuleError("An encounter is open. Resolve or dismiss it first.")


def check_settled(state: State) -> None:
    check_no_encounter(state)
    if state.questions:
        raise RuleError(f"A question is open. Answer it first: {state.questions[0].text}")


def check_ready(state: State) -> None:
    check_settled(state)
    if not any(member.kind == "pc" and member.status == "out" for member in state.members):
        raise RuleError("No PC is out, so there are no watches. Start an expedition first.")
