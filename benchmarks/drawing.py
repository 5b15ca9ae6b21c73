"""The map's share of a watch in the kernel, what it sends, its widgets, and exports."""

import json
from unittest import mock

import ipywidgets
from ipywidgets.widgets.widget import _instances

from benchmarks.map_worlds import SIDES, campaign, follow, scene_of, watches
from benchmarks.measure import Result, Timing, stopwatch
from hexnb.drawing.geometry import plane_of
from hexnb.exports.maps import map_bytes
from hexnb.ui.map import HexMap


def first_map(game):
    """With nothing remembered from the last: an edit makes a new world."""
    game.key_hex(game.hex, name=f"Camp {game.journal.now.revision}")
    plane_of.cache_clear()
    made = []
    seconds = stopwatch(lambda: made.append(HexMap(scene_of(game))))
    made[0].close()
    return seconds


def play(game, count):
    """For each watch the map's time, bytes and messages, and the live widgets after it."""
    view, rows = HexMap(scene_of(game)), []
    with mock.patch.object(ipywidgets.Widget, "_send") as send:
        for _, _ in zip(range(count), watches(game), strict=False):
            send.reset_mock()
            layers = len(view.leaflet.layers)
            seconds = stopwatch(lambda: follow(view, game))
            size = sum(len(json.dumps(call.args[0])) for call in send.call_args_list)
            size += sum(len(layer.url) for layer in view.leaflet.layers[layers:])
            rows.append((seconds, size, send.call_count, len(_instances)))
    view.close()
    return zip(*rows, strict=True)


def png_against_resvg():
    """Each is of a new campaign, so nothing is remembered from the last."""

    def seconds():
        scene = scene_of(campaign(SIDES["10,000 hexes"]))
        plane_of.cache_clear()
        return stopwatch(lambda: map_bytes(scene, ".png"))

    stamped = Timing.of([seconds() for _ in range(3)])
    with mock.patch("hexnb.drawing.raster.stamped_png", return_value=None):
        whole = seconds()
    return Result(
        "Speed of a PNG of 10,000 hexes, beside resvg drawing the whole SVG, as 0.1.0 did",
        whole / stamped.median,
        at_least=4,
        detail=f"{stamped} against {whole:.1f} s",
    )


def run(quick=False):
    games = {name: campaign(side) for name, side in list(SIDES.items())[: 2 if quick else None]}
    firsts = {n: Timing.of([first_map(game) for _ in range(5)]) for n, game in games.items()}
    for name in list(games)[1:]:
        ratio, detail = firsts[name].median / firsts["sample"].median, f"{firsts[name]}"
        yield Result(
            f"First map in the kernel, against the sample: {name}", ratio, at_most=4, detail=detail
        )
    for name, game in games.items():
        seconds, sizes, messages, widgets = play(game, 100 if quick else 400)
        usual = f"median {sorted(sizes)[len(sizes) // 2] / 1000:.1f} kB"
        detail = f"{usual}, {sorted(messages)[len(messages) // 2]} messages, {Timing.of(seconds)}"
        yield Result(
            f"Most that the map sent for a watch: {name}",
            max(sizes) / 1000,
            "kB",
            100,
            detail=detail,
        )
        yield Result(
            f"Most live widgets: {name}", max(widgets), "widgets", detail=f"{widgets[0]} at first"
        )
    yield png_against_resvg()
    for name, game in games.items():
        scene = scene_of(game)
        for suffix in (".svg", ".png"):
            made = []
            seconds = stopwatch(lambda x=suffix, s=scene, m=made: m.append(map_bytes(s, x)))
            detail = f"{len(made[0]) / 1e6:.2f} MB in {seconds:.2f} s"
            each = seconds / len(scene.tiles) * 1e6
            yield Result(f"The map as {suffix}, for each hex: {name}", each, "µs", detail=detail)
