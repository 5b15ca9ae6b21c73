"""Events and full faction clocks that wait for the GM."""

from hexnb.rules.action import Action
from hexnb.rules.events import RemindersDue
from hexnb.rules.phrases import stopped
from hexnb.rules.schedule import falling_today
from hexnb.rules.state import Reminder, State
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import Faction, World

EVENT, FACTION = "event:", "faction:"
DELAYS = (1, 3, 7, 30)


def remind_of_events(turn: Turn) -> None:
    """At dawn. An event is due only by this fact, so no edit can make one due in the past."""
    if turn.world.own.events and (events := falling_today(turn.world, turn.state)):
        names = {EVENT + event.key: event.name for event in events}
        turn.emit(RemindersDue(names), stopped(f"Today: {'; '.join(names.values())}"))


def remind_of_clock(turn: Turn, faction: Faction) -> None:
    turn.emit(RemindersDue({FACTION + faction.key: faction.name}))


def due(state: State) -> dict[str, Reminder]:
    """Those that aren't put off, oldest first."""
    return {key: each for key, each in state.reminders.items() if each.until <= state.day}


def summary(world: World, key: str, reminder: Reminder) -> str:
    """One line, however often it has fallen due."""
    calendar = world.ruleset.calendar

    def day(number: int) -> str:
        return f"{calendar.date(number)} (day {number})" if calendar.rows else f"day {number}"

    what = f"The clock of {reminder.name} is full" if key.startswith(FACTION) else reminder.name
    if reminder.times == 1:
        return f"{what}: {day(reminder.first)}."
    return f"{what}: {reminder.times:,} times, from {day(reminder.first)} to {day(reminder.last)}."


def texts_of(world: World, key: str) -> tuple[str, str]:
    """The GM's notes on it, and the words prepared for players."""
    if key.startswith(FACTION):
        faction = world.own.factions.get(key.removeprefix(FACTION))
        return faction.goal if faction else "", ""
    event = world.own.events.get(key.removeprefix(EVENT))
    return (event.notes, event.read_aloud) if event else ("", "")


def reminder_prompt(world: World, key: str, reminder: Reminder) -> Action:
    (notes, words), params = texts_of(world, key), {"event": key}
    delays = (Action("put_off", count(n, "day"), params | {"days": n}) for n in DELAYS)
    choices = (
        # Its day tells this time apart from the last, for whoever watches for new prompts.
        Action("mark_done", "Done", params, cost=f"day {reminder.last}"),
        Action("put_off", "Put off…", params, question="For how long?", choices=tuple(delays)),
        Action("tell_players", "Tell the players…", params | {"words": words}, needs="words"),
    )
    question = f"{summary(world, key, reminder)} {notes}".strip()
    return Action("mark_done", "Event", params, question=question, choices=choices)
