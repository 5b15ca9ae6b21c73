"""Turns what happens in a step into the campaign's events, with the words that tell them."""

from collections.abc import Callable
from typing import Any, get_type_hints

from hexnb.dice import tell
from hexnb.dice.outlines import with_depths
from hexnb.grid import Cell
from hexnb.rules import discovery, events, factions, members, reminders, straying, supplies
from hexnb.rules.believed_hexes import belief_shown
from hexnb.rules.creature_groups import SURPRISES, completed
from hexnb.rules.encounter_wording import in_singular
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.runner import Runner
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Encounter, Position
from hexnb.rules.state.campaign import rumors_about
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world.threat import own_numbers

FEATURE_TABLE = "feature"


def runner_for(turn: Turn, now: Situation | None = None, again: Encounter | None = None) -> Runner:
    """An engine that plays on this turn. `again` is an encounter that the next one replaces."""
    land = Surroundings(turn.world, turn.state)
    return Runner(land, now or Situation.of(turn.state), turn.dice, Narrator(turn, again).tell)


def place_name(turn: Turn, cell: Cell) -> str:
    found = turn.world.hex(cell)
    name = found.name or next((f.name for f in turn.world.features_at(cell) if f.haven), "")
    belief = belief_shown(turn.world, turn.state)
    believed = belief.offset.believed_of(cell) if belief else cell
    theirs = "" if believed == cell else f"; their {turn.label(believed)}"
    return f"{found.label} ({name}{name and ', '}{found.terrain}{theirs})"


def describe(encounter: Encounter) -> str:
    lead = "Distance" if encounter.number is None else f"Number {encounter.number}, distance"
    what = stopped(encounter.with_dice or encounter.result)
    surprise = "" if encounter.surprise == "neither" else f"; {SURPRISES[encounter.surprise]}"
    return f"{what} {lead} {encounter.distance}, reaction {encounter.reaction}{surprise}"


_Method = Callable[[Any, Any], None]
_NARRATORS: dict[type, _Method] = {}


def _narrates(method: _Method) -> _Method:
    """Registers a method for the kind that it takes. `singledispatchmethod` is slow to call."""
    kind, *_ = get_type_hints(method).values()
    _NARRATORS[kind] = method
    return method


class Narrator:
    def __init__(self, turn: Turn, again: Encounter | None = None) -> None:
        self.turn, self._again = turn, again
        self._on_journey = False

    def tell(self, happening: h.Happening) -> None:
        _NARRATORS[type(happening)](self, happening)

    @_narrates
    def _begun(self, begun: h.Begun) -> None:
        turn = self.turn
        turn.title = begun.title
        if not begun.takes_time:
            turn.emit(events.ActionDeclared(begun.action))
            turn.separate_dice(1 + len(turn.state.today.actions))
            return
        turn.emit(events.WatchBegun(begun.action))
        kind = turn.rules.actions[begun.action].kind
        self._on_journey = kind in {"fast travel", "resume"}
        if turn.state.journey:
            text = "" if kind == "resume" else "The journey ends here."
            turn.emit(events.JourneyChanged(None), text)

    @_narrates
    def _said(self, said: h.Said) -> None:
        self.turn.say(in_singular(self.turn.world, said.text, said.with_dice)[0])

    # Movement

    @_narrates
    def _moved(self, moved: h.Moved) -> None:
        """The party sees and meets what there is in each hex on the way."""
        turn, position, entered = self.turn, moved.position, moved.entered
        crossed = entered[:-1] + (() if position.origin else (position.cell,))
        straying.move(turn, position, entered, crossed)
        text = self._progress(turn.state.position, position, entered)
        turn.emit(events.PartyMoved(position, entered, crossed), text)
        for cell in entered:
            # First, or the GM is told of contradictions that players never see.
            discovery.check_bearings(turn, cell)
            discovery.look(turn, cell)
            factions.meet_at(turn, cell)
            for rumor in rumors_about(turn.state, cell):
                turn.say(f"A rumor points to {turn.label(cell)}: “{rumor.text}”")

    def _progress(self, was: Position, now: Position, entered: tuple[Cell, ...]) -> str:
        place = place_name(self.turn, now.cell)
        if now.origin:
            verb = (
                "enters" if entered else "backs off in" if now.progress < was.progress else "is in"
            )
            return f"The party {verb} {place}: {now.progress} of {count(now.cost, 'watch')}."
        if now.cell == was.origin:
            return f"The party is back in {place}."
        if not entered and not was.origin:
            miles = count(round(now.carry * self.turn.config.hex_miles, 1), "mile")
            return f"The party has made {miles} towards the hex {now.heading}." if now.carry else ""
        through = "".join(f"{place_name(self.turn, cell)}, then " for cell in entered[:-1])
        return f"The party crosses {through}{place}."

    @_narrates
    def _lost(self, lost: h.Lost) -> None:
        ending = "stops" if lost.made_way else "makes no progress"
        ending = "veers off its course" if lost.veered else ending
        self.turn.emit(events.GotLost(lost.veered), f"The party loses its way, and {ending}.")
        if lost.veered:
            straying.veer(self.turn, lost.meant, lost.instead)

    @_narrates
    def _delayed(self, delayed: h.Delayed) -> None:
        text = f"The party loses {count(delayed.by, 'watch')} of travel."
        text = "The party is held up, and gets no further." if delayed.by < 0 else text
        self.turn.emit(events.DelayChanged(delayed.left), text)

    @_narrates
    def _set_out(self, set_out: h.SetOut) -> None:
        turn, journey = self.turn, set_out.journey
        days = count(journey.watches // len(turn.rules.watches), "day")
        goal = place_name(turn, journey.route[-1])
        turn.say(f"The party takes the road to {goal}: {count(len(journey.route), 'hex')}, {days}.")

    @_narrates
    def _journey_broken(self, broken: h.JourneyBroken) -> None:
        self.turn.emit(events.JourneyChanged(broken.journey))

    # Places and tables

    @_narrates
    def _visited(self, visited: h.Visited) -> None:
        discovery.visit(self.turn, self.turn.world.own.features[visited.feature])

    @_narrates
    def _found(self, found: h.Found) -> None:
        turn = self.turn
        if found.feature:
            discovery.reveal(turn, turn.world.own.features[found.feature], "Found")
        elif not found.offer:
            turn.say("The search finds nothing.")
        elif turn.state.offer is None:
            here = Scope.of(turn.world, turn.state)
            table = here.table(FEATURE_TABLE)
            name = tell(turn.dice, FEATURE_TABLE, table, here.table, retold=True).text
            text = f"Nothing hidden is left here. A new feature is on offer: {name}"
            turn.emit(events.FeatureOffered(name), stopped(text))

    @_narrates
    def _met(self, met: h.Met) -> None:
        assert met.details
        turn, state, (told, number, distance, reaction) = self.turn, self.turn.state, met.details
        again, self._again = self._again, None
        day, watch = turn.dated or turn.clock
        stamp = state.encounters + 1, day, turn.rules.watches[watch], met.cell, met.area.name
        if again:
            stamp = again.id, again.day, again.watch, again.cell, again.region
        own, rated = own_numbers(turn.world.own.creatures, told.text, with_depths(told.entries))
        new = Encounter(
            *(*stamp, met.table.name, told.text, number, distance, reaction),
            with_dice=told.with_dice,
            then=met.then,
            uses=met.uses,
            entry_threat=own,
            rated=rated,
            believed=again.believed if again else straying.believed_hex(state, met.cell),
        )
        new = completed(turn, new)
        if state.encounter and not again:
            turn.emit(events.EncounterQueued(new), stopped(f"Then another: {describe(new)}"))
        else:
            turn.emit(events.EncounterOpened(new), stopped(f"Encounter: {describe(new)}"))
        for note in told.notes:
            turn.say(stopped(f"The table's note: {note}"))
        if met.then:
            turn.say(stopped(f"When it ends: {'; '.join(met.then)}"))

    @_narrates
    def _hazard(self, hazard: h.HazardRolled) -> None:
        text, _ = in_singular(self.turn.world, hazard.text, hazard.with_dice)
        self.turn.emit(events.HazardMet(text), stopped(f"Hazard: {text}"))

    @_narrates
    def _table_rolled(self, rolled: h.TableRolled) -> None:
        self.turn.table_rolls.append(rolled.entries)

    @_narrates
    def _used(self, used: h.UseCounted) -> None:
        self.turn.emit(events.EntryUsed(used.entry, used.times))

    @_narrates
    def _asked(self, asked: h.Asked) -> None:
        self.turn.emit(events.QuestionAsked(asked.question), asked.question.text)

    # The party

    @_narrates
    def _gained(self, gained: h.Gained) -> None:
        if gained.amount:
            supplies.change(self.turn, gained.supply, gained.amount, gained.reason)

    @_narrates
    def _spent(self, spent: h.Spent) -> None:
        turn = self.turn
        for source, used in zip(spent.sources, spent.used, strict=True):
            if used:
                supplies.change(turn, source, -used, spent.reason)
        if spent.short:
            lack, left = turn.rules.lack_of(spent.supply), turn.state.supplies.get(spent.supply, 0)
            counted = spent.sources and not supplies.is_die(turn.rules, spent.supply)
            short = f": {turn.rules.amount_of(spent.short, spent.supply)} short" if counted else ""
            lacked = events.SupplyLacked(spent.supply, spent.short, left, lack)
            turn.emit(lacked, f"{lack.capitalize()}{short}.")
            if lack not in turn.state.lacks:
                turn.emit(events.LacksChanged((*turn.state.lacks, lack)))

    @_narrates
    def _lacks_cleared(self, _: h.LacksCleared) -> None:
        self.turn.emit(events.LacksChanged(()))

    @_narrates
    def _hp_changed(self, changed: h.HpAdjusted) -> None:
        member = next(m for m in self.turn.state.members if m.id == changed.member)
        members.change_hp(self.turn, member, changed.by)

    @_narrates
    def _condition_changed(self, changed: h.ConditionAdjusted) -> None:
        turn, name, values = self.turn, changed.condition.capitalize(), dict(changed.members)
        for id, value in changed.members:
            turn.emit(events.ConditionChanged(id, changed.condition, value))
        who = join(member.name for member in turn.state.members if member.id in values)
        if changed.by is None:
            turn.say(f"All {name} is lost: {who}.")
        else:
            turn.say(f"{'+' if changed.by > 0 else '−'}{abs(changed.by)} {name}: {who}.")

    @_narrates
    def _counter_set(self, counter: h.CounterAdjusted) -> None:
        self.turn.emit(events.CounterSet(counter.counter, counter.value))

    # The clock

    @_narrates
    def _watch_ending(self, _: h.WatchEnding) -> None:
        if not self._on_journey:
            discovery.look(self.turn, self.turn.state.cell)

    @_narrates
    def _held(self, held: h.Held) -> None:
        rolled = self.turn.rolled_in(held.watch.day, held.watch.watch)
        self.turn.emit(events.WatchHeld(held.watch._replace(rolled=rolled)))

    @_narrates
    def _time_passed(self, passed: h.ClockAdvanced) -> None:
        self.turn.emit(events.TimePassed(passed.day, passed.watch))

    @_narrates
    def _weather_changed(self, changed: h.WeatherChanged) -> None:
        turn, weather, day = self.turn, changed.weather, self.turn.state.day
        felt = ((name, getattr(weather, name)) for name in ("travel", "navigation", "sight"))
        effects = ", ".join(f"{name} {by:+}" for name, by in felt if by)
        turn.emit(
            events.WeatherRolled(weather, turn.rules.season(day)),
            stopped(f"Day {day} dawns: {weather.text}{effects and f' ({effects})'}"),
        )
        if day > 1:
            factions.advance(turn)
        reminders.remind_of_events(turn)

    @_narrates
    def _dawn_rules(self, dawn: h.DawnRules) -> None:
        self.turn.separate_dice(int(dawn.running))
