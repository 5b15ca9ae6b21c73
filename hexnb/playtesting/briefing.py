"""Tells the party what players would be told. Nothing else writes to its knowledge."""

from collections.abc import Iterable

from hexnb.grid import Cell
from hexnb.playtesting.knowledge import ROAD, TRAIL, Average, PartyKnowledge
from hexnb.rules import Fact, State, events
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine.step import MOVING
from hexnb.rules.events import Event
from hexnb.rules.knowledge import public_terrain
from hexnb.world import World


class Briefing:
    def __init__(self, world: World, state: State, food: str) -> None:
        self._world, self._food = world, food
        self._scope = Scope(Surroundings(world, state), Situation.of(state))
        self.known = PartyKnowledge(world.grid, Average(self._scope.value("eaters")))
        self._untold: list[Event] = []
        """While the party is astray, it can put nothing that it sees on its map."""
        self._way, self._watches, self._eaten = [state.cell], 0, 0
        """Since it last timed its steps, and since dawn."""

    def tell(self, facts: Iterable[Fact[Event]], state: State) -> None:
        known = self.known
        for fact in facts:
            event = fact.event
            if type(event) in _ABOUT_PLACES:
                self._untold.append(event)
            elif type(event) in _ABOUT_THE_DAY:
                self._note(event)
        known.cell, known.part_way = state.believed_cell, bool(state.position.origin)
        known.food = state.supplies.get(self._food, 0)
        if state.astray:
            self._way, self._watches = [], 0
            return
        for event in self._untold:
            self._map(event, state)
        self._untold.clear()
        if not known.part_way and self._way[:1] != [state.cell]:
            if len(self._way) > 1 and self._watches:
                known.time_steps(self._way, self._watches / self._world.ruleset.day_watches)
            self._way, self._watches = [state.cell], 0

    def tell_haven(self) -> None:
        self.known.havens[self.known.cell] = None
        self.known.hungry = False

    def tell_barred(self, end: Cell) -> None:
        self.known.steps[self.known.cell][end] = None

    def tell_nothing_here(self) -> None:
        self.known.searched.add(self.known.cell)

    def _note(self, event: Event) -> None:
        match event:
            case events.WatchBegun():
                self._watches += self._world.ruleset.actions[event.action].kind in MOVING
            case events.SupplyChanged(resource=self._food) if event.change < 0:
                self._eaten -= event.change
                self.known.hungry = False
            case events.SupplyLacked(resource=self._food):
                self._eaten += event.shortfall
                self.known.hungry = True
            case events.TimePassed(watch=0):
                if self.known.cell not in self.known.havens:
                    self.known.daily_food.add(self._eaten)
                self._eaten = 0

    def _map(self, event: Event, state: State) -> None:
        known = self.known
        match event:
            case events.HexesSeen():
                for cell in event.cells:
                    self._see(cell)
            case events.PartyMoved():
                self._way += event.entered if self._way else ()
                for cell in event.crossed:
                    self._cross(cell, state)
            case events.PartyPlaced():
                self._cross(event.cell, state)
            case events.FeatureFound():
                known.sights[event.feature] = event.sighting.cell
            case events.FeatureVisited():
                known.visited.add(known.sights.pop(event.feature, known.cell))
                known.clues.pop(event.feature, None)
                self._give_clues(event.feature, state)
            case events.RumorHeard():
                self._give_clues(event.rumor.id, state)
            case events.RumorPinned() if event.pin:
                known.pins[event.pin] = None

    def _give_clues(self, key: str, state: State) -> None:
        for feature in self._world.own.features.under(f"unlocked by:{key}"):
            if feature.id not in state.chart.visited:
                self.known.clues[feature.id] = feature.hex

    def _cross(self, cell: Cell, state: State) -> None:
        """Adjoining land always shows, so where none does, the map ends."""
        if cell not in self.known.crossed:
            self.known.crossed.add(cell)
            for other in self._world.grid.neighbours(cell):
                if other not in state.chart.seen:
                    self.known.steps[cell][other] = None

    def _see(self, cell: Cell) -> None:
        known = self.known
        known.seen[cell] = None
        for other in self._world.grid.neighbours(cell):
            if other in known.seen:
                for start, end in (cell, other), (other, cell):
                    kind = known.steps[start][end] = self._step_kind(start, end)
                    if kind in (ROAD, TRAIL):
                        known.roads[end] = None

    def _step_kind(self, start: Cell, end: Cell) -> str | None:
        land = self._scope.land
        terrain = land.ground(end).terrain
        # That disguised ground bars the way is learnt only by trying it.
        if terrain.seen_as:
            terrain = public_terrain(self._world, terrain.name)
        elif self._scope.obstacle(start, end):
            return None
        paths = land.path_kinds(start, end)
        return ROAD if ROAD in paths else TRAIL if TRAIL in paths else terrain.going


_ABOUT_PLACES = {
    *(events.HexesSeen, events.PartyMoved, events.PartyPlaced),
    *(events.FeatureFound, events.FeatureVisited, events.RumorHeard, events.RumorPinned),
}
_ABOUT_THE_DAY = {events.WatchBegun, events.SupplyChanged, events.SupplyLacked, events.TimePassed}
