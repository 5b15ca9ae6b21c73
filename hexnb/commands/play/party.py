"""The GM's and the Quartermaster's word on members and supplies."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from pydantic import AfterValidator

from hexnb.commands.arguments import Name, SignedAmount, Text
from hexnb.commands.play.roster_values import RosterValue, with_values
from hexnb.errors import RuleError
from hexnb.rules import members, supplies
from hexnb.rules.events import MemberChanged, MemberRemoved, TravelChanged
from hexnb.rules.state import Member, MemberKind, MemberStatus
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint, slug
from hexnb.world import PartyMember, Ruleset
from hexnb.world.fields import Folded, WordList, as_text
from hexnb.world.roster_columns import stats_of_row
from hexnb.world.settings import Amount

Traits = Annotated[WordList, AfterValidator(lambda traits: tuple(map(fold, traits)))]


def member_from(row: PartyMember, rules: Ruleset | None = None) -> Member:
    """Where only one of `hp` and `max_hp` is given, it serves for both."""
    stats = tuple(sorted(stats_of_row(rules, row).items())) if rules else ()
    hp = row.max_hp if row.hp is None else row.hp
    max_hp = row.hp if row.max_hp is None else row.max_hp
    return Member(
        row.id, row.name, row.kind, hp, max_hp, row.player, row.status, row.traits, (), stats
    )


def supply_name(turn: Turn, name: str) -> str:
    """`Ration` and `torch` mean the rations and torches already carried."""
    word = fold(name)
    return next((w for w in (word, f"{word}s", f"{word}es") if w in turn.state.supplies), word)


def change_supplies(turn: Turn, changes: dict[Name, SignedAmount], reason: Name = "ruling") -> None:
    if not any(changes.values()):
        raise RuleError("Say what changes, and by how much.")
    turn.title = "Supplies"
    for name, by in changes.items():
        resource = supply_name(turn, name)
        if by > 0:
            supplies.change(turn, resource, by, reason)
        elif by and resource not in turn.state.supplies:
            raise RuleError(f"The party carries no “{name}”.{hint(name, turn.state.supplies)}")
        elif by:
            carried = supplies.carried(turn, resource)
            if carried:
                supplies.change(turn, resource, max(by, -carried), reason)
            if carried < -by:
                turn.say(f"The party had only {turn.rules.amount_of(carried, resource)}.")


def change_hp(turn: Turn, member: Name, by: SignedAmount) -> None:
    found = members.find_member(turn.state, member)
    turn.title = f"HP of {found.name}"
    members.change_hp(turn, found, by)
    if not turn.facts:
        turn.say(f"{found.name} stays at {found.hp} HP.")


def _details(turn: Turn, member: Member) -> dict[str, object]:
    rules, state = turn.rules, turn.state
    own = {k: v for k, v in asdict(member).items() if k not in {"conditions", "stats"}}
    conditions = {name: member.condition(name) for name in members.conditions_in(rules, state)}
    stats = {word: stat for word, stat in member.stats_under(rules).items() if stat != ""}
    blanks = dict.fromkeys(members.columns_in(rules, state), "")
    return own | conditions | blanks | rules.member_stats | stats


def _enrol(turn: Turn, member: Member, text: str) -> None:
    if any(fold(m.name) == fold(member.name) for m in turn.state.members if m.id != member.id):
        raise RuleError(f"Someone is already called “{member.name}”. Pick another name.")
    if member.hp is not None and member.max_hp is not None and member.hp > member.max_hp:
        raise RuleError(f"{member.hp} HP is over {member.name}'s maximum of {member.max_hp}.")
    turn.emit(MemberChanged(member), text)


def add_member(
    turn: Turn,
    name: Name,
    kind: Annotated[MemberKind, Folded] = "pc",
    hp: Amount | None = None,
    max_hp: Amount | None = None,
    player: Text = "",
    status: Annotated[MemberStatus, Folded] = "out",
    traits: Traits = (),
    columns: dict[Name, RosterValue] | None = None,
    **values: RosterValue,
) -> None:
    id = slug(name)
    # Under the id of one who has left, a namesake would get that one's values from the sheet.
    while not id or turn.rules.sheet_stats.get(id) or any(m.id == id for m in turn.state.members):
        id += "+"
    row = PartyMember(
        id=id,
        name=name,
        kind=kind,
        hp=hp,
        max_hp=max_hp,
        player=player,
        status=status,
        traits=traits,
    )
    turn.title = f"{name} joins"
    new = with_values(turn, member_from(row), values | (columns or {}))
    _enrol(turn, new, f"{name} joins the party ({kind}, {status}).")


def update_member(
    turn: Turn,
    member: Name,
    name: Name | None = None,
    kind: Annotated[MemberKind, Folded] | None = None,
    hp: Amount | None = None,
    max_hp: Amount | None = None,
    player: Text | None = None,
    status: Annotated[MemberStatus, Folded] | None = None,
    traits: Traits | None = None,
    columns: dict[Name, RosterValue] | None = None,
    **values: RosterValue,
) -> None:
    old = members.find_member(turn.state, member)
    given: dict[str, Any] = {"name": name, "kind": kind, "hp": hp, "max_hp": max_hp}
    given |= {"player": player, "status": status, "traits": traits}
    new = replace(old, **{field: value for field, value in given.items() if value is not None})
    if hp is None and max_hp is not None:
        new = replace(new, hp=max_hp if old.hp is None else min(old.hp, max_hp))
    new = replace(new, max_hp=new.hp) if new.max_hp is None else new
    new = with_values(turn, new, values | (columns or {}))
    was, now = (_details(turn, each) for each in (old, new))
    changed = [
        f"{field.replace('_', ' ')} {as_text(value) or 'none'}"
        for field, value in now.items()
        if value != was.get(field)
    ]
    if not changed:
        raise RuleError(f"That changes nothing about {old.name}.")
    turn.title = f"Change {old.name}"
    _enrol(turn, new, f"{old.name}: {', '.join(changed)}.")


def remove_member(turn: Turn, member: Name) -> None:
    found = members.find_member(turn.state, member)
    turn.title = f"{found.name} leaves"
    turn.emit(MemberRemoved(found.id), f"{found.name} is struck from the roster.")


def set_travel(turn: Turn, means: Name | None = None, encumbered: bool | None = None) -> None:
    name = turn.state.means if means is None else fold(means)
    if name not in turn.config.travel:
        raise RuleError(f"“{name}” is not a means of travel.{hint(name, turn.config.travel)}")
    laden = turn.state.encumbered if encumbered is None else encumbered
    turn.title = "Means of travel"
    turn.emit(TravelChanged(name, laden), f"Means of travel: {name}{', encumbered' * laden}.")
