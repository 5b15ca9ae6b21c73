"""The clock, the weather and encounters."""

from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import Encounter, Question, State, Today, Unfinished, Weather
from hexnb.rules.state.replacing import replace


class WatchBegun(PlayEvent):
    action: str

    def apply(self, state: State) -> State:
        today = state.today._replace(actions=(*state.today.actions, self.action))
        return replace(state, today=today, offer=None)


class WatchHeld(PlayEvent):
    unfinished: Unfinished

    def apply(self, state: State) -> State:
        return replace(state, unfinished=self.unfinished)


class TimePassed(PlayEvent):
    day: int
    watch: int

    def apply(self, state: State) -> State:
        today = state.today if self.day == state.day else Today()
        return replace(state, day=self.day, watch=self.watch, today=today, rerolls=0, visit=None)


class WeatherRolled(PlayEvent):
    weather: Weather
    season: str

    def apply(self, state: State) -> State:
        return replace(state, weather=self.weather)


class ActionDeclared(PlayEvent):
    """An action that takes no time."""

    action: str

    def apply(self, state: State) -> State:
        today = state.today._replace(actions=(*state.today.actions, self.action))
        return replace(state, today=today)


class QuestionAsked(PlayEvent):
    question: Question

    def apply(self, state: State) -> State:
        return replace(state, questions=(*state.questions, self.question))


class QuestionAnswered(PlayEvent):
    answer: str

    def apply(self, state: State) -> State:
        return replace(state, questions=state.questions[1:], unfinished=None)


class EntryUsed(PlayEvent):
    entry: str
    times: int

    def apply(self, state: State) -> State:
        return replace(state, used=state.used | {self.entry: self.times})


class Rerolled(PlayEvent):
    def apply(self, state: State) -> State:
        return replace(state, rerolls=state.rerolls + 1)


class HazardMet(PlayEvent):
    result: str


class EncounterOpened(PlayEvent):
    """A reroll opens the same id again."""

    encounter: Encounter

    def apply(self, state: State) -> State:
        queued = tuple(other for other in state.queued if other.id != self.encounter.id)
        count = max(state.encounters, self.encounter.id)
        return replace(state, encounter=self.encounter, queued=queued, encounters=count)


class EncounterUpdated(PlayEvent):
    """The GM's changes to the open encounter."""

    encounter: Encounter

    def apply(self, state: State) -> State:
        return replace(state, encounter=self.encounter)


class CreatureHpChanged(PlayEvent):
    hp: dict[int, int]
    """By each individual's number."""

    def apply(self, state: State) -> State:
        assert state.encounter
        groups, first = [], 1
        for group in state.encounter.creatures:
            hp = tuple(self.hp.get(number, was) for number, was in enumerate(group.hp, first))
            groups.append(replace(group, hp=hp, max_hp=tuple(map(max, hp, group.max_hp))))
            first += len(hp)
        return replace(state, encounter=replace(state.encounter, creatures=tuple(groups)))


class EncounterQueued(PlayEvent):
    encounter: Encounter

    def apply(self, state: State) -> State:
        return replace(state, queued=(*state.queued, self.encounter), encounters=self.encounter.id)


class EncounterCorrected(PlayEvent):
    """An ended encounter's whole record, which replaces any before it."""

    encounter: Encounter
    outcome: str
    seen_as: str
    """The only words about it that players get."""
    damage: int

    @property
    def was_fight(self) -> bool:
        """A party that fled has fought only if someone was hurt first."""
        hurt = self.damage > 0 or self.encounter.any_hurt
        return self.outcome == "fought" or (self.outcome == "fled" and hurt)

    def apply(self, state: State) -> State:
        if self.encounter.day != state.day:
            return state
        fights = [fight for fight in state.today.fights if fight != self.encounter.id]
        fights += [self.encounter.id] if self.was_fight else []
        return replace(state, today=state.today._replace(fights=tuple(fights)))


class EncounterEnded(EncounterCorrected):
    """Its outcome is an `Ending`, or `dismissed` if it never happened."""

    def apply(self, state: State) -> State:
        return replace(super().apply(state), encounter=None, unfinished=None)
