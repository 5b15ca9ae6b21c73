"""Where something that a player put on the map belongs, now that the map may be corrected."""

from bisect import bisect_right
from operator import attrgetter

from hexnb.for_players.view_cache import ViewCache
from hexnb.grid import Cell
from hexnb.journal import Journal
from hexnb.rules import State, events

_TURNING_POINTS = events.OffsetChanged, events.BearingsFound, events.PartyPlaced


def cell_now(journal: Journal, cell: Cell, after: int, state: State | None = None) -> Cell:
    """Where to show a hex that was marked just after this entry of the journal.

    It moves only if the party was astray then, and has its bearings in `state`, which is by
    default the present one. Only play that stands is read, so an undo moves it back, if at all.
    """
    if not (corrected := (state or journal.now.state).corrected):
        return cell
    facts = journal.cached_facts(_TURNING_POINTS)
    before = bisect_right(facts, after, key=attrgetter("entry"))
    if not (before and isinstance(facts[before - 1].event, events.OffsetChanged)):
        return cell
    belief = ViewCache.of(journal).reuse(
        ("belief", after), [facts], lambda: journal.state_after(after).belief
    )
    return belief.land_at(cell) if belief and belief.layers[-1].id in corrected else cell
