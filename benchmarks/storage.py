"""The campaign file: how it grows with play, and how long it takes to open after many edits."""

import random
import statistics
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import hexnb
from benchmarks.campaigns import SIZES, Wanderer, campaign
from benchmarks.measure import Result, stopwatch
from hexnb.journal.state_cache import SNAPSHOT_EVERY
from hexnb.world.stock import PROCEDURES

WORDS = "ash bell crow ford grey hollow kiln mere moss reed salt thorn tower well wolf".split()  # noqa: SIM905


def run(quick=False):
    with tempfile.TemporaryDirectory() as folder:
        watches = 300 if quick else 2000
        for size in list(SIZES)[:2]:
            for rules in PROCEDURES:
                yield _growth(size, rules, watches)
        for size in list(SIZES)[: 1 if quick else None]:
            yield _opening(size, folder)


def _growth(size, rules, watches):
    """Through fog, with each encounter's end. The campaign is played in memory, and then saved."""
    shape = SIZES[size]
    world = hexnb.generate_world(*shape, seed=5) if shape else hexnb.sample_world()
    game = hexnb.Campaign.create(None, world, rules, seed=5)
    game.change_supplies(**dict.fromkeys(game.supplies, 10**5))
    before, wanderer, astray = len(game.to_bytes()), Wanderer(game, seed=5), 0
    for _ in range(watches):
        wanderer.watch()
        wanderer.settle()
        astray += game.astray
    growth = (len(game.to_bytes()) - before) / watches
    what = f"The file's growth for a watch: {rules}, {size}"
    detail = f"over {watches:,} watches, astray in {astray / watches:.0%} of them"
    return Result(what, growth, "bytes", at_most=1000, detail=detail)


class MapEditor:
    """Edits the map as a GM might: mostly terrain and keys, and also features, paths and notes."""

    def __init__(self, game, seed=1):
        self.game, self.chance = game, random.Random(seed)
        self.hexes = list(game.world.hexes.index)
        self.terrains = sorted(set(game.world.hexes.terrain))
        self.features = list(game.world.features.id)

    def edit(self):
        """Make one edit. One that is refused, or that changes nothing, doesn't count."""
        revision = self.game.revision
        while self.game.revision == revision:
            with suppress(hexnb.HexnbError):
                self._try_one()

    def _try_one(self):
        game, chance, world = self.game, self.chance, self.game.world
        here, feature = chance.choice(self.hexes), chance.choice(self.features)
        column, row = world.grid.read(here)
        near = world.grid.spell(column + chance.randint(1, 3), row + chance.randint(0, 3))
        name, text = (" ".join(chance.choices(WORDS, k=k)) for k in (3, 25))
        paint = partial(game.paint, here, chance.choice(self.terrains))
        weights = {
            paint: 20,
            partial(paint, chance.randint(1, 2)): 10,
            partial(game.key_hex, here, text): 25,
            partial(game.add_feature, here, name.title(), notes=text): 10,
            partial(game.update_feature, feature, read_aloud=text): 10,
            partial(game.move_feature, feature, here): 3,
            partial(game.remove_feature, feature): 2,
            partial(game.draw_path, chance.choice(["road", "trail", "river"]), here, near): 8,
            partial(game.erase_road, here): 4,
            partial(game.add_rumor, text, hex=here): 3,
            partial(game.place_region, name.title(), here): 1,
            partial(game.pin, here, name): 4,
        }
        chance.choices(list(weights), list(weights.values()))[0]()


def _open(path):
    with hexnb.Campaign.open(path) as game:
        return game.world.hex(game.state.cell), game.actions


def _opening(size, folder):
    """The time depends on how lately a snapshot was made, so it is averaged over that cycle."""
    with hexnb.Campaign.open(campaign(size, folder=folder)) as new:
        game = new.copy()
    editor, paths = MapEditor(game), {200: [], 2000: []}
    offsets = [round(SNAPSHOT_EVERY * eighths / 8) for eighths in (-3, -1, 1, 3)]
    for edits in range(1, 2001 + max(offsets)):
        editor.edit()
        for about, saved in paths.items():
            if edits - about in offsets:
                saved.append(Path(folder, f"{size} {edits}.hexnb"))
                game.copy(saved[-1]).close()
    seconds = {path: [] for pair in zip(*paths.values(), strict=True) for path in pair}
    for _ in range(3):
        for path, each in seconds.items():
            each.append(stopwatch(partial(_open, path)))
    few, many = (
        statistics.mean(statistics.median(seconds[path]) for path in saved)
        for saved in paths.values()
    )
    what = f"Opening after 2,000 map edits, against 200: {size}"
    return Result(what, many / few, at_most=1.5, detail=f"{many * 1e3:.0f} vs {few * 1e3:.0f} ms")
