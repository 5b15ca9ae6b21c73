"""Finding members, and changing their HP."""

from hexnb.errors import RuleError
from hexnb.rules.events import HpChanged
from hexnb.rules.state import Member, State
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint
from hexnb.world import Ruleset
from hexnb.world.roster_columns import XP, RosterColumn, Stat, formula_value, holds_text, label_of


def find_member(state: State, name: str) -> Member:
    by_name = [member for member in state.members if fold(member.name) == fold(name)]
    if found := by_name or [member for member in state.members if member.id == name]:
        return found[0]
    names = [member.name for member in state.members]
    raise RuleError(f"No one in the party is called “{name}”.{hint(name, names)}")


def change_hp(turn: Turn, member: Member, by: int) -> None:
    if member.hp is None:
        raise RuleError(f"{member.name} has no HP on record. Set their HP first.")
    hp = member.with_hp_changed(by).hp or 0
    if hp != member.hp:
        verb = "regains" if hp > member.hp else "loses"
        total = "" if member.max_hp is None else f"/{member.max_hp}"
        text = f"{member.name} {verb} {abs(hp - member.hp)} HP: {hp}{total}."
        turn.emit(HpChanged(member.id, hp), text)


def columns_in(rules: Ruleset, state: State) -> dict[str, RosterColumn]:
    """The rules' roster columns, and any other in which a member has a value, as after an award."""
    held: dict[str, list[Stat]] = {}
    for word, stat in (pair for member in state.members for pair in member.stats):
        if word not in rules.roster_columns and stat != "":
            held.setdefault(word, []).append(stat)
    return rules.roster_columns | {
        word: RosterColumn(label_of(word), is_text=holds_text(stats))
        for word, stats in held.items()
    }


def xp_of(rules: Ruleset, member: Member) -> int:
    column = rules.roster_columns.get(XP, RosterColumn(XP))
    xp = formula_value(column, member.stats_under(rules).get(XP, ""))
    return int(xp) if isinstance(xp, int | float) else 0


def conditions_in(rules: Ruleset, state: State) -> list[str]:
    """Those of the rules, and any that a member still has from a rule that is gone."""
    held = (name for member in state.members for name, _ in member.conditions)
    return list(dict.fromkeys([*rules.conditions, *held]))
