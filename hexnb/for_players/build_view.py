"""The one way out from a campaign to its players.

Each value is copied by name into a record of `known`, and each list is ordered by what players
know, so that neither a new field nor the order of a sheet can give anything away.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from hexnb.for_players.belief import belief_of
from hexnb.for_players.last_watch import before_last_watch
from hexnb.for_players.seen_land import LandReader, Seen
from hexnb.for_players.shown import known_handouts, known_people
from hexnb.for_players.view_cache import Past, ViewCache
from hexnb.grid import Cell
from hexnb.journal import Journal
from hexnb.markup import without_links
from hexnb.players import known
from hexnb.players.view import PlayerView
from hexnb.rules import Member, events
from hexnb.rules.knowledge import as_known, public_date
from hexnb.rules.supplies import is_die

SECRET = "secret"
"""A condition whose name starts with this is the GM's alone."""


def player_view(journal: Journal, *, map: bool = True) -> PlayerView:
    """`map=False` leaves out a map that is shared. Nothing here can add one that isn't."""
    kept = ViewCache.of(journal)
    builder = _Builder(kept.past(journal), kept.land, mapped=map and journal.shares_map)
    return PlayerView(builder.everything())


def view_before_last_watch(journal: Journal, *, map: bool = True) -> PlayerView:
    """What players knew before the last command that passed time."""
    kept = ViewCache.of(journal)
    past = before_last_watch(journal, kept.past(journal))
    return PlayerView(_Builder(past, kept.land, mapped=map and journal.shares_map).everything())


def _companion(m: Member) -> known.Companion:
    conditions = tuple(each for each in m.conditions if not each[0].startswith(SECRET))
    return known.Companion(m.name, m.kind, m.status, m.hp, m.max_hp, conditions, m.player)


class _Builder:
    def __init__(self, past: Past, land: LandReader, *, mapped: bool) -> None:
        (_, self.prep, self.state), self.facts = past
        self.mapped = mapped
        self.world = self.prep.world
        self.belief = belief_of(self.facts, self.state)
        self.label = cache(self.world.grid.label)
        self.seen = land.seen(self.world, self.belief.chart) if mapped else Seen({}, (), (), ())
        self.places = dict(self._places())

    def where(self, cell: Cell | None) -> str | None:
        """A hex number is a piece of the map."""
        return self.label(cell) if cell and self.mapped else None

    def everything(self) -> known.Known:
        state = self.state
        return known.Known(
            format=known.FORMAT,
            name=self.world.config.name,
            day=state.day,
            watch=self.world.ruleset.watches[state.watch],
            season=self.world.ruleset.season(state.day),
            weather=without_links(state.weather.text),
            astray=self.mapped and state.astray is not None and bool(state.out),
            supplies=tuple(state.supplies.items()),
            lacks=state.lacks,
            party=tuple(map(_companion, state.members)),
            roles=tuple(state.roles.items()),
            map=self.map() if self.mapped else None,
            places=tuple(
                sorted(
                    self.places.values(),
                    key=lambda p: (p.name, p.hex or "", p.visited, p.read_aloud),
                )
            ),
            rumors=tuple(sorted(self.rumors(), key=lambda rumor: (rumor.heard, rumor.text))),
            encounters=tuple(self.encounters()),
            ledger=tuple(self.ledger()),
            loot=tuple(self.loot()),
            date=public_date(self.world, state.day),
            announcements=tuple(
                known.Announcement(fact.day, without_links(fact.event.words))
                for fact in self.facts
                if isinstance(fact.event, events.Announced)
            ),
            people=tuple(known_people(state, self.seen.cells, self.label)),
            handouts=tuple(known_handouts(self.world, state)),
            expeditions=tuple(self.expeditions()),
            usage_dice=tuple(name for name in state.supplies if is_die(self.world.ruleset, name)),
        )

    def map(self) -> known.KnownMap:
        world, chart = self.world, self.belief.chart
        return known.KnownMap(
            orientation=world.grid.orientation,
            parity=world.grid.parity,
            party=self.label(chart.position.cell),
            origin=self.where(chart.position.origin),
            progress=chart.position.progress,
            cost=chart.position.cost,
            trail=self.legs(chart.trail),
            hex_miles=world.config.hex_miles,
            looks=self.seen.looks,
            land=self.seen.land,
            links=self.seen.links,
            notes=tuple(
                sorted(
                    known.Note(self.label(c), without_links(t)) for c, t in self.prep.pins.items()
                )
            ),
            numbering=world.grid.numbering,
            picture=self.seen.picture,
        )

    def legs(self, way: Iterable[Cell | None]) -> known.Legs:
        return tuple(
            tuple(self.label(cell) for cell, _ in groupby(leg))
            for seen, leg in groupby(way, self.seen.cells.__contains__)
            if seen
        )

    def _places(self) -> Iterator[tuple[str, known.Place]]:
        chart = self.belief.chart
        for id in chart.known:
            if seen := as_known(self.prep, self.state, chart, id):
                hex, visited = self.where(seen.cell), id in chart.visited
                yield (
                    id,
                    known.Place(
                        without_links(seen.name), hex, visited, without_links(seen.read_aloud)
                    ),
                )

    def rumors(self) -> Iterator[known.Rumor]:
        for fact in self.facts:
            if type(fact.event) is events.RumorHeard:
                r = self.state.rumors[fact.event.rumor.id]
                words, source = without_links(r.text), without_links(r.source)
                told = words, r.status, r.heard, source, r.settled, self.where(r.pin)
                yield known.Rumor(*told, fact.session, fact.expedition)

    def encounters(self) -> Iterator[known.Meeting]:
        first: dict[int, tuple[bool, int | None, int | None]] = {}
        last = {}
        for facts, placed in ((self.belief.placed, True), (self.belief.adrift, False)):
            for fact in facts:
                if isinstance(fact.event, events.EncounterCorrected):
                    id = fact.event.encounter.id
                    first.setdefault(id, (placed, fact.session, fact.expedition))
                    last[id] = fact.event
        for id, (placed, session, expedition) in first.items():
            ended, met = last[id], last[id].encounter
            if ended.outcome != "dismissed":
                hex = self.where(met.cell) if placed else None
                yield known.Meeting(
                    met.day,
                    met.watch,
                    ended.outcome,
                    hex,
                    without_links(ended.seen_as),
                    session,
                    expedition,
                )

    def ledger(self) -> Iterator[known.LedgerRow]:
        for fact in self.facts:
            e = fact.event
            if type(e) is events.SupplyChanged:
                told = e.resource, e.change, e.balance, without_links(e.reason), 0
            elif type(e) is events.SupplyLacked:
                told = e.resource, 0, e.balance, e.reason, e.shortfall
            else:
                continue
            yield known.LedgerRow(fact.day, fact.watch, *told, fact.session, fact.expedition)

    def loot(self) -> Iterator[known.LootRow]:
        """What an encounter brought goes by what the party saw of it, as last corrected."""
        ended = (f.event for f in self.facts if isinstance(f.event, events.EncounterCorrected))
        seen = {e.encounter.id: e.seen_as or "an encounter" for e in ended}
        for fact in self.facts:
            if isinstance(e := fact.event, events.LootChanged):
                reason = without_links(e.reason if e.encounter is None else seen[e.encounter])
                awarded = e.shares if isinstance(e, events.XpAwarded) else ()
                shares = tuple((share.name, share.amount) for share in awarded)
                told = e.item, e.change, e.balance, reason, shares
                yield known.LootRow(fact.day, fact.watch, *told, fact.session, fact.expedition)

    def expeditions(self) -> Iterator[known.Expedition]:
        ways, finds = self.ways(), self.finds()
        story = (*self.belief.placed, *self.belief.adrift)
        ends = {f.expedition: f.day for f in story if isinstance(f.event, events.ExpeditionEnded)}
        for fact in story:
            if isinstance(start := fact.event, events.ExpeditionStarted):
                number = start.number
                yield known.Expedition(
                    number,
                    fact.day,
                    ends.get(number),
                    without_links(start.name),
                    start.members,
                    self.legs(ways[number]),
                    tuple(sorted(finds[number], key=lambda f: (f.day, f.reached, f.name, f.hex))),
                    without_links(self.prep.reports.get(number, "")),
                )

    def ways(self) -> dict[int | None, list[Cell | None]]:
        """Each expedition's hexes in order. None is a jump."""
        ways: dict[int | None, list[Cell | None]] = defaultdict(list)
        for fact in self.belief.placed:
            match fact.event:
                case events.ExpeditionStarted() | events.PartyPlaced():
                    ways[fact.expedition] += None, fact.cell
                case events.PartyMoved(position=position, entered=entered):
                    ways[fact.expedition] += *entered, position.cell
        return ways

    def finds(self) -> dict[int | None, list[known.Find]]:
        """A place counts for the expedition that found it, and once for each that reached it."""
        found: dict[str, tuple[int | None, int]] = {}
        reached: dict[str, dict[int | None, int]] = defaultdict(dict)
        for fact in self.belief.placed:
            match fact.event:
                case events.FeatureFound(feature=id):
                    found[id] = fact.expedition, fact.day
                case events.FeatureVisited(feature=id):
                    reached[id].setdefault(fact.expedition, fact.day)
                case events.FeatureHidden(feature=id):
                    reached.pop(id, None)
        finds = defaultdict(list)
        for id, place in self.places.items():
            if id in found and found[id][0] not in reached[id]:
                finds[found[id][0]].append(known.Find(found[id][1], place.name, place.hex))
            for expedition, day in reached[id].items() if place.visited else ():
                finds[expedition].append(known.Find(day, place.name, place.hex, reached=True))
        return finds
