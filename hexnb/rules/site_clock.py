"""How the clock stands inside a site."""

from typing import NamedTuple

from hexnb.rules.state import SiteVisit, State
from hexnb.words import fold
from hexnb.world import Feature, World

MINUTES_A_DAY = 24 * 60
_TABLE_COLUMNS = ("table", "encounters", "encounter table")


class SiteClock(NamedTuple):
    """The party's time inside a site."""

    site: Feature
    turns: int
    minutes: int
    """Spent inside, on this visit."""
    turns_to_watch: int
    """Until the watch is over."""
    turns_to_check: int | None
    """Until the next wandering check, if the site has any."""
    light: int | None
    """The turns that the torch has left, or None if no torch is needed."""
    torches: int | None
    """The supply, or None if the party keeps no count of it."""


def watch_minutes(world: World) -> int:
    return MINUTES_A_DAY // len(world.ruleset.watches)


def clock_time(minutes: int) -> str:
    """`1 h 20 min`."""
    hours, rest = divmod(minutes, 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest or not hours))


def current_visit(world: World, state: State) -> tuple[Feature, SiteVisit] | None:
    """The site that the party is inside, unless a ruling or an edit has parted them."""
    visit = state.visit
    if not (visit and visit.inside and visit.feature == state.site and state.out):
        return None
    site = world.own.features.get(visit.feature)
    return (site, visit) if site and site.hex == state.cell else None


def own_table(world: World, site: Feature) -> str | None:
    """The table that a column of the site's names, or the one with the site's name."""
    named = [text for header, text in site.extra.items() if fold(header) in _TABLE_COLUMNS]
    return next(filter(world.written_table, (*named, site.name)), None)


def wandering_table(world: World, site: Feature) -> str | None:
    """A haven has only its own."""
    return own_table(world, site) or (None if site.haven else world.region_at(site.hex).table)


def needs_torch(world: World, site: Feature, visit: SiteVisit) -> bool:
    return site.dark and visit.torches and world.config.site_torch_turns > 0


def counts_torches(world: World, state: State) -> bool:
    supply = world.config.site_light
    return supply in world.ruleset.supplies or supply in state.supplies


def site_clock(world: World, state: State) -> SiteClock | None:
    if not (found := current_visit(world, state)):
        return None
    (site, visit), config = found, world.config
    every = config.site_check_turns
    checked = every and config.site_check_chance and wandering_table(world, site)
    return SiteClock(
        site,
        visit.turns,
        visit.minutes,
        -((state.minutes - watch_minutes(world)) // config.site_turn_minutes),
        every - visit.turns % every if checked else None,
        visit.light if needs_torch(world, site, visit) else None,
        world.ruleset.carried(state.supplies).get(config.site_light, 0)
        if counts_torches(world, state)
        else None,
    )
