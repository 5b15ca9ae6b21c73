// The land comes in tiles, each a line of SVG. One is parsed only when it first comes into sight.
// Level 0 is a chunk of hexes in full. Any other is a coarse picture, that many hexes across.
const HEAD = /^<g data-tile="([^"]+)" data-layer="(\w+)" data-level="(\d+)" data-box="([^"]+)"/;
const tiles = new Map();
let sight, wanted;

const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const holds = (a, b) => a[0] <= b[0] && a[1] <= b[1] && b[2] <= a[2] && b[3] <= a[3];
const grown = ([left, top, right, bottom], by) => [left - by, top - by, right + by, bottom + by];

function remove(name) {
  tiles.get(name)?.node?.remove();
  tiles.delete(name);
}

function add(line) {
  const [, name, layer, level, box] = HEAD.exec(line) ?? [];
  if (!name || tiles.get(name)?.line === line) return;
  remove(name);
  tiles.set(name, { line, layer, level: Number(level), box: box.split(" ").map(Number) });
}

function nodeOf(tile) {
  if (!tile.node) {
    const holder = $("#ground").cloneNode(false);
    holder.innerHTML = tile.line;
    tile.node = holder.firstChild;
  }
  return tile.node;
}

function draw() {
  if (!sight) return;
  const near = [...tiles.values()].filter((tile) => meet(tile.box, sight.box));
  // Until the right level arrives, the last one is better than blank paper.
  const right = near.filter((tile) => tile.level === sight.level);
  const shown = new Set(right.length || !hexnb.live ? right : near);
  for (const tile of tiles.values()) {
    if (!shown.has(tile)) tile.node?.remove();
    else if (!nodeOf(tile).isConnected) $(`#${tile.layer}`).append(tile.node);
  }
}

hexnb.tiles = {
  show(box, level) {
    sight = { box, level };
    // A margin is asked for too, so that a short pan needs nothing new.
    const margin = Math.min(box[2] - box[0], box[3] - box[1]) / 3;
    const enough = wanted?.level === level && holds(wanted.box, grown(box, margin / 3));
    if (!enough || !holds(grown(box, 3 * margin), wanted.box)) wanted = { box: grown(box, margin).map(Math.round), level };
    draw();
  },
  wanted: () => wanted,
  update(lines, { replace }) {
    for (const name of [...tiles.keys()]) if (replace ? !lines[name] : lines[name] === null) remove(name);
    Object.values(lines).filter(Boolean).forEach(add);
    draw();
  },
  // What is known of a hex, in a line. Undefined if it is unseen, or its tile isn't here.
  wordsFor({ label, x, y }) {
    const near = [...tiles.values()].filter((tile) => tile.layer === "ground" && !tile.level && holds(tile.box, [x, y, x, y]));
    return near.map((tile) => JSON.parse(nodeOf(tile).dataset.hexes)[label]).find(Boolean);
  },
};

// Where scripts run, the still map in `<noscript>` is only text, which is quick to load.
hexnb.on("start", () => {
  $("#still")?.textContent.split("\n").forEach(add);
  $("#still")?.remove();
});
