"""Exploring a site turn by turn."""

from typing import Annotated, Literal

from pydantic import Field

from hexnb.commands.arguments import Name
from hexnb.errors import RuleError
from hexnb.formulas import parse_effects
from hexnb.rules import discovery, supplies
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.destinations import destination
from hexnb.rules.engine.supply_use import take, use_die
from hexnb.rules.events import (
    FeatureVisited,
    JourneyChanged,
    SiteTurnPassed,
    SiteVisitChanged,
    TimePassed,
    WatchBegun,
)
from hexnb.rules.narration import Narrator, runner_for
from hexnb.rules.readiness import check_ready
from hexnb.rules.site_clock import (
    clock_time,
    counts_torches,
    current_visit,
    needs_torch,
    wandering_table,
    watch_minutes,
)
from hexnb.rules.site_watch import burns, pass_site_watch
from hexnb.rules.state import SiteVisit
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import Feature

WANDERING_ROLL = "wandering"
_FIRST_SERIES = 1000
"""Each minute of a watch has a series of dice from here up, apart from all of the wilderness's."""


def _inside(turn: Turn) -> tuple[Feature, SiteVisit]:
    if found := current_visit(turn.world, turn.state):
        return found
    raise RuleError("The party isn't inside a site. Enter one first.")


def _came_with_a_torch(turn: Turn, site: Feature) -> bool:
    """Whether the last watch went to this site, and its rules charged a torch for that."""
    supply, state = turn.config.site_light, turn.state
    match [f.event for f in turn.history.facts(WatchBegun, FeatureVisited, TimePassed, last=3)]:
        case [WatchBegun(action), FeatureVisited(site.id), TimePassed()]:
            rules = (rule for rule in turn.rules.rules if action in rule.on)
            charged = any(burns(e, supply) for rule in rules for e in parse_effects(rule.then))
            return site.dark and charged and turn.rules.lack_of(supply) not in state.lacks
    return False


def enter_site(turn: Turn, feature: Name | None = None) -> None:
    check_ready(state := turn.state)
    if not (name := feature or state.site):
        raise RuleError("The party is at no feature. Go to one, or name one in this hex.")
    site = destination(turn.world, state, name)
    if (inside := current_visit(turn.world, state)) and inside[0] == site:
        raise RuleError(f"The party is inside {site.name} already.")
    turn.title = f"Enter {site.name}"
    if state.visit and state.visit.feature == site.id:
        visit = state.visit._replace(inside=True)
    else:
        lit = turn.config.site_torch_turns * _came_with_a_torch(turn, site)
        visit = SiteVisit(site.id, light=state.visit.light if state.visit else lit)
    if state.journey:
        turn.emit(JourneyChanged(None), "The journey ends here.")
    if state.site != site.id:
        discovery.visit(turn, site)
    turn.emit(SiteVisitChanged(visit), f"The party enters {site.name}.")


def leave_site(turn: Turn) -> None:
    site, visit = _inside(turn)
    turn.title = f"Leave {site.name}"
    spent = f"{count(visit.turns, 'turn')} ({clock_time(visit.minutes)})"
    text = f"The party leaves {site.name}, after {spent}."
    turn.emit(SiteVisitChanged(visit._replace(inside=False)), text)


def use_torches(turn: Turn, torches: bool) -> None:
    _, visit = _inside(turn)
    turn.title = "Torches" if torches else "Other light"
    text = f"The party {'goes by torchlight' if torches else 'needs no torches'}."
    turn.emit(SiteVisitChanged(visit._replace(torches=torches)), text)


def _light_a_torch(turn: Turn) -> bool:
    """Whether there was one."""
    supply, state = turn.config.site_light, turn.state
    if not counts_torches(turn.world, state):
        return True
    had = supplies.carried(turn, supply)
    die = supplies.is_die(turn.rules, supply)
    left, short = use_die(had, 1, supply, turn.dice) if die else take(had, 1)
    # The ledger has one row for the lack, and not one for each turn in the dark.
    if not short or turn.rules.lack_of(supply) not in state.lacks:
        Narrator(turn).tell(h.Spent(supply, 1, (supply,), "light", (had - left,), short))
    return not short


def _one_turn(turn: Turn) -> bool:
    """Whether the GM has nothing new to deal with."""
    (site, visit), config, before = _inside(turn), turn.config, turn.state
    light: Literal["", "burning", "lit", "none"] = ""
    turn.separate_dice(_FIRST_SERIES + before.minutes)
    if needs_torch(turn.world, site, visit):
        light = "burning" if visit.light else "lit" if _light_a_torch(turn) else "none"
    burning = max((config.site_torch_turns if light == "lit" else visit.light) - 1, 0)
    length = config.site_turn_minutes
    visit = visit._replace(turns=visit.turns + 1, minutes=visit.minutes + length, light=burning)
    watch_over, minutes = divmod(before.minutes + length, watch_minutes(turn.world))
    news = [" A new torch is lit."] * (light == "lit") + [" There is no light."] * (light == "none")
    news += [" The torch burns out."] * (light in {"lit", "burning"} and not burning)
    text = f"{clock_time(visit.minutes)} inside.{''.join(news)}"
    turn.emit(SiteTurnPassed(site.name, visit, minutes, light), text)
    if watch_over:
        pass_site_watch(turn)
        turn.emit(SiteVisitChanged(visit))
        turn.separate_dice(_FIRST_SERIES + minutes + watch_minutes(turn.world))
    every, table = config.site_check_turns, wandering_table(turn.world, site)
    checks = every and visit.turns % every == 0 and config.site_check_chance
    if table and checks and _wanders(turn):
        run = runner_for(turn)
        run.roll_encounter(run.table(table), run.area)
    after = turn.state
    short = set(after.lacks) - set(before.lacks)
    return not (after.waiting or short or after.reminders != before.reminders)


def _wanders(turn: Turn) -> bool:
    return turn.dice.check(WANDERING_ROLL, turn.config.site_check_chance, "encounter", "nothing")


def pass_turn(turn: Turn, turns: Annotated[int, Field(ge=1, le=1000)] = 1) -> None:
    """Several turns stop early at an encounter, a question, a shortfall or an event."""
    check_ready(turn.state)
    site, visit = _inside(turn)
    for _ in range(turns):
        if not _one_turn(turn):
            break
    first, last = visit.turns + 1, _inside(turn)[1].turns
    turn.title = f"{f'Turn {last}' if first == last else f'Turns {first}–{last}'} in {site.name}"
