"""Time between watches, sessions, expeditions, roles and factions."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, get_args

from pydantic import Field

from hexnb.commands.arguments import Name, Text, Where
from hexnb.commands.play.land import check_start, put_party
from hexnb.commands.play.party import supply_name
from hexnb.errors import RuleError
from hexnb.rules import factions
from hexnb.rules import members as roster
from hexnb.rules import supplies as stores
from hexnb.rules.engine import Situation, clock
from hexnb.rules.events import (
    DelayChanged,
    ExpeditionEnded,
    ExpeditionStarted,
    FactionsMoved,
    JourneyChanged,
    LacksChanged,
    MemberChanged,
    ReminderClosed,
    RolesAssigned,
    SessionEnded,
    SessionStarted,
    WeatherRolled,
)
from hexnb.rules.narration import runner_for
from hexnb.rules.phrases import stopped
from hexnb.rules.readiness import check_settled
from hexnb.rules.reminders import key_of, remind_of_clock, summary
from hexnb.rules.state import Role, State
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world.date_reading import read_day
from hexnb.world.lookups import row_named
from hexnb.world.settings import Amount

MAX_DAYS = 3650
ROLES: tuple[Role, ...] = get_args(Role)


def _pass(turn: Turn, watches: int, *, heal: bool = False) -> None:
    """Run the clock with no encounters or costs, and sum up what the days brought."""
    check_settled(turn.state)
    before = turn.state
    if before.journey:
        turn.emit(JourneyChanged(None), "The journey ends here.")
    if before.delay:
        turn.emit(DelayChanged(max(before.delay - watches, 0)))
    living = tuple(member for member in before.members if member.status != "dead")
    first = len(turn.facts)
    with turn.telling(aloud=False):
        run = runner_for(turn, Situation.of(turn.state)._replace(party=living))
        clock.pass_freely(run, watches, rest=heal)
    dawns = (fact.event for fact in turn.facts[first:])
    _digest(turn, before, Counter(e.weather.text for e in dawns if isinstance(e, WeatherRolled)))


def _digest(turn: Turn, before: State, weathers: Counter[str]) -> None:
    state = turn.state
    if weathers.total() > 1:
        spells = (f"{text} ({count(n, 'day')})" for text, n in weathers.most_common(8))
        turn.say(f"Weather: {'; '.join(spells)}.")
    pairs = (factions.whereabouts(turn.world, each) for each in (before, state))
    for (faction, was), (_, now) in zip(*pairs, strict=True):
        news = [f"now in {turn.label(now.cell)}"] if now.cell and now.cell != was.cell else []
        news += [f"clock {now.progress} of {faction.clock}"] if now.progress != was.progress else []
        if news:
            turn.say(f"{faction.name}: {', '.join(news)}.")
    for old, new in zip(before.members, state.members, strict=True):
        if old.hp != new.hp:
            turn.say(f"{new.name} heals to {new.hp}/{new.max_hp} HP.")
    for key, reminder in state.reminders.items():
        if reminder != before.reminders.get(key):
            turn.say(f"Due: {summary(turn.world, key, reminder)}")
    watch_now = turn.rules.watches[state.watch]
    turn.say(stopped(f"It is day {state.day}, {watch_now}: {state.weather.text}"))


def pass_time(
    turn: Turn,
    watches: Annotated[int, Field(ge=0, le=MAX_DAYS)] = 0,
    days: Annotated[int, Field(ge=0, le=MAX_DAYS)] = 0,
) -> None:
    if not (watches or days):
        raise RuleError("Say how many watches or days pass.")
    spans = [count(n, unit) for n, unit in ((days, "day"), (watches, "watch")) if n]
    turn.title = f"Pass {join(spans)}"
    _pass(turn, watches + days * len(turn.rules.watches))


def pass_time_to(turn: Turn, date: Name) -> None:
    state, calendar = turn.state, turn.rules.calendar
    day = read_day(calendar, date, state.day + 1, today=state.day)
    if day <= state.day:
        raise RuleError(f"{calendar.date(day)} has already dawned. Pick a later day.")
    if day - state.day > MAX_DAYS:
        raise RuleError(f"{calendar.date(day)} is over {MAX_DAYS:,} days off. Pick an earlier day.")
    turn.title = f"Pass time to {calendar.date(day)}"
    _pass(turn, (day - state.day) * len(turn.rules.watches) - state.watch)


def downtime(
    turn: Turn, days: Annotated[int, Field(ge=1, le=MAX_DAYS)], heal: bool = False
) -> None:
    turn.title = f"Downtime, {count(days, 'day')}"
    _pass(turn, days * len(turn.rules.watches), heal=heal)


def start_session(turn: Turn) -> None:
    session = turn.state.session
    if session.under_way:
        raise RuleError(f"Session {session.number} is still going. End it first.")
    turn.title = f"Session {session.number + 1}"
    turn.emit(SessionStarted(session.number + 1), f"Session {session.number + 1} begins.")


def end_session(turn: Turn) -> None:
    if not turn.state.session.under_way:
        raise RuleError("No game session is going.")
    turn.title = f"End of session {turn.state.session.number}"
    turn.emit(SessionEnded(), f"Session {turn.state.session.number} ends.")


def _send_out(turn: Turn, going: set[str]) -> None:
    """Those named go out, and everyone else who lives stays at home."""
    for member in turn.state.members:
        moved = replace(member, status="out" if member.id in going else "home")
        if member.status != "dead" and moved != member:
            turn.emit(MemberChanged(moved))


def start_expedition(
    turn: Turn,
    members: list[Name] | None = None,
    start: Where | None = None,
    supplies: dict[Name, Amount] | None = None,
    name: Text = "",
) -> None:
    state = turn.state
    check_settled(turn.state)
    if state.expedition.under_way:
        raise RuleError(f"Expedition {state.expedition.number} is still out. End it first.")
    named = (roster.find_member(state, each) for each in members or ())
    going = list(state.out if members is None else dict.fromkeys(named))
    if dead := [member.name for member in going if member.status == "dead"]:
        raise RuleError(f"The dead can't go on an expedition: {join(dead)}.")
    if not any(member.kind == "pc" for member in going):
        raise RuleError("An expedition needs at least one PC. Say who goes.")
    number, names = state.expedition.number + 1, tuple(member.name for member in going)
    turn.title = f"Expedition {number}{name and ': '}{name}"
    _send_out(turn, {member.id for member in going})
    if start is not None:
        check_start(turn, cell := turn.world.cell(start))
        put_party(turn, cell)
    turn.emit(ExpeditionStarted(number, name, names), f"Setting out: {join(names)}.")
    turn.emit(LacksChanged(()))
    for given, amount in (supplies or {}).items():
        resource = supply_name(turn, given)
        if by := amount - stores.carried(turn, resource):
            stores.change(turn, resource, by, "outfitting")


def end_expedition(turn: Turn) -> None:
    check_settled(turn.state)
    if not turn.state.expedition.under_way:
        raise RuleError("No expedition is out.")
    turn.title = f"End of expedition {turn.state.expedition.number}"
    if turn.state.journey:
        turn.emit(JourneyChanged(None))
    if turn.state.delay:
        turn.emit(DelayChanged(0))
    names = join(member.name for member in turn.state.out) or "no one"
    _send_out(turn, set())
    turn.emit(ExpeditionEnded(), f"Going home: {names}.")


def assign_roles(turn: Turn, roles: dict[Role, Text]) -> None:
    """A role that is held stays held until the game session ends. A blank frees it."""
    held = turn.state.roles
    if turn.state.session.under_way and (
        taken := [role for role, player in roles.items() if held.get(role, player) != player]
    ):
        raise RuleError(f"Roles hold for a game session. End it before changing the {taken[0]}.")
    new = {role: player for role in ROLES if (player := (held | roles).get(role))}
    turn.title = "Roles"
    text = "; ".join(f"{role.capitalize()}: {player}" for role, player in new.items())
    turn.emit(RolesAssigned(new), f"{text or 'No one holds a role'}.")


def rotate_roles(turn: Turn) -> None:
    """Each role passes to the next of the players who hold one."""
    held = turn.state.roles
    players = list(dict.fromkeys(held.values()))
    if len(players) < 2:
        raise RuleError("Roles can rotate only among two or more players. Assign them first.")
    if turn.state.expedition.under_way:
        raise RuleError("Roles rotate between expeditions. End this one first.")
    following = dict(zip(players, players[1:] + players[:1], strict=True))
    assign_roles(turn, {role: following[player] for role, player in held.items()})


def set_faction(
    turn: Turn, name: Name, hex: Where | None = None, progress: Amount | None = None
) -> None:
    faction = row_named("faction", turn.world.own.factions, name)
    now = next(now for row, now in factions.whereabouts(turn.world, turn.state) if row is faction)
    was = now.progress
    if hex is None and progress is None:
        raise RuleError(f"Say which hex {faction.name} is in, or the progress on its clock.")
    if hex is not None:
        now = now._replace(cell=turn.world.cell(hex))
    if progress is not None:
        now = now._replace(progress=min(progress, faction.clock or 0))
    turn.title = faction.name
    where = turn.label(now.cell) if now.cell else "nowhere on the map"
    dial = f", clock {now.progress} of {faction.clock}" if faction.clock else ""
    turn.emit(FactionsMoved({faction.key: now}), f"{faction.name}: {where}{dial}.")
    if was < now.progress == faction.clock:
        remind_of_clock(turn, faction)
    elif (
        now.progress < was
        and (key := key_of(turn.world, turn.state, faction)) in turn.state.reminders
    ):
        turn.emit(ReminderClosed(key, faction.name, "withdrawn"))
