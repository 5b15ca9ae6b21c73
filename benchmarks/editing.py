"""An edit costs the same on any map; search and a merge keep up with the map's size."""

import itertools
import tempfile
from pathlib import Path

import hexnb
from benchmarks.measure import Result, stopwatch, timed
from hexnb.world import SHEETS, RawSheet, build_world


def _edits(game):
    """Each is followed by its undo, so that it can be timed again and again."""
    world = game.world
    feature = next(iter(world.own.features)).id
    region = next(iter(world.own.regions)).name
    road = next(path for path in world.own.paths if path.kind == "road")
    here, there = (world.grid.spell(*position) for position in ((5, 5), (12, 15)))
    return {
        "paint 19 hexes": lambda: game.paint(here, "jungle", 2),
        "draw a road": lambda: game.draw_road(here, there),
        "erase a road": lambda: game.erase_road(road.hexes[0]),
        "roll a key": lambda: game.roll_key(here),
        "add a feature": lambda: game.add_feature(here, "Cairn"),
        "rename a feature": lambda: game.update_feature(feature, name="Cairn"),
        "remove a feature": lambda: game.remove_feature(feature),
        "change a region": lambda: game.update_region(region, table="swamp"),
        "add a rumor": lambda: game.add_rumor("There is gold in the hills."),
        "class a terrain": lambda: game.class_terrain("ash", like="barren"),
    }


def _time_edit(game, edit):
    return timed(lambda: (edit(), game.undo_edit()), 15)


def _with_one_hex_in_a_hundred_rekeyed(world):
    sheets = {name: world.sheet(name) for name in SHEETS}
    hexes = dict(sheets["hexes"].columns)
    hexes["key"] = ["Rewritten." if n % 100 == 0 else key for n, key in enumerate(hexes["key"])]
    return build_world(sheets | {"hexes": RawSheet(hexes, "hexes")})


def _with_pandas(frames, word):
    return [
        frame[frame[column].str.contains(word, case=False, regex=False)]
        for frame, columns in frames
        for column in columns
    ]


def run(quick: bool = False):
    side = 100 if quick else 316
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            hexnb.Campaign.create(Path(folder, f"{n}.hexnb"), hexnb.generate_world(n, n, seed=3))
            for n in (20, side)
        )
        size = f"{side * side:,} hexes"
        for (what, on_small), on_large in zip(
            _edits(small).items(), _edits(large).values(), strict=True
        ):
            few, many = _time_edit(small, on_small), _time_edit(large, on_large)
            ratio, detail = many.median / few.median, f"{many} against {few}, with its undo"
            yield Result(f"{what}: {size} against 400", ratio, at_most=2, detail=detail)

        world = large.world
        words = itertools.cycle(["tower", "wolves", "ford", "bell", "nowhere"])
        first = stopwatch(lambda: large.search("well", 40))
        ours = timed(lambda: large.search(next(words), 40), 10)
        frames = [(world.hexes, ["name", "key"]), (world.features, ["name", "read_aloud", "notes"])]
        theirs = timed(lambda: _with_pandas(frames, next(words)), 10)
        detail = f"{ours}, and {first * 1000:,.0f} ms the first time, against {theirs}"
        ratio = theirs.median / ours.median
        yield Result(f"pandas' str.contains against search, {size}", ratio, detail=detail)

        large.paint(world.grid.spell(5, 5), "jungle", 2)
        building = stopwatch(lambda: _with_one_hex_in_a_hundred_rekeyed(world))
        reread = _with_one_hex_in_a_hundred_rekeyed(world)
        merging = stopwatch(lambda: large.update_world(reread))
        detail = f"{merging:.2f} s against {building:.2f} s"
        what = f"update_world against building the world, {size}"
        yield Result(what, merging / building, detail=detail)
        small.close()
        large.close()
