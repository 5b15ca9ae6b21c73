"""A party that gets lost, and its twin that doesn't, in a world that looks as the first believes.

The geometry is worked out here on axial coordinates, apart from the code under test.
"""

import random
from collections import defaultdict
from itertools import combinations

import hexnb
from hexnb.grid import Grid, disk, distance
from tests.worlds import make_world

START, SIDE = (12, 12), 23
TERRAINS = ("forest", "swamp", "jungle")


class Reckoning:
    """Where a party is, and where it believes that it is."""

    def __init__(self, grid):
        self.grid = grid
        self.true = self.believed = grid.cell(*START)

    def true_of(self, cell):
        (q, r), (tq, tr), (bq, br) = map(self.grid.axial, (cell, self.true, self.believed))
        return self.grid.at_axial(q + tq - bq, r + tr - br)

    def step(self, direction, veer):
        self.true = self.grid.step(self.true, self.grid.turn(direction, veer))
        self.believed = self.grid.step(self.believed, direction)


class Likeness:
    """Groups the hexes and edges of the two worlds that must look alike."""

    def __init__(self):
        self._parent = {}

    def root(self, item):
        while (up := self._parent.setdefault(item, item)) != item:
            item = up
        return item

    def see(self, party, cells):
        pairs = [(c,) for c in cells] + [p for p in combinations(cells, 2) if distance(*p) == 1]
        for believed in pairs:
            true = frozenset(map(party.true_of, believed))
            self._parent[self.root(("true", true))] = self.root(("twin", frozenset(believed)))

    def groups(self):
        found = defaultdict(list)
        for item in sorted(self._parent, key=lambda item: (item[0], sorted(item[1]))):
            found[self.root(item)].append(item)
        return found.values()


def _likeness(grid, deeds, moves_part_way):
    party, alike, layer = Reckoning(grid), Likeness(), set()

    def see(centre):
        layer.update(disk(centre, 1))
        alike.see(party, sorted(layer))

    see(party.believed)
    for deed, way, veer in deeds:
        direction, was = grid.directions[way], (party.true, party.believed)
        if deed == "reveal":
            see(grid.step(party.believed, direction))
        elif deed in {"go", "back out"}:
            party.step(direction, veer)
            layer = set() if veer else layer
            see(party.believed)
            if deed == "back out" and moves_part_way:
                party.true, party.believed = was
                layer = set() if veer else layer
                see(party.believed)
    return alike


def twin_games(rules, orientation, parity, deeds, seed):
    grid, chance = Grid(orientation, parity), random.Random(seed)
    sheets = {side: defaultdict(list) for side in ("true", "twin")}
    hexes = {side: {} for side in sheets}
    for n, group in enumerate(_likeness(grid, deeds, rules in {"four-watch", "cairn"}).groups()):
        land = {"terrain": chance.choice(TERRAINS), "name": chance.choice(["", f"Vale {n}"])}
        visibility, river = chance.choice(["overt", "hidden", "", "", ""]), chance.random() < 0.2
        for side, cells in group:
            label = "-".join(sorted(map(grid.label, cells)))
            if len(cells) == 2:
                sheets[side]["paths"] += [{"kind": "river", "hexes": label}] * river
                continue
            hexes[side][label] = land
            if visibility:
                place = {"name": f"{side} {label}", "seen_as": f"Ruin {n}", "read_aloud": f"{n}"}
                sheets[side]["features"].append(place | {"hex": label, "visibility": visibility})
    settings = {"start": grid.spell(*START), "orientation": orientation, "parity": parity}
    settings |= {"lost": "veer"} if rules != "three-watch" else {}
    people = [{"name": f"Stranger {n}"} for n in range(len(deeds))]
    games = []
    for side, filler in (("true", "forest"), ("twin", "swamp")):
        given = {name: rows for name, rows in sheets[side].items() if rows}
        world = make_world(filler, (SIDE, SIDE), hexes[side], settings, people=people, **given)
        games.append(game := hexnb.Campaign.create(None, world, rules, seed))
        game.start_expedition()
    return games
