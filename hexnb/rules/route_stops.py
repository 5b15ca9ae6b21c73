"""What needs the GM, and so stops a party that is following a route."""

from collections.abc import Iterable, Iterator, Sequence

from hexnb.rules import events
from hexnb.rules.action import Action
from hexnb.rules.prompts import prompts
from hexnb.rules.record import Fact
from hexnb.rules.reminders import FACTION, name_of
from hexnb.rules.state import State
from hexnb.words import join
from hexnb.world import World

_BY_PROMPT = {"mark_rumor": "a rumor to settle", "accept_feature": "a feature is on offer"}
_BY_EVENT = {
    events.GotLost: ("lost", "the party has lost its way"),
    events.HazardMet: ("hazard", "a hazard"),
    events.FactionMet: ("faction", "a faction is met"),
}


class StopCheck:
    """Looks at one watch after another. Only what is new is a reason to stop."""

    def __init__(self, world: World, state: State, lacks: Iterable[str]) -> None:
        self._world, self._state = world, state
        self._prompts = set(self._open_prompts())
        self.lacks = {*lacks, *state.lacks}
        """The shortfalls that the GM knows of."""

    def _open_prompts(self) -> dict[str, Action]:
        asked = prompts(self._world, self._state)
        return {each.subject: each for each in asked if each.name != "answer"}

    def _in_brief(self, prompt: Action) -> str:
        """The prompt's own card has the rest."""
        if key := prompt.params.get("event"):
            name = name_of(self._world, key, self._state.reminders[key])
            return f"the clock of {name} is full" if key.startswith(FACTION) else f"{name} is due"
        return _BY_PROMPT.get(prompt.name, prompt.question)

    def after(self, facts: Sequence[Fact[events.Event]], state: State) -> dict[str, str]:
        """The reasons to stop after a watch, each with its words."""
        before, self._state = self._state, state
        return dict(self._reasons([fact.event for fact in facts], before, state))

    def _reasons(
        self, happened: list[events.Event], before: State, state: State
    ) -> Iterator[tuple[str, str]]:
        if state.encounter:
            yield "encounter", "an encounter"
        if state.questions:
            yield "question", "the rules ask a question"
        yield from (_BY_EVENT[type(each)] for each in happened if type(each) in _BY_EVENT)
        if before.belief and any(isinstance(each, events.BearingsFound) for each in happened):
            yield "bearings", "the party has its bearings"
        new_feature = events.FeatureFoundAstray if state.belief else events.FeatureFound
        if found := [each for each in happened if isinstance(each, new_feature)]:
            yield "feature", f"{len(found)} new features" if found[1:] else "a new feature"
        if lacks := self._new_lacks(happened):
            yield "shortfall", f"a shortfall ({join(lacks)})"
        standing = {member.id for member in before.out if member.hp}
        if down := [m.name for m in state.members if m.id in standing and not m.hp]:
            yield "hp", f"{join(down)} {'are' if down[1:] else 'is'} at 0 HP"
        if new := [each for key, each in self._open_prompts().items() if key not in self._prompts]:
            yield "prompt", "; ".join(dict.fromkeys(map(self._in_brief, new)))

    def _new_lacks(self, happened: list[events.Event]) -> list[str]:
        """A shortfall is over once the party has had enough of that supply again."""
        short = {each.reason for each in happened if isinstance(each, events.SupplyLacked)}
        used = (e for e in happened if isinstance(e, events.SupplyChanged) and e.change < 0)
        met = {self._world.ruleset.lack_of(each.resource) for each in used}
        new, self.lacks = short - self.lacks, (self.lacks - met) | short
        return sorted(new)
