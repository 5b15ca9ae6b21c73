"""The one way out from a campaign to its players.

Each value is copied by name into a record of `known`, and each list is ordered by what players
know, so that neither a new field nor the order of a sheet can give anything away.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, groupby
from operator import attrgetter
from typing import TypeVar

from hexnb.for_players.belief import players_chart
from hexnb.for_players.chronicle import Chronicle, as_marked, player_marks, player_reports
from hexnb.for_players.differences import known_differences
from hexnb.for_players.mapper_work import MapperWork, mapper_work
from hexnb.for_players.party import known_companion, ledger_row
from hexnb.for_players.phone_state import phone_state
from hexnb.for_players.public_id import public_id
from hexnb.for_players.seen_land import Seen, SeenCells
from hexnb.for_players.shown import known_handouts, known_people
from hexnb.for_players.snapshots import Snapshot, snapshot
from hexnb.for_players.view_cache import ViewCache
from hexnb.grid import Cell, Grid, chunk_of
from hexnb.journal import Journal
from hexnb.journal.fact_cache import Facts
from hexnb.markup import without_links
from hexnb.players import known
from hexnb.players.expedition import Expedition, Find, PlayerReport
from hexnb.players.field_types import Legs
from hexnb.players.mapper_work import Note
from hexnb.players.view import PlayerView
from hexnb.rules import events
from hexnb.rules.knowledge import as_known, public_date
from hexnb.rules.mapper_notes import mapper_notes
from hexnb.rules.supplies import is_die

T = TypeVar("T")


def player_view(journal: Journal, *, map: bool = True, at: Snapshot | None = None) -> PlayerView:
    """`map=False` leaves out a map that is shared. Nothing here can add one that isn't.

    `at` gives the view of an earlier moment.
    """
    at, mapped, kept = at or snapshot(journal), map and journal.shares_map, ViewCache.of(journal)
    work = mapper_work(journal, at.now)
    chronicle = Chronicle(player_marks(journal, at.now.state, at.entry), player_reports(journal))
    with kept.lock:
        builder = _Builder(at, kept, chronicle, mapped=mapped)
        # Players' grid has the usual anchor, so under another its cells are not the GM's.
        same_cells = builder.world.grid.anchor == Grid().anchor
        chunks = builder.seen.chunks if same_cells else None
        shown = builder.everything(work)
    phones = phone_state(journal, at, shown.map)
    return PlayerView(shown, ready_chunks=chunks, campaign=public_id(journal), phones=phones)


def _way(moves: Facts) -> tuple[list[Cell | None], set[Cell]]:
    """The hexes in order, with None for a jump, and their chunks."""
    way: list[Cell | None] = []
    for fact in moves:
        event = fact.event
        moved = isinstance(event, events.PartyMoved | events.MovedAstray)
        way += (*event.entered, event.position.cell) if moved else (None, fact.cell)
    return way, {chunk_of(cell) for cell in set(way) if cell}


class _Builder:
    def __init__(
        self, at: Snapshot, kept: ViewCache, chronicle: Chronicle, *, mapped: bool
    ) -> None:
        (_, self.prep, self.state), self.story = at.now, at.story
        self.mapped, self.kept, self.chronicle = mapped, kept, chronicle
        self.world = self.prep.world
        self.players = players_chart(self.world, self.state, self.story.bearings)
        self.label = kept.reuse("labels", [self.world.grid], lambda: cache(self.world.grid.label))
        chart, belief = self.players.chart, self.players.belief
        self.seen = Seen({})
        if mapped:
            sources = self.world, chart.seen, chart.crossed, belief
            self.seen = kept.reuse(
                "land", sources, lambda: kept.land.seen(self.world, chart, belief)
            )
        self.cells = SeenCells(self.seen.chunks)
        inputs = self.prep, chart.known, chart.visited, self.state.named
        self.places = self.reuse("places", inputs, lambda: dict(self._places()))

    def reuse(self, name: object, inputs: Iterable[object], make: Callable[[], T]) -> T:
        """`inputs` must hold all that `make` reads, but for hex numbers and the party's belief."""
        belief = self.story.bearings, self.players.held
        return self.kept.reuse(name, [self.mapped, self.label, *belief, *inputs], make)

    def where(self, cell: Cell | None) -> str | None:
        """A hex number is a piece of the map."""
        return self.label(cell) if cell and self.mapped else None

    def everything(self, work: MapperWork) -> known.Known:
        state, story = self.state, self.story
        dice = filter(partial(is_die, self.world.ruleset), state.supplies)
        return known.Known(
            format=known.FORMAT,
            name=self.world.config.name,
            day=state.day,
            watch=self.world.ruleset.watches[state.watch],
            season=self.world.ruleset.season(state.day),
            weather=state.weather.text,
            astray=self.mapped and self.players.held and bool(state.out),
            supplies=tuple(self.world.ruleset.carried(state.supplies).items()),
            lacks=tuple(state.lacks),
            party=tuple(map(known_companion, state.members)),
            roles=tuple(state.roles.items()),
            map=self.map(work) if self.mapped else None,
            places=self.reuse("sorted places", [self.places], self.sorted_places),
            rumors=tuple(sorted(self.rumors(), key=lambda rumor: (rumor.heard, rumor.text))),
            encounters=self.reuse("met", [story.encounters], lambda: tuple(self.encounters())),
            ledger=self.kept.rows("ledger", story.supplies, ledger_row),
            loot=self.reuse("loot", [story.loot, story.encounters], lambda: tuple(self.loot())),
            date=public_date(self.world, state.day),
            announcements=tuple(
                known.Announcement(fact.day, fact.event.text) for fact in story.announcements
            ),
            people=tuple(known_people(state, self.cells, self.label, held=self.players.held)),
            handouts=tuple(known_handouts(self.world, state)),
            expeditions=tuple(self.expeditions()),
            usage_dice=tuple(dice),
            own_map=work.own_map,
        )

    def map(self, work: MapperWork) -> known.KnownMap:
        world, chart = self.world, self.players.chart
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
            notes=tuple(sorted(chain(self.typed_notes(), work.notes), key=attrgetter("hex"))),
            drawings=work.drawings,
            numbering=world.grid.numbering,
            picture=self.seen.picture,
            differences=known_differences(self.prep, self.state, self.cells, self.places),
        )

    def typed_notes(self) -> Iterator[Note]:
        for cell, text in mapper_notes(self.prep, self.state).items():
            yield Note(self.label(cell), without_links(text))

    def legs(self, way: Iterable[Cell | None]) -> Legs:
        return tuple(
            tuple(self.label(cell) for cell, _ in groupby(leg))
            for seen, leg in groupby(way, lambda cell: bool(cell) and cell in self.cells)
            if seen
        )

    def _places(self) -> Iterator[tuple[str, known.Place]]:
        chart = self.players.chart
        for id in chart.known:
            if seen := as_known(self.prep, self.state, chart, id):
                hex, visited = self.where(seen.cell), id in chart.visited
                yield id, known.Place(seen.name, hex, visited, seen.read_aloud)

    def sorted_places(self) -> tuple[known.Place, ...]:
        places = self.places.values()
        return tuple(sorted(places, key=lambda p: (p.name, p.hex or "", p.visited, p.read_aloud)))

    def rumors(self) -> Iterator[known.KnownRumor]:
        for fact in self.story.rumors:
            mark = self.chronicle.marks.get(fact.event.rumor.id)
            r = as_marked(self.state.rumors[fact.event.rumor.id], mark)
            told = r.text, r.status, r.heard, r.source, r.settled, self.where(r.pin)
            yield known.KnownRumor(
                *told, fact.session, fact.expedition, mark.author if mark else ""
            )

    def encounters(self) -> Iterator[known.Meeting]:
        first: dict[int, tuple[bool, int | None, int | None]] = {}
        last, count_placed = {}, self.players.count_placed(self.story.encounters)
        for index, fact in enumerate(self.story.encounters):
            id = fact.event.encounter.id
            first.setdefault(id, (index < count_placed, fact.session, fact.expedition))
            last[id] = fact.event
        for id, (placed, session, expedition) in first.items():
            ended, met = last[id], last[id].encounter
            if ended.outcome != "dismissed":
                believed = None if self.players.held else met.believed or met.cell
                hex = self.where(met.cell if placed else believed)
                yield known.Meeting(
                    met.day, met.watch, ended.outcome, hex, ended.seen_as, session, expedition
                )

    def loot(self) -> Iterator[known.LootRow]:
        """What an encounter brought goes by what the party saw of it, as last corrected."""
        ended = (fact.event for fact in self.story.encounters)
        seen = {e.encounter.id: e.seen_as or "an encounter" for e in ended}
        for fact in self.story.loot:
            e = fact.event
            reason = e.reason if e.encounter is None else seen[e.encounter]
            awarded = e.shares if isinstance(e, events.XpAwarded) else ()
            shares = tuple((share.name, share.amount) for share in awarded)
            told = e.item, e.change, e.balance, reason, shares
            yield known.LootRow(fact.day, fact.watch, *told, fact.session, fact.expedition)

    def expeditions(self) -> Iterator[Expedition]:
        story = self.story
        finds = self.reuse("finds", [story.finds, story.believed_finds, self.places], self.finds)
        starts = [f for f in story.expeditions if isinstance(f.event, events.ExpeditionStarted)]
        ended = (f for f in story.expeditions if isinstance(f.event, events.ExpeditionEnded))
        ends = {fact.expedition: fact for fact in ended}
        both = story.moves, story.believed_moves
        moves = self.reuse("moves", both, lambda: self.players.moves(*both))
        index = partial(bisect_left, moves, key=attrgetter("id"))
        for fact in starts:
            start, end = fact.event, ends.get(fact.event.number)
            yield Expedition(
                start.number,
                fact.day,
                end.day if end else None,
                start.name,
                tuple(start.members),
                self.route(start.number, moves[index(fact.id) : index(end.id) if end else None]),
                finds.get(start.number, ()),
                self.prep.reports.get(start.number, ""),
                tuple(
                    PlayerReport(each.author, each.content.text)
                    for each in self.chronicle.reports.get(start.number, ())
                ),
            )

    def route(self, number: int, moves: Facts) -> Legs:
        last = moves[-1] if moves else None
        way, chunks = self.kept.reuse(("way", number), [last], lambda: _way(moves))
        inputs = way, *map(self.seen.chunks.get, chunks)
        return self.reuse(("route", number), inputs, lambda: self.legs(way))

    def finds(self) -> dict[int | None, tuple[Find, ...]]:
        """A place counts for the expedition that found it, and once for each that reached it."""
        found: dict[str, tuple[int | None, int]] = {}
        reached: dict[str, dict[int | None, int]] = defaultdict(dict)
        for fact in self.players.told(self.story.finds, self.story.believed_finds):
            match fact.event:
                case events.FeatureFound(feature=id) | events.FeatureFoundAstray(feature=id):
                    found[id] = fact.expedition, fact.day
                case events.FeatureVisited(feature=id) | events.FeatureVisitedAstray(feature=id):
                    reached[id].setdefault(fact.expedition, fact.day)
                case events.FeatureHidden(feature=id):
                    reached.pop(id, None)
        finds = defaultdict(list)
        for id, place in self.places.items():
            if id in found and found[id][0] not in reached[id]:
                finds[found[id][0]].append(Find(found[id][1], place.name, place.hex))
            for expedition, day in reached[id].items() if place.visited else ():
                finds[expedition].append(Find(day, place.name, place.hex, reached=True))
        order = attrgetter("day", "reached", "name", "hex")
        return {number: tuple(sorted(each, key=order)) for number, each in finds.items()}
