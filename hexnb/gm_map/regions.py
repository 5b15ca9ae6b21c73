"""Which region each hex is drawn in, and where a region's name is written."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from hexnb.drawing.scene import Zone
from hexnb.grid import Cell, chunk_cells, chunk_of, disk, distance
from hexnb.words import fold
from hexnb.world import WILDS, World
from hexnb.world.records import REGION_RINGS

_MOST_FOR_ONE_NAME = 120
"""A piece of a region with more hexes than this is named in each chunk that it fills enough."""
_ENOUGH_OF_A_CHUNK = 6


class Regions:
    """Hexes are looked up only as they are drawn, so a large world takes no longer."""

    def __init__(self, world: World, remembered: int) -> None:
        self._world = world
        self._area = lru_cache(remembered)(self._find_area)
        self._by_centre = lru_cache(remembered)(self._place_by_centre)
        self._in_chunk = lru_cache(remembered)(self._place_in_chunk)
        self._in_piece: dict[Cell, Cell | None] = {}
        self._in_large_piece: set[Cell] = set()
        self._around: dict[Cell, str] = {}

    def look_up_all(self) -> None:
        """For when every hex is to be drawn, which this makes quicker."""
        if not self._around and self._world.own.regions:
            cells = list(self._world.own.hexes)
            self._around = dict(zip(cells, self._world.regions_around(cells), strict=True))

    def zone(self, cell: Cell) -> Zone | None:
        return self._area(cell)[0]

    def is_named_in(self, cell: Cell) -> bool:
        """A name goes near its region's centre, or else amid each piece of the region."""
        zone, centre, near_centre = self._area(cell)
        if not zone:
            return False
        place = centre and self._by_centre(zone, centre)
        if place and near_centre:
            return cell == place
        if cell not in self._in_piece and cell not in self._in_large_piece:
            self._measure_piece(cell, zone, place)
        if cell in self._in_piece:
            return cell == self._in_piece[cell]
        return cell == self._in_chunk(zone, chunk_of(cell))

    def _find_area(self, cell: Cell) -> tuple[Zone | None, Cell | None, bool]:
        """A hex's region, that region's centre, and whether the hex is among the 19 around it."""
        world, found = self._world, self._world.own.hexes.get(cell)
        # A world with no regions is tiled with nameless ones, which are not worth a border.
        if not found or not (found.region or world.own.regions):
            return None, None, False
        name = found.region or self._around.get(cell) or world.region_around(cell).name
        if not (region := world.own.regions.get(fold(name))):
            return None if name == WILDS else Zone(name), None, False
        zone = None if region.name == WILDS else Zone(region.name, region.dangerous)
        centre = region.centre
        near = centre and (not found.region or distance(cell, centre) <= REGION_RINGS)
        return zone, centre, bool(near)

    def _measure_piece(self, start: Cell, zone: Zone, named_in: Cell | None) -> None:
        """Follow the hexes joined to this one, until they end or prove too many for one name."""
        piece, waiting = {start}, [start]
        while waiting:
            for cell in disk(waiting.pop(), 1):
                if cell not in piece and self.zone(cell) == zone:
                    piece.add(cell)
                    waiting.append(cell)
            if len(piece) > _MOST_FOR_ONE_NAME or not self._in_large_piece.isdisjoint(piece):
                self._in_large_piece |= piece
                return
        place = named_in if named_in in piece else self._place_amid(zone, piece)
        self._in_piece |= dict.fromkeys(piece, place)

    def _place_by_centre(self, zone: Zone, centre: Cell) -> Cell | None:
        return self._place(zone, disk(centre, REGION_RINGS), centre)

    def _place_in_chunk(self, zone: Zone, chunk: Cell) -> Cell | None:
        cells = [cell for cell in chunk_cells(chunk) if self.zone(cell) == zone]
        return self._place_amid(zone, cells) if len(cells) >= _ENOUGH_OF_A_CHUNK else None

    def _place_amid(self, zone: Zone, cells: Collection[Cell]) -> Cell | None:
        points = {cell: complex(*self._world.grid.centre(cell)) for cell in sorted(cells)}
        mean = sum(points.values()) / len(points)
        return self._place(zone, cells, min(points, key=lambda cell: abs(points[cell] - mean)))

    def _place(self, zone: Zone, cells: Iterable[Cell], middle: Cell) -> Cell | None:
        """A hex of the region near this middle, with no name of its own and few paths."""
        world = self._world

        def clutter(cell: Cell) -> tuple[int, Cell]:
            return distance(cell, middle) + 2 * len(world.own.paths.under(cell)), cell

        for cell in sorted(cells, key=clutter):
            if self.zone(cell) == zone and not (world.features_at(cell) or world.hex(cell).name):
                return cell
        return None
