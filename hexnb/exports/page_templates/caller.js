// The Caller's forms, and the route or destination that is tapped on the map.
const { map } = hexnb;
const MOST_HEXES = 200;
// While the map is being tapped: `hexes` from the party's on, `straight` for a destination alone,
// and `send`, which proposes them.
let tapping;

function propose(fields, asks, form) {
  const { day, watch } = $("#caller").dataset;
  const boxes = [...all("#standing-choices [data-choice]"), ...(form ? all("[data-choice]", form) : [])];
  const asked = boxes.filter((box) => asks.split(" ").includes(box.dataset.choice));
  const choices = Object.fromEntries(asked.map((box) => [box.dataset.choice, box.value]));
  hexnb.send({ ...fields, day: Number(day), watch, choices });
  for (const open of all("#caller details[open]")) open.open = false;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { propose: action, asks } = form.dataset;
  if (!action) return;
  event.preventDefault();
  const { direction, hexes, place } = Object.fromEntries(new FormData(form, event.submitter));
  const fields = { kind: "action", action, direction, place, hexes: hexes ? Number(hexes) : undefined };
  if ("picksHex" in event.submitter.dataset) startTapping(true, (way) => propose({ ...fields, to: way.at(-1) }, asks, form));
  else propose(fields, asks, form);
});

// The hexes after `from` on the straight line to `to`. The nudge keeps it off their edges.
function line(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 20);
  const way = [from];
  for (let n = 1; n <= steps; n++) {
    const hex = map.hexAt({ x: from.x + ((to.x - from.x) * n) / steps + 3, y: from.y + ((to.y - from.y) * n) / steps + 2 });
    if (hex.label === way.at(-1).label) continue;
    // The line may clip the corner of a hex that the way has no need of.
    if (way.length > 1 && Math.hypot(hex.x - way.at(-2).x, hex.y - way.at(-2).y) < 200) way.pop();
    way.push(hex);
  }
  return way.slice(1);
}

const tool = {
  tap(hex) {
    const { taps, straight } = tapping;
    if (hex.label === (taps.at(-1) ?? map.party).label) taps.pop();
    else tapping.taps = straight ? [hex] : [...taps, hex];
    if (!straight && tapped().length > MOST_HEXES) tapping.taps = taps;
    show();
  },
};

function tapped() {
  const stops = [map.party, ...tapping.taps];
  return tapping.straight ? stops : [map.party, ...tapping.taps.flatMap((hex, n) => line(stops[n], hex))];
}

function show() {
  for (const old of all("#route-bar, #tapped-route")) old.remove();
  if (!tapping) return;
  map.tool = tool;
  map.showGrid(true);
  const way = tapped();
  const through = tapping.straight ? "" : `M${way.map(({ x, y }) => `${x} ${y}`).join(" ")}`;
  const d = way.length > 1 ? through + map.grid.outline(way.at(-1), 0.7) : "";
  map.overlay.append(shape("path", { id: "tapped-route", class: "hp-route", d }));
  const button = (words, onclick, more) => element("button", { type: "button", onclick, ...more }, words);
  const length = tapping.straight ? "To" : `${way.length - 1} ${way.length === 2 ? "hex" : "hexes"} to`;
  const words = way.length > 1 ? `${length} ${way.at(-1).label}` : `Tap ${tapping.straight ? "the destination" : "the way to go"}`;
  const disabled = way.length < 2;
  $("#map").after(
    element("div", { id: "route-bar", className: "hp-buttons" },
      element("b", {}, words),
      button("Back", () => (tapping.taps.pop(), show()), { disabled }),
      button("Cancel", stopTapping),
      button("Propose", () => (tapping.send(way.map((hex) => hex.label)), stopTapping()), { disabled, className: "hp-main" }),
    ),
  );
}

const mapperIsDrawing = () => document.documentElement.classList.contains("drawing");

function startTapping(straight, send) {
  if (mapperIsDrawing()) hexnb.actions.stopDrawing();
  tapping = { straight, send, taps: [] };
  show();
  $("#map").scrollIntoView({ block: "nearest" });
}

function stopTapping() {
  if (map.tool === tool) {
    map.tool = undefined;
    map.showGrid(false);
  }
  tapping = undefined;
  show();
}

hexnb.actions.drawRoute = ({ asks }) => startTapping(false, (hexes) => propose({ kind: "route", hexes }, asks));
// The party may move, or the role pass on, while a route is being tapped.
hexnb.on("parts", () => tapping && ($("#caller") && map.party && !mapperIsDrawing() ? show() : stopTapping()));
