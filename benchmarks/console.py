"""The whole console in real JupyterLab, beside the two other ways to use ipyleaflet.

A click is timed until the party, the lifted fog, the buttons and the report have been painted. A
pan that keeps the party in view begins after that, and its bytes count towards the watch's.
"""

import gc
import shutil
import tempfile
from pathlib import Path

import psutil
from ipywidgets import Widget

import hexnb
from benchmarks.campaigns import SIZES, Wanderer
from benchmarks.measure import Result, Timing, elapsed
from tests.browser.lab import jupyterlab, launch
from tests.browser.seat import Seat

CONSOLE = "import hexnb\ngame = hexnb.Campaign.open({path!r})\ngame"
# The two rivals have a button, a map and a label, and do nothing but change the map.
RIVAL = """
import hexnb, ipyleaflet as L, ipywidgets as w
game = hexnb.Campaign.open({path!r})
grid, world, flat = game.world.grid, game.world, dict(crs=L.projections.Simple, zoom=0)
{design}
button = w.Button(description="Step").add_class("step")
done = w.Label("0").add_class("done")
def clicked(_):
    step(int(done.value))
    done.value = str(int(done.value) + 1)
button.on_click(clicked)
shown.layout = dict(width="770px", height="515px")
w.VBox([w.HBox([button, done]), shown])
"""
MARKER = """
marker = L.CircleMarker(location=(0, 0))
shown = L.Map(layers=(marker,), **flat)
def step(n):
    marker.location = (n % 9 * 10 + 10, 0)
"""
GEOJSON = """
def polygon(cell):
    x, y = grid.centre(cell)
    ring = [[round((x + dx) * 36), round((y + dy) * -36)] for dx, dy in grid.corners]
    return dict(type="Polygon", coordinates=[[*ring, ring[0]]])
hexes = [(cell, polygon(cell), world.terrain_at(cell).colour) for cell in world.own.hexes]
def data(party):
    return dict(type="FeatureCollection", features=[
        dict(type="Feature", geometry=shape,
             properties=dict(style=dict(fillColor="red" if cell == party else colour)))
        for cell, shape, colour in hexes])
layer = L.GeoJSON(data=data(game.state.cell))
x, y = grid.centre(game.state.cell)
shown = L.Map(layers=(layer,), center=(y * -36, x * 36), prefer_canvas=True, **flat)
def step(n):
    layer.data = data(grid.neighbours(game.state.cell)[n % 6])
"""
# What is watched changes last, or in the same message as all else.
CLICK = """async ([button, watched]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const changed = new Promise((resolve) => {
    const watcher = new MutationObserver(() => (watcher.disconnect(), resolve()));
    const options = { childList: true, characterData: true, subtree: true };
    watcher.observe(document.querySelector(watched), options);
  });
  const start = performance.now();
  document.querySelector(button).click();
  await changed;
  do await frame();
  while ([...document.querySelectorAll(".leaflet-image-layer")].some((image) => !image.complete));
  await frame();
  return (performance.now() - start) / 1000;
}"""
DRAWN = """() => [...document.querySelectorAll(".hx-map .leaflet-image-layer")]
  .some((image) => image.complete && image.src.length > 2000)"""
ASK = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const reply = await kernel.requestExecute({ code: "", user_expressions: { it: code } }).done;
  return reply.content.user_expressions.it.data["text/plain"];
}"""
KEEP_MESSAGES = """() => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  window.received = [];
  kernel.anyMessage.connect((_, { msg, direction }) => direction === "recv" && received.push(msg));
}"""
BYTES = "new Blob(received.flatMap((msg) => [JSON.stringify(msg), ...(msg.buffers ?? [])])).size"
UPDATED = "received.some((msg) => msg.header.msg_type === 'comm_msg')"
STILL = "() => !document.querySelector('.leaflet-pan-anim')"
EXPLORE = """
import sys; sys.path.insert(0, {root!r})
from benchmarks.console import Explorer, open_widgets
explorer = Explorer(game)
"""
MOVES_EACH_WAY = 17
MIDDLE, BURST = "10,000 hexes", 20


def open_widgets():
    return sum(issubclass(type(each), Widget) and bool(each.comm) for each in gc.get_objects())


class Explorer(Wanderer):
    """Runs in the kernel. It walks from the start in each direction in turn, so as to meet fog."""

    def __init__(self, game):
        super().__init__(game)
        self.moves, self.start = 0, game.journal.entries("play", last=1)

    def next_way(self):
        """Play on until the compass can be used, and return the way to take."""
        game, ways = self.game, self.game.world.grid.directions
        walks, moves = divmod(self.moves, MOVES_EACH_WAY)
        if not moves:
            while game.journal.entries("play", last=1) != self.start:
                game.undo()
            self.heading = ways[walks % 6]
        self.settle()
        while not (open_now := [a.direction for a in game.actions if a.direction and a.available]):
            self.watch()
            self.settle()
        if self.heading not in open_now:
            self.heading = self.chance.choice(open_now)
        self.moves += 1
        return self.heading

    def wander(self, watches):
        for _ in range(watches):
            self.settle()
            self.watch()
        self.game.console().map.centre_on(self.chance.choice(list(self.game.world.own.hexes)))
        return 0


def run_cell(lab, page):
    lab.command(page, "notebook:run-all-cells")
    page.wait_for_function(DRAWN)


class Rival:
    def __init__(self, lab, path, design):
        self.page = lab.run(RIVAL.format(path=str(path), design=design))
        self.page.wait_for_selector(".leaflet-pane :is(canvas, path)", timeout=600_000)

    def get_ready(self):
        """Its button is always ready."""

    def step(self):
        taken = self.page.evaluate(CLICK, [".step", ".done"])
        Seat(self.page).rest()
        return taken


class Player:
    """Clicks the compass, in the way that an `Explorer` picks."""

    def __init__(self, lab, path):
        self.page = lab.run(CONSOLE.format(path=str(path)), run=False)
        run_cell(lab, self.page)
        self.gm, self.sent = Seat(self.page).sit_down(), []
        self.page.evaluate(KEEP_MESSAGES)
        code = EXPLORE.format(root=str(Path(__file__).parents[1]))
        self.ask(f"exec({code!r}, globals()) or 0")
        self.get_ready()

    def get_ready(self):
        self.page.evaluate("received.length = 0")
        self.way = self.page.evaluate(ASK, "explorer.next_way()").strip("'")
        if self.page.evaluate(UPDATED):
            self.gm.rest()
        self.page.wait_for_function(STILL)

    def step(self):
        self.page.evaluate("received.length = 0")
        taken = self.page.evaluate(CLICK, [f".hx-to-{self.way}", ".hx-body > *"])
        self.gm.rest()
        self.sent.append(self.page.evaluate(BYTES))
        self.page.wait_for_function(STILL)
        return taken

    def ask(self, code):
        return int(self.page.evaluate(ASK, code))


def in_turn(contenders, clicks):
    """Clicks go round the pages in turn, so that a busy machine slows them all alike."""

    def click(contender):
        taken = contender.step()
        contender.get_ready()
        return taken

    times = [list(map(click, contenders)) for _ in range(clicks + 1)][1:]
    return [Timing.of(taken) for taken in zip(*times, strict=True)]


def clicks(lab, fresh, sizes, quick):
    marker = Rival(lab, fresh("sample"), MARKER)
    players = {size: Player(lab, fresh(size)) for size in sizes}
    floor, *timings = in_turn([marker, *players.values()], 8 if quick else 6 * MOVES_EACH_WAY - 1)
    for (size, player), timing in zip(players.items(), timings, strict=True):
        what = "Click on Move to pixels, through fog, against a marker on an empty map"
        ratio, detail = timing.median / floor.median, f"{timing}; {floor}"
        yield Result(f"{what}: {size}", ratio, at_most=1.5, detail=detail)
        yield Result(
            f"Its 99th percentile, against the marker's median: {size}",
            timing.p99 / floor.median,
            at_most=4,
            detail=f"{timing.p99 / floor.p99:.1f}× the marker's 99th percentile",
        )
        first, *sent = (each / 1000 for each in player.sent)
        detail = f"median {Timing.of(sent).median:.0f} kB; {first:.0f} kB for the first click"
        detail += ", after which the encounter card is built"
        yield Result(f"Most sent for a watch: {size}", max(sent), "kB", at_most=100, detail=detail)
    memory = psutil.Process(player.ask("__import__('os').getpid()")).memory_info().rss / 1e6
    yield Result(f"Kernel memory with the console open: {size}", memory, "MB", at_most=400)
    lab.close_pages()


def first_map(lab, fresh, size, quick):
    def opening(size):
        page = lab.run(CONSOLE.format(path=str(fresh(size))), run=False)
        taken = elapsed(lambda: run_cell(lab, page))
        lab.close_pages()
        return taken

    times = [(opening("sample"), opening(size)) for _ in range(1 if quick else 3)]
    small, large = (Timing.of(each) for each in zip(*times, strict=True))
    what = f"Cell run to first map, in a new kernel: {size} against the sample"
    yield Result(what, large.median / small.median, at_most=4, detail=f"{large}; {small}")


def beside_geojson(lab, player, path):
    ours, usual = in_turn([player, Rival(lab, path, GEOJSON)], 5)
    what = f"Speed of a Move beside one GeoJSON canvas layer: {MIDDLE}"
    yield Result(what, usual.median / ours.median, at_least=4, detail=f"{ours}; {usual}")


def live_widgets(lab, player):
    def play(watches):
        for _ in range(watches // BURST):  # In bursts, so that the browser keeps up.
            player.ask(f"explorer.wander({BURST})")
            player.gm.rest()
            player.page.evaluate("received.length = 0")
        return player.ask("open_widgets()")

    def run_again(times):
        for _ in range(times):
            run_cell(lab, player.page)
            player.gm.rest()
        return player.ask("open_widgets()")

    # The first watches fill the pools of buttons and map pictures.
    counts = {"100 watches, with panning": (play(200), play(100))}
    counts["2 re-runs of the cell"] = run_again(1), run_again(2)
    for doing, (before, after) in counts.items():
        what = f"Widgets gained by {doing}: {MIDDLE}"
        yield Result(what, after - before, "widgets", at_most=0, detail=f"{after} live")


def in_fog(size, folder):
    """The path of a new campaign, whose party has seen only what is around it."""
    shape, path = SIZES[size], Path(folder, f"{size}.hexnb")
    world = hexnb.generate_world(*shape, seed=1) if shape else hexnb.sample_world()
    with hexnb.Campaign.create(path, world, seed=1) as game:
        game.change_supplies(rations=10**6, wood=10**6)
    return path


def run(quick=False):
    sizes = list(SIZES)[: 2 if quick else None]
    with (
        tempfile.TemporaryDirectory() as home,
        launch() as browser,
        jupyterlab(browser, home) as lab,
    ):
        paths = {size: in_fog(size, home) for size in sizes}

        def fresh(size):
            return shutil.copy(paths[size], tempfile.mkdtemp(dir=home))

        yield from clicks(lab, fresh, sizes, quick)
        yield from first_map(lab, fresh, sizes[-1], quick)
        player = Player(lab, fresh(MIDDLE))
        if not quick:
            yield from beside_geojson(lab, player, fresh(MIDDLE))
        yield from live_widgets(lab, player)
