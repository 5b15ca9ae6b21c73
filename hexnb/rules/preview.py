"""Finds what an action is sure to cost, and what it risks, by playing it with chance left out."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hexnb.dice import D6, Ask, Dice, Notation
from hexnb.dice.base import EffectT
from hexnb.formulas import parse_effects
from hexnb.rules.engine import Situation, Step, Surroundings, step
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.rulebook import Rulebook
from hexnb.rules.state import State
from hexnb.rules.supplies import is_die
from hexnb.words import count, join, percent
from hexnb.world import Ruleset, World
from hexnb.world.procedure_records import ActionRow, Rule

_LEFT_OUT = {"ask", "encounter", "hazard", "roll", "tell", "find"}
_SETBACKS = {"lost", "veer", "delay", "add", "harm", "spend", "encounter", "hazard"}
_NOTHING = "nothing"


class _CertainRules(Rulebook):
    """The rules, less every effect that hangs on a die, a table or an answer."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self._certain: dict[tuple[tuple[str, ...], str], list[Rule]] = {}

    def matching(self, moments: tuple[str, ...], stage: str) -> list[Rule]:
        if (found := self._certain.get((moments, stage))) is None:
            kept = map(_certain_part, super().matching(moments, stage))
            found = [r for r in kept if r.then or (r.dice and self._odds_are_shown(r, moments[0]))]
            self._certain[moments, stage] = found
        return found

    def _odds_are_shown(self, rule: Rule, moment: str) -> bool:
        """Whether a button names this roll as its risk, or asks something that may change it."""
        own = self.rules.actions.get(moment)
        asked = (self.rules.choices.get(name) for name in (own.asks if own else ()))
        return any(choice and choice.shown != "always" for choice in asked) or any(
            rule.roll in risks_of(row) for row in ([own] if own else self.rules.actions)
        )


def risks_of(row: ActionRow) -> list[str]:
    """Each is the name of a roll, or words to show as they are."""
    return [name.strip() for name in row.risk.split(",") if name.strip()]


def _certain_part(rule: Rule) -> Rule:
    """A check keeps its roll, and words only the result that is worth a mention."""
    then, otherwise = parse_effects(rule.then), parse_effects(rule.otherwise)
    if not rule.dice:
        kept = (effect.written for effect in then if effect.verb not in _LEFT_OUT)
        return rule.model_copy(update={"then": "; ".join(kept)})
    hit, _, miss = rule.says.partition(" / ")
    bad_hit, bad_miss = (any(e.verb in _SETBACKS for e in each) for each in (then, otherwise))
    if otherwise and (not then or bad_miss > bad_hit):
        says = f"{_NOTHING} / {miss or rule.otherwise}"
    else:
        says = f"{hit or rule.then} / {_NOTHING}"
    return rule.model_copy(update={"then": "", "otherwise": "", "says": says})


_certain_rules = lru_cache(maxsize=32)(_CertainRules)


def preview_surroundings(world: World, state: State) -> Surroundings:
    return Surroundings(world, state, _certain_rules(world.ruleset))


class Uneventful(Dice):
    """Every check misses, and its odds are noted. Any other roll is as high as it can be."""

    def __init__(self) -> None:
        self.chances: dict[str, str] = {}
        """By the roll's name: `lost 1-in-6`."""

    def roll(
        self, ask: Ask, effect: Callable[[int], EffectT], words: Callable[[int], str] | None = None
    ) -> EffectT:
        if words and (odds := _odds(ask.dice, words)):
            self.chances.setdefault(ask.name, odds)
        highest = effect(max(ask.dice.chances))
        return False if isinstance(highest, bool) else highest  # type: ignore[return-value]


@lru_cache(maxsize=1024)
def _odds(dice: Notation, words: Callable[[int], str]) -> str:
    faces = [face for face in dice.chances if words(face) != _NOTHING]
    if not faces:
        return ""
    share = f"{len(faces)}-in-6" if dice == D6 else percent(sum(dice.chances[f] for f in faces))
    return f"{words(faces[0])} {share}"


class Preview(NamedTuple):
    happenings: tuple[h.Happening, ...]
    chances: dict[str, str]

    @property
    def spent(self) -> list[h.Spent]:
        return [each for each in self.happenings if isinstance(each, h.Spent)]

    def supplies(self, rules: Ruleset) -> str:
        """`5 rations and 3 wood; no fire`."""
        used = Counter[str]()
        for spent in self.spent:
            used.update(dict(zip(spent.sources, spent.used, strict=True)))
            # What counts of a usage die is how often it is rolled.
            if dice := [source for source in spent.sources if is_die(rules, source)]:
                used[dice[0]] += spent.amount - spent.short - sum(spent.used)
        amounts = join(cost_of(rules, n, supply) for supply, n in used.items() if n)
        lacks = join(dict.fromkeys(rules.lack_of(s.supply) for s in self.spent if s.short))
        return "; ".join(filter(None, (amounts, lacks)))

    def conditions(self) -> list[str]:
        """`+1 Fever`."""
        changes = (each for each in self.happenings if isinstance(each, h.ConditionAdjusted))
        gains = (f"+{c.by} {c.condition.capitalize()}" for c in changes if c.by and c.by > 0)
        return list(dict.fromkeys(gains))

    def same_as(self, other: "Preview", rules: Ruleset) -> bool:
        """Supplies that could have been drawn on, and weren't, make no difference."""
        mine, theirs = (
            (p.supplies(rules), p.chances, [e for e in p.happenings if not isinstance(e, h.Spent)])
            for p in (self, other)
        )
        return mine == theirs


def cost_of(rules: Ruleset, amount: int, supply: str) -> str:
    """`2 rations`, or for a usage die, `1 use of oil`."""
    if is_die(rules, supply):
        return f"{count(amount, 'use')} of {supply}"
    return rules.amount_of(amount, supply)


def preview(land: Surroundings, now: Situation, action: Step) -> Preview:
    """`land` comes from `preview_surroundings`. Raises `RuleError` if the action is refused."""
    dice = Uneventful()
    return Preview(step(land, now, action, dice, dawn=False).happenings, dice.chances)
