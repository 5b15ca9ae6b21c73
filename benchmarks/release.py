"""A watch, an undo and each map edit, against the same in the first release.

Each version runs this file in a process of its own, and the two take turns.
"""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

import hexnb

RELEASE = "75da6a7"
ROOT = Path(__file__).parents[1]


def unpack_release(folder):
    """False if this copy of the project has no history."""
    try:
        command = ["git", "archive", RELEASE, "hexnb"]
        archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True


def _watch(game, choose):
    while True:
        with suppress(hexnb.RuleError):
            if game.watch == "night":
                return game.night_camp()
            if game.state.position.origin:
                return game.act("move")
            return game.move(choose.choice(game.world.grid.directions))


def _calls(game, choose):
    """One round: each call with its name, or with None if it only sets up the next."""
    for _ in range(5):
        yield "A watch", lambda: _watch(game, choose)
        yield "An undo", game.undo
        yield None, game.redo
        while game.state.encounter:
            yield None, lambda: game.resolve("avoided")
    own = game.world.own
    feature, region = next(iter(own.features)).id, next(iter(own.regions)).name
    road = next(path for path in own.paths if path.kind == "road")
    for edit in {
        "Painting 19 hexes": lambda: game.paint("0505", "jungle", 2),
        "Drawing a road": lambda: game.draw_road("0505", "1212"),
        "Erasing a road": lambda: game.erase_road(road.hexes[0]),
        "Keying a hex": lambda: game.key_hex("0505", "A well."),
        "Adding a feature": lambda: game.add_feature("0505", "Cairn"),
        "Renaming a feature": lambda: game.update_feature(feature, name="Cairn"),
        "Removing a feature": lambda: game.remove_feature(feature),
        "Changing a region": lambda: game.update_region(region, table="swamp"),
        "Classing a terrain": lambda: game.class_terrain("ash", like="barren"),
    }.items():
        yield edit
        yield "Undoing an edit", game.undo_edit


def _serve(world, path):
    """Play a round for each line of input, and print its processor times."""
    choose = random.Random(1)
    with hexnb.Campaign.create(path, hexnb.read_world(world), seed=3) as game:
        for _ in sys.stdin:
            times = []
            for name, call in _calls(game, choose):
                start = time.process_time()
                call()
                times.append((name, time.process_time() - start))
            print(json.dumps(times), flush=True)


def _python(source, *arguments):
    environment, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE
    command = [sys.executable, "-P", *map(str, arguments)]
    return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)


def run(quick):
    from benchmarks.measure import Result

    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        if not unpack_release(folder := Path(name)):
            return
        # Both play the release's sample, so that they do the same work.
        world = folder / "world.xlsx"
        export = "import hexnb, sys; hexnb.Campaign.create(None, hexnb.sample_world())"
        _python(folder, "-c", f"{export}.export_world(sys.argv[1])", world).communicate()
        versions = [
            (running.enter_context(_python(source, __file__, world, folder / f"{n}.hexnb")), {})
            for n, source in enumerate((folder, ROOT))
        ]
        for _ in range(15 if quick else 60):
            for process, seconds in versions:
                print(file=process.stdin, flush=True)
                for what, taken in json.loads(process.stdout.readline()):
                    seconds.setdefault(what, []).append(taken)
    (_, before), (_, now) = versions
    for what in filter(None, now):
        was, ms = (np.median(each[what]) * 1000 for each in (before, now))
        detail = f"{ms:.2f} ms vs {was:.2f} ms"
        yield Result(f"{what}, against {RELEASE}", ms / was, at_most=1.1, detail=detail)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
