"""Publishing costs what its output does, whatever the size of the world behind it."""

import tempfile
from itertools import count, cycle, product
from pathlib import Path

import hexnb
from benchmarks.campaigns import LONG, SIZES, Wanderer, campaign
from benchmarks.measure import Result, Timing, elapsed, timed
from hexnb.sharing import TableServer
from hexnb.sharing.live_sharing import live_sharing_for
from tests.browser.lab import launch, local_page
from tests.players.games import step
from tests.worlds import make_game


def walked(size, watches):
    game = make_game(size=size, settings={"rations": 10**6, "wood": 10**6})
    game.start_expedition()
    for _, direction in zip(range(watches), cycle(("N", "SE", "SW")), strict=False):
        step(game, direction)
        if game.day % 7 == game.state.watch == 0:
            game.force_encounter()
            game.resolve("avoided", seen_as="Riders")
    return game


def publishing(game, scratch):
    """Returns the time to publish a change, and the bytes that depend on the campaign."""
    folder = scratch / game.journal.id
    game.publish(folder)
    notes, seconds = count(), []
    for _ in range(5):
        game.pin(game.hex, f"Note {next(notes)}")
        seconds.append(timed(lambda: game.publish(folder), 1).median)
    size = sum((folder / name).stat().st_size for name in ("state.json", "index.html"))
    return Timing.of(seconds), size


def per_byte(what, small, large):
    (short, few), (long, many) = small, large
    detail = f"{short} for {few / 1e3:,.0f} kB, {long} for {many / 1e3:,.0f} kB"
    return Result(what, long.median / many / (short.median / few), at_most=1.5, detail=detail)


def following(game, folder, watches):
    """Seconds from each watch to the players' screen, and for the page to come up at first."""
    live_sharing, wanderer, seconds = live_sharing_for(game.journal), Wanderer(game), []
    live_sharing.choose(folder=str(folder), follow=True)
    first = elapsed(lambda: live_sharing.show().result())
    with TableServer(folder, port=0) as server, launch() as browser:
        page = local_page(browser, [])

        def shown():
            page.wait_for_function(
                "text => document.querySelector('#status').textContent.includes(text)",
                arg=f"Day {game.day}, {game.watch}",
            )
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

        opening = elapsed(lambda: (page.goto(server.links[0], timeout=120_000), shown()))
        for _ in range(watches):
            wanderer.watch()
            wanderer.settle()
            seconds.append(elapsed(shown))
    live_sharing.choose(follow=False)
    live_sharing.show().result()
    return Timing.of(seconds), f"first publish {first:.1f} s, page opens in {opening:.1f} s"


def at_the_table(scratch, quick):
    cases = product(list(SIZES)[:2], (0,)) if quick else product(SIZES, (0, LONG))
    for n, (size, watches) in enumerate(cases):
        with hexnb.Campaign.open(campaign(size, watches, folder=scratch)) as game:
            lag, start = following(game, Path(scratch, f"table-{n}"), 8)
        what = f"From a watch to the table's page, {size}, all revealed, {watches:,} watches"
        yield Result(what, lag.p99, "s", at_most=2, detail=f"{lag}; {start}")


def run(quick=False):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        side, watches = (60, 300) if quick else (99, 3000)
        small, _ = publishing(walked((9, 9), 30), folder)
        wide = walked((side, side), 30)
        large, _ = publishing(wide, folder)
        yield Result(
            f"Publishing with {side**2:,} hexes in fog, against 81",
            large.median / small.median,
            at_most=1.5,
            detail=f"{large} against {small}",
        )

        wide.reveal_hex("3030", radius=8)
        some = publishing(wide, folder)
        wide.reveal_hex("3030", radius=2 * side)
        yield per_byte(
            "Publishing, per byte, as the seen map grows", some, publishing(wide, folder)
        )

        short, long = (publishing(walked((9, 9), n), folder) for n in (watches // 5, watches))
        yield per_byte("Publishing, per byte, as the campaign grows", short, long)

        sample = hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)
        sample.reveal_hex(sample.hex, radius=40, features=True)
        size = sample.publish(folder / "sample").page.stat().st_size / 1e3
        yield Result("The offline page of the whole sample world", size, "kB", at_most=1000)

        yield from at_the_table(scratch, quick)
