"""The watch that turns inside a site add up to."""

from dataclasses import replace

from hexnb.formulas import Effect, every_effect, parse_effects
from hexnb.rules.engine import Situation, Surroundings, clock
from hexnb.rules.engine.runner import Runner
from hexnb.rules.events import WatchBegun
from hexnb.rules.narration import Narrator
from hexnb.rules.state import Member
from hexnb.rules.turn import Turn
from hexnb.world.procedure_records import Rule

_OF_THE_WILDS = {"encounter", "hazard", "lost", "veer", "delay", "find"}


def burns(effect: Effect, supply: str) -> bool:
    return effect.verb in {"spend", "forgo"} and effect.names[0] == supply


class _SiteRunner(Runner):
    """Runs a watch's rules, less the wilderness's dangers and the light that turns have paid."""

    def _left_out(self, effect: Effect) -> bool:
        return effect.verb in _OF_THE_WILDS or burns(effect, self.rules.config.site_light)

    def run_rule(self, rule: Rule) -> bool:
        effects = [*every_effect((*parse_effects(rule.then), *parse_effects(rule.otherwise)))]
        only_words = all(each.verb == "tell" or self._left_out(each) for each in effects)
        return not (only_words and any(map(self._left_out, effects))) and super().run_rule(rule)

    def _carry_out(self, effect: Effect, members: list[Member] | None, roll: str) -> None:
        if self._left_out(effect):
            return
        if effect.verb == "spend":
            # A night's fire may fall back on torches, which are burning already.
            light = self.rules.config.site_light
            effect = replace(effect, names=tuple(name for name in effect.names if name != light))
        super()._carry_out(effect, members, roll)


def site_runner(turn: Turn) -> Runner:
    land, now = Surroundings(turn.world, turn.state), Situation.of(turn.state)
    return _SiteRunner(land, now, turn.dice, Narrator(turn).tell)


def pass_site_watch(turn: Turn) -> None:
    """It counts as the procedure's action for a watch spent on a place, and has its dice."""
    row = turn.rules.action_of_kind("visit")
    action = row.key if row else ""
    turn.say(f"The {turn.rules.watches[turn.state.watch]} watch is over.")
    turn.separate_dice(0)
    turn.emit(WatchBegun(action))
    run = site_runner(turn)
    run.action, run.reason = action, "night" if run.night else "site"
    clock.start_watch(run, action)
    run.run_stage("start")
    clock.finish_watch(run, dawn=True)
