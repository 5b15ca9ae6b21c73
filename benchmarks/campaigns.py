"""Campaigns to measure: three sizes of world, each new or after 20,000 watches.

They are slow to make, so they are kept in the system's temp folder. Delete `FOLDER` to renew them.
"""

import hashlib
import random
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

import hexnb
from hexnb.analysis.decisions import open_business
from hexnb.journal.saved_edits import SavedEdits
from hexnb.journal.schema import SCHEMA
from hexnb.rules import State
from hexnb.rules.events import KINDS

SIZES = {"sample": None, "10,000 hexes": (100, 100), "100,000 hexes": (400, 250)}
LONG = 20_000


def _format_digest():
    """It changes with the tables, and with the fields of any event or snapshot."""
    stored = TypeAdapter(tuple[*(KINDS[kind] for kind in sorted(KINDS)), State, SavedEdits])
    return hashlib.sha256(f"{SCHEMA}{stored.json_schema()}".encode()).hexdigest()[:12]


FOLDER = Path(tempfile.gettempdir(), f"hexnb-benchmarks-{_format_digest()}")


def campaign(size, watches=0, rules="four-watch", seed=1, *, folder):
    """The path of a fresh copy in `folder`, with the whole map revealed and no encounter open."""
    kept = _kept(size, watches, rules, seed)
    return Path(shutil.copy(kept, tempfile.mkdtemp(dir=folder)))


def _kept(size, watches, rules, seed):
    path = FOLDER / f"{size} {watches} {rules} {seed}.hexnb"
    if path.exists():
        return path
    if watches:
        with hexnb.Campaign.open(_kept(size, 0, rules, seed)) as new:
            game = new.copy()
        wanderer = Wanderer(game, seed)
        for _ in range(watches):
            wanderer.watch()
            wanderer.settle()
    else:
        shape = SIZES[size]
        world = hexnb.generate_world(*shape, seed=seed) if shape else hexnb.sample_world()
        game = hexnb.Campaign.create(None, world, rules, seed)
        game.reveal_hex(game.hex, sum(shape or (20, 20)), features=True)
        game.change_supplies(rations=10**6, wood=10**6)
    if not path.exists():  # Another run may have made it meanwhile.
        game.copy(path).close()
    return path


class Wanderer:
    """Plays as a party that keeps walking, and turns when it must or now and then."""

    def __init__(self, game, seed=1):
        self.game, self.chance = game, random.Random(seed)
        self.heading = game.world.grid.directions[0]

    def watch(self):
        game, state, rules = self.game, self.game.state, self.game.journal.rules
        if rules.is_night(state.watch):
            return game.act(rules.action_for("night").key)
        travel = rules.action_for("travel")
        for params in self._ways(travel, state):
            with suppress(hexnb.RuleError):
                return game.act(travel.key, **params)
        return game.act((rules.action_for("wait") or rules.action_for("night")).key)

    def _ways(self, travel, state):
        if state.position.origin:
            yield {}
            return
        others = self.chance.sample(self.game.world.grid.directions, 6)
        for heading in [self.heading] * (self.chance.random() > 0.1) + others:
            self.heading = heading
            yield {"direction": heading} if travel.kind == "cross" else {"steps": [heading]}

    def settle(self):
        """End every open encounter and question."""
        while self.game.state.encounter or self.game.state.questions:
            name, params = open_business(self.game.state)
            self.game.act(name, **params)
