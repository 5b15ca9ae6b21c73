"""Events and full faction clocks that wait for the GM."""

from hexnb.rules.action import Action
from hexnb.rules.events import RemindersDue
from hexnb.rules.phrases import stopped
from hexnb.rules.schedule import falling_today
from hexnb.rules.state import Reminder, State
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import Faction, World
from hexnb.world.aliases import keys_of, once_called
from hexnb.world.scheduled_events import ScheduledEvent

EVENT, FACTION = "event:", "faction:"
DELAYS = (1, 3, 7, 30)


def key_of(world: World, state: State, record: ScheduledEvent | Faction) -> str:
    """A prompt keeps its key if what it is about is renamed while it waits."""
    if isinstance(record, Faction):
        keys = [FACTION + key for key in keys_of(world.own.factions, record)]
    else:
        keys = [EVENT + key for key in keys_of(world.own.events, record)]
    return next((key for key in keys if key in state.reminders), keys[0])


def _subject(world: World, key: str) -> ScheduledEvent | Faction | None:
    rows = world.own.factions if key.startswith(FACTION) else world.own.events
    found: ScheduledEvent | Faction | None = once_called(rows, key.partition(":")[2])
    return found


def name_of(world: World, key: str, reminder: Reminder) -> str:
    return (_subject(world, key) or reminder).name


def remind_of_events(turn: Turn) -> None:
    """At dawn. An event is due only by this fact, so no edit can make one due in the past."""
    if turn.world.own.events and (events := falling_today(turn.world, turn.state)):
        names = {key_of(turn.world, turn.state, event): event.name for event in events}
        turn.emit(RemindersDue(names), stopped(f"Today: {'; '.join(names.values())}"))


def remind_of_clock(turn: Turn, faction: Faction) -> None:
    turn.emit(RemindersDue({key_of(turn.world, turn.state, faction): faction.name}))


def due(state: State) -> dict[str, Reminder]:
    """Those that aren't put off, oldest first."""
    return {key: each for key, each in state.reminders.items() if each.until <= state.day}


def summary(world: World, key: str, reminder: Reminder) -> str:
    """One line, however often it has fallen due."""
    calendar = world.ruleset.calendar

    def day(number: int) -> str:
        return f"{calendar.date(number)} (day {number})" if calendar.rows else f"day {number}"

    name = name_of(world, key, reminder)
    what = f"The clock of {name} is full" if key.startswith(FACTION) else name
    if reminder.times == 1:
        return f"{what}: {day(reminder.first)}."
    return f"{what}: {reminder.times:,} times, from {day(reminder.first)} to {day(reminder.last)}."


def texts_of(world: World, key: str) -> tuple[str, str]:
    """The GM's notes on it, and the words prepared for players."""
    if isinstance(about := _subject(world, key), Faction):
        return about.goal, ""
    return (about.notes, about.read_aloud) if about else ("", "")


def reminder_prompt(world: World, key: str, reminder: Reminder) -> Action:
    (notes, words), params = texts_of(world, key), {"event": key}
    delays = (Action("put_off", count(n, "day"), params | {"days": n}) for n in DELAYS)
    choices = (
        Action("mark_done", "Done", params),
        Action("put_off", "Put off…", params, question="For how long?", choices=tuple(delays)),
        Action("tell_players", "Tell the players…", params | {"words": words}, needs="words"),
    )
    question = f"{summary(world, key, reminder)} {notes}".strip()
    subject = f"{key} on day {reminder.last}"
    return Action("mark_done", "Event", params, question=question, choices=choices, subject=subject)
