"""The whole console in real JupyterLab, beside the two other ways to use ipyleaflet."""

import random
import tempfile
from pathlib import Path

import psutil

from benchmarks.campaigns import LONG, SIZES, campaign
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
button = w.Button(description="Step", _dom_classes=["step"])
done = w.Label("0", _dom_classes=["done"])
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
# Messages are handled in order, and what is watched changes last, so all else has changed by then.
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
WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


class Rival:
    def __init__(self, lab, path, design):
        self.page = lab.run(RIVAL.format(path=str(path), design=design))
        self.page.wait_for_selector(".leaflet-pane :is(canvas, path)", timeout=600_000)

    def step(self):
        taken = self.page.evaluate(CLICK, [".step", ".done"])
        self.page.wait_for_timeout(300)
        return taken


class Player:
    """Walks the party on with the compass, as far as it can each way."""

    def __init__(self, lab, path):
        self.page = lab.run(CONSOLE.format(path=str(path)), run=False)
        self.opening = elapsed(lambda: self.run_cell(lab))
        self.gm = Seat(self.page).sit_down()
        self.chance, self.way, self.sent = random.Random(1), "NE", []
        self.page.evaluate(KEEP_MESSAGES)

    def run_cell(self, lab):
        lab.command(self.page, "notebook:run-all-cells")
        self.page.wait_for_function(DRAWN)

    def step(self):
        gm = self.gm
        gm.end_any_encounter()
        if gm.find("Night camp").is_enabled():
            gm.click("Night camp")
            gm.end_any_encounter()
        ways = [self.way, *self.chance.sample(["N", "NE", "SE", "S", "SW", "NW"], 6)]
        self.way = next(way for way in ways if gm.find(way).is_enabled())
        self.page.evaluate("received.length = 0")
        taken = self.page.evaluate(CLICK, [f".hx-to-{self.way}", ".hx-body > *"])
        self.page.wait_for_timeout(300)  # Long enough for a pan to end.
        gm.rest()
        self.sent.append(self.page.evaluate(BYTES))
        return taken

    def ask(self, code):
        return int(self.page.evaluate(ASK, code))


def in_turn(contenders, clicks):
    """Clicks go round the pages in turn, so that a busy machine slows them all alike."""
    times = [[each.step() for each in contenders] for _ in range(clicks + 1)][1:]
    return [Timing.of(taken) for taken in zip(*times, strict=True)]


def clicks(lab, paths, quick):
    marker = Rival(lab, paths["sample", 0], MARKER)
    players = {case: Player(lab, path) for case, path in paths.items()}
    floor, *timings = in_turn([marker, *players.values()], 8 if quick else 40)
    for ((size, watches), player), timing in zip(players.items(), timings, strict=True):
        case = f"{size}, {f'{watches:,} watches' if watches else 'new'}"
        yield Result(
            f"Click on Move to changed pixels, against a marker on an empty map: {case}",
            timing.median / floor.median,
            at_most=2,
            detail=f"{timing}; {floor}",
        )
        typical = f"median {Timing.of(player.sent).median / 1000:.0f} kB"
        most = max(player.sent) / 1000
        yield Result(f"Most sent for a watch: {case}", most, "kB", at_most=100, detail=typical)
    (size, _), largest = list(players.items())[-1]
    memory = psutil.Process(largest.ask("__import__('os').getpid()")).memory_info().rss / 1e6
    yield Result(f"Kernel memory with the console open: {size}", memory, "MB", at_most=400)
    lab.close_pages()


def first_map(lab, paths, quick):
    size = list(paths)[-1][0]
    times = []
    for _ in range(1 if quick else 5):
        times.append([Player(lab, paths[each, 0]).opening for each in ("sample", size)])
        lab.close_pages()
    small, large = (Timing.of(each) for each in zip(*times, strict=True))
    what = f"Cell run to first map, in a new kernel: {size} against the sample"
    yield Result(what, large.median / small.median, at_most=4, detail=f"{large}; {small}")


def beside_geojson(lab, paths):
    for size, target in {"10,000 hexes": 4, "100,000 hexes": 35}.items():
        contenders = Player(lab, paths[size, 0]), Rival(lab, paths[size, 0], GEOJSON)
        ours, usual = in_turn(contenders, 7)
        what = f"Speed of a Move beside one GeoJSON canvas layer: {size}"
        yield Result(what, usual.median / ours.median, at_least=target, detail=f"{ours}; {usual}")
        lab.close_pages()


WANDER = """
import sys; sys.path.insert(0, {root!r})
from benchmarks.campaigns import Wanderer
wanderer = Wanderer(game, seed=game.revision)
for _ in range({actions}):
    wanderer.watch(), wanderer.settle()
game.console().map.centre_on(wanderer.chance.choice(list(game.world.own.hexes)))
"""
BURST = 20


def live_widgets(lab, paths, quick):
    size, actions, runs = "10,000 hexes", *((100, 2) if quick else (1000, 20))
    player = Player(lab, paths[size, 0])
    code = WANDER.format(root=str(Path(__file__).parents[1]), actions=BURST)

    def play(watches):
        for _ in range(watches // BURST):  # In bursts, so that the browser keeps up.
            player.ask(f"exec({code!r}) or 0")
            player.gm.rest()
            player.page.evaluate("received.length = 0")
        return player.ask(WIDGETS)

    def run_again(times):
        for _ in range(times):
            player.run_cell(lab)
            player.gm.rest()
        return player.ask(WIDGETS)

    counts = {"re-runs of the cell": (runs, run_again(1), run_again(runs))}
    # The first watches fill the pools of buttons and map pictures.
    counts["watches, with panning"] = actions, play(200), play(actions)
    for doing, (times, before, after) in counts.items():
        what = f"Widgets gained by {times:,} {doing}: {size}"
        yield Result(what, after - before, "widgets", at_most=0, detail=f"{after} live")
    lab.close_pages()


def run(quick=False):
    sizes, lengths = list(SIZES)[: 2 if quick else None], (0,) if quick else (0, LONG)
    with (
        tempfile.TemporaryDirectory() as home,
        launch() as browser,
        jupyterlab(browser, home) as lab,
    ):
        paths = {(s, n): campaign(s, n, folder=home) for s in sizes for n in lengths}
        yield from clicks(lab, paths, quick)
        yield from first_map(lab, paths, quick)
        yield from live_widgets(lab, paths, quick)
        if not quick:
            yield from beside_geojson(lab, paths)
