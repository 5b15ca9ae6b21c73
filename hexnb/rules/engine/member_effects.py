"""The effects that change members: their HP, and conditions such as fever."""

from hexnb.formulas import Effect
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.recorder import Recorder
from hexnb.rules.state import Member
from hexnb.world.settings import MAX_AMOUNT


def change_members(run: Recorder, effect: Effect, members: list[Member] | None, roll: str) -> None:
    """An amount is worked out, and any dice rolled, for each member."""
    verb, was, changed = effect.verb, run.member, dict[str, Member]()
    ids = members and {member.id for member in members}
    by_amount: dict[int | None, list[tuple[str, int]]] = {}
    for member in run.party:
        if ids is not None and member.id not in ids:
            continue
        run.member = member
        if verb in {"harm", "heal"}:
            if member.hp is not None:
                by = max(run.amount(effect, roll, f"HP for {member.name}"), 0)
                new = member.with_hp_changed(by if verb == "heal" else -by)
                if new != member:
                    changed[member.id] = new
                    run.happen(h.HpAdjusted(member.id, (new.hp or 0) - member.hp))
            continue
        (name,), had = effect.names, member.condition(effect.names[0])
        by = 0 if verb == "clear" else run.amount(effect, roll, f"{name} for {member.name}")
        value = {"add": had + by, "remove": had - by, "clear": 0}[verb]
        if (value := min(max(value, 0), MAX_AMOUNT)) != had:
            changed[member.id] = member.with_condition(name, value)
            by_amount.setdefault(None if verb == "clear" else value - had, []).append(
                (member.id, value)
            )
    run.member = was and changed.get(was.id, was)
    if changed:
        run.party = tuple(changed.get(member.id, member) for member in run.party)
    for change, values in by_amount.items():
        run.happen(h.ConditionAdjusted(effect.names[0], change, tuple(values)))
