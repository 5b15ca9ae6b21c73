// What part of the map is on screen.
const RADIUS = 100;
const HEX_PIXELS = { least: 0.4, beacon: 14, opening: 34, most: 150 };
const BUTTONS_PIXELS = 56;
const MOST_HEXES_IN_DETAIL = 2500;
let chartText, view, gridShown, placed;

const size = () => map.svg.getBoundingClientRect();
const extent = () => map.chart.box;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function draw() {
  const { width, height } = size();
  if (!view || !width) return;
  // With the grid shown, one can go on into the fog.
  const [left, top, right, bottom] = gridShown ? [-1e5, -1e5, 1e5, 1e5] : extent();
  view.x = clamp(view.x, left, right);
  view.y = clamp(view.y, top, bottom);
  const [w, h] = [width / view.scale, height / view.scale];
  const box = [view.x - w / 2, view.y - h / 2, view.x + w / 2, view.y + h / 2];
  const viewBox = [box[0], box[1], w, h].join(" ");
  if (viewBox !== map.svg.getAttribute("viewBox")) map.svg.setAttribute("viewBox", viewBox);
  map.pixels = view.scale * RADIUS;
  const crowded = (w * h) / (2.6 * RADIUS ** 2) > MOST_HEXES_IN_DETAIL && map.pixels < HEX_PIXELS.opening;
  map.far = crowded && map.chart.levels.length > 0;
  const level = map.chart.levels.find((side) => side * map.pixels > 120) ?? map.chart.levels.at(-1);
  hexnb.tiles.show(box, map.far ? level : 0);
  const blank = gridShown && !crowded ? map.grid.hexesIn(box) : [];
  $("#grid").setAttribute("d", blank.map((hex) => map.grid.outline(hex)).join(""));
  const party = map.party && map.pixels < HEX_PIXELS.beacon;
  $("#beacon").setAttribute("transform", party ? `translate(${map.party.x} ${map.party.y}) scale(${1 / view.scale})` : "scale(0)");
  hexnb.emit("view", box);
}

function scaleToFit([left, top, right, bottom]) {
  const { width, height } = size();
  return Math.min(width / (right - left), height / (bottom - top), (2 * HEX_PIXELS.opening) / RADIUS);
}

const viewOf = (box) => ({ x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2, scale: scaleToFit(box) });

function inSight({ x, y }) {
  const { width, height } = size();
  const near = (offset, pixels) => (Math.abs(offset) + 2 * RADIUS) * view.scale < pixels / 2;
  return near(x - view.x, width) && near(y - view.y, height);
}

// A frame may have no size at first, as in the GM's preview. Each resize tries again.
function place() {
  if (placed || !size().width) return draw();
  placed = true;
  view = viewOf(extent());
  if (view.scale * RADIUS < HEX_PIXELS.opening) map.centre(map.party ?? view);
  else draw();
}

function readChart() {
  const text = $("#chart").value;
  if (text === chartText) return;
  const before = map.party;
  map.chart = JSON.parse((chartText = text));
  map.grid = new hexnb.Grid(map.chart.grid);
  map.party = map.chart.party ? map.grid.hexNamed(map.chart.party) : undefined;
  $("#map").hidden = !map.chart.shown && !gridShown;
  $("#zoom [data-do=party]").hidden = !map.party;
  if (!before !== !map.party) placed = false;
  const moved = placed && before?.label !== map.party?.label;
  // The map follows the party, unless the reader is looking elsewhere or drawing.
  const { width, height } = size();
  const watched = moved && Math.abs(before.x - view.x) * view.scale < width / 2 && Math.abs(before.y - view.y) * view.scale < height / 2;
  if (moved && (watched || !hexnb.player) && !map.tool && !inSight(map.party)) map.centre(map.party, view.scale);
  else place();
  hexnb.emit("chart", before);
}

const map = (hexnb.map = {
  fit(box) {
    view = viewOf(box);
    draw();
  },
  centre({ x, y }, scale = Math.max(view.scale, HEX_PIXELS.opening / RADIUS)) {
    const [left, top, right, bottom] = extent();
    const { width, height } = size();
    // Near the edge of what is known, show land rather than blank paper.
    const within = (at, from, to, pixels) => {
      const half = Math.min(to - from, pixels / scale) / 2;
      return at < from || at > to ? at : clamp(at, from + half, to - half);
    };
    view = { x: within(x, left, right + BUTTONS_PIXELS / scale, width), y: within(y, top, bottom, height), scale };
    draw();
  },
  // Moves by some pixels, then zooms about a point of the drawing.
  move(dx, dy, by = 1, { x, y } = view) {
    const least = Math.max(Math.min(scaleToFit(extent()) / 2, gridShown ? 0.1 : 1), HEX_PIXELS.least / RADIUS);
    const scale = clamp(view.scale * by, Math.min(least, view.scale), HEX_PIXELS.most / RADIUS);
    const kept = view.scale / scale;
    view = { x: x + (view.x - x) * kept - dx / scale, y: y + (view.y - y) * kept - dy / scale, scale };
    draw();
  },
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = size();
    return { x: view.x + (clientX - left - width / 2) / view.scale, y: view.y + (clientY - top - height / 2) / view.scale };
  },
  hexAt: ({ x, y }) => map.grid.hexAt(x, y),
  // Outlines every hex, also in the fog. With the map unshared, this shows a blank sheet.
  showGrid(shown) {
    gridShown = shown;
    $("#map").hidden = !map.chart.shown && !gridShown;
    place();
  },
});

Object.assign(hexnb.actions, {
  closer: () => map.move(0, 0, 1.5),
  further: () => map.move(0, 0, 1 / 1.5),
  whole: () => map.fit(extent()),
});
hexnb.on("parts", readChart);
hexnb.on("start", () => {
  Object.assign(map, { svg: $("#map > svg"), overlay: $("#overlay") });
  readChart();
  new ResizeObserver(place).observe(map.svg);
});
