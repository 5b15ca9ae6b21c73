"""Publishing costs what its output does, and the live page keeps up with the GM at any size."""

import json
import tempfile
from ast import literal_eval
from contextlib import ExitStack, contextmanager
from html import unescape
from itertools import count, cycle, islice
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import hexnb
from benchmarks.campaigns import SIZES, campaign
from benchmarks.console import ASK, Player, in_turn
from benchmarks.measure import Result, Timing, elapsed, timed
from hexnb.drawing.geometry import plane_of
from hexnb.grid import Grid
from tests.browser.lab import jupyterlab, launch, local_page
from tests.players.games import step
from tests.sharing.phones import Phone
from tests.worlds import make_game

PAGES = 6
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Both are on the wall clock, which the GM's page and the players' share.
TIME_CLICKS = """() => addEventListener(
  "click", () => (window.clickedAt = performance.timeOrigin + performance.now()), true)"""
TIME_PIXELS = """addEventListener("DOMContentLoaded", () => {
  const frame = () => new Promise(requestAnimationFrame);
  const drawn = async () => (await frame(), await frame(), performance.now());
  hexnb.on("parts", async (names) => {
    if (names.includes("status")) window.shownAt = performance.timeOrigin + (await drawn());
  });
  hexnb.on("connection", async () => (window.openedAfter ??= await drawn()));
  if (!hexnb.live) drawn().then((after) => (window.openedAfter = after));
})"""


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


def open_page(browser, url):
    """A phone's page, and the seconds until it was drawn and connected."""
    page = local_page(browser, [], **PHONE)
    page.add_init_script(TIME_PIXELS)
    page.goto(url)
    return page, page.wait_for_function("() => window.openedAfter").json_value() / 1000


def opening(browser, url):
    page, seconds = open_page(browser, url)
    page.context.close()
    return seconds


class Host(Player):
    """A GM whose server is running. `lags` are the seconds from a click to the slowest page."""

    def __init__(self, lab, path):
        with hexnb.Campaign.open(path) as game:  # First, since a `Player` undoes all that follows.
            game.assign_roles(caller="Ana", mapper="Bo", quartermaster="Cy", chronicler="Di")
        super().__init__(lab, path)
        self.pages, self.sockets, self.lags = [], [], []
        self.starting = elapsed(lambda: self.call("game.start_server()"))
        links = literal_eval(self.call("[link.url for link in game.player_links().values()]"))
        self.links = list(islice(cycle(links), PAGES))
        self.first_write = elapsed(lambda: self.call("game.show_players()"))
        self.page.evaluate(TIME_CLICKS)
        self.gm.rest()

    def call(self, code):
        return self.page.evaluate(ASK, code)

    @contextmanager
    def with_pages(self, browser):
        self.pages = [open_page(browser, url)[0] for url in self.links]
        yield
        while self.pages:
            self.pages.pop().context.close()

    @contextmanager
    def with_sockets(self):
        """Pages that draw nothing here, as real phones don't draw on the GM's computer."""
        with ExitStack() as stack:
            for url in self.links:
                server = SimpleNamespace(port=urlsplit(url).port, links_for=lambda _, u=url: [u])
                self.sockets.append(stack.enter_context(Phone(server)))
            yield
        self.sockets = []

    def step(self):
        for phone in self.sockets:
            look_at_party(phone)
        taken, clicked = super().step(), self.page.evaluate("clickedAt")
        shown = [
            page.wait_for_function("(at) => shownAt > at && shownAt", arg=clicked).json_value()
            for page in self.pages
        ]
        if shown:
            self.lags.append((max(shown) - clicked) / 1000)
        return taken


def look_at_party(phone):
    """Ask for what a real page would: the party's card, and the map around it."""
    phone.catch_up()
    chart = json.loads(unescape(phone.parts["chart"].split('"')[3]))
    grid = Grid(digits=len(chart["party"]) // 2)
    x, y = plane_of(grid).point(grid.parse(chart["party"]))
    phone.want([f"card:{chart['party']}"], [x - 950, y - 1050, x + 950, y + 1050])


def clicks(lab, size, alone, host, quick):
    repeats, timings = 5 if quick else 15, {}
    with host.with_pages(lab.browser):
        timings["drawn on this machine"] = _, own = in_turn([alone, host], repeats)
    with host.with_sockets():
        timings["not drawn"] = in_turn([alone, host], repeats)
    lag = Timing.of(host.lags[1:])
    start = f"server starts in {host.starting:.1f} s, first folder in {host.first_write:.1f} s"
    yield Result(
        f"Click on Move to the slowest of six pages' pixels, against the GM's own: {size}",
        lag.median / own.median,
        at_most=3,
        detail=f"{lag}; {own}; {start}",
    )
    for where, (floor, timing) in timings.items():
        what = f"The GM's click with six pages {where}, against no server: {size}"
        yield Result(what, timing.median / floor.median, at_most=1.2, detail=f"{timing}; {floor}")


def openings(lab, home, hosts, quick):
    files = [next(Path(home).glob(f"*/{size}*-players/index.html")).as_uri() for size in hosts]
    kinds = ("live", [host.links[0] for host in hosts.values()], 4), ("offline", files, None)
    for kind, urls, target in kinds:
        times = [[opening(lab.browser, url) for url in urls] for _ in range(1 if quick else 5)]
        sample, *larger = map(Timing.of, zip(*times, strict=True))
        for size, timing in zip(list(hosts)[1:], larger, strict=True):
            what = f"Opening the {kind} page on {size}, all seen, against the sample"
            detail = f"{timing}; {sample}"
            yield Result(what, timing.median / sample.median, at_most=target, detail=detail)


def at_the_table(quick):
    with (
        tempfile.TemporaryDirectory() as home,
        launch() as browser,
        jupyterlab(browser, home) as lab,
    ):
        sizes = list(SIZES)[: 2 if quick else None]
        hosts = {size: Host(lab, campaign(size, folder=home)) for size in sizes}
        with ExitStack() as stack:
            for host in hosts.values():
                stack.enter_context(host.with_sockets())
            yield from openings(lab, home, hosts, quick)
        for size, host in hosts.items():
            yield from clicks(lab, size, Player(lab, campaign(size, folder=home)), host, quick)
            # Or it would write the players' folder while the next size is timed.
            host.call("game.stop_server(), game.show_players()")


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

    yield from at_the_table(quick)
