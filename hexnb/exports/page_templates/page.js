// Pan, zoom and tap for the players' page, which is whole without this. Names are only ever text.
"use strict";
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
document.documentElement.classList.add("scripted", "loading");

const HEX_PIXELS = { least: 1, opening: 34, most: 150 };
const BUTTONS_PIXELS = 56;
const pointers = new Map();
let chart, svg, view, picked, route, dragged;

// The land comes in patches. Only those in sight are on the page, and from afar only their shapes.
const MOST_IN_DETAIL = 40;
let patches = new Map();

function gatherPatches(page) {
  const gathered = new Map();
  for (const node of page.querySelectorAll("[data-patch]")) {
    const { patch: name, box, hexes } = node.dataset;
    // One that we already hold comes as its name alone.
    const patch = patches.get(name) ?? {
      node,
      box: box.split(" ").map(Number),
      hexes: hexes && JSON.parse(hexes),
    };
    gathered.set(name, { ...patch, layer: node.parentNode, shown: undefined });
    node.remove();
  }
  patches = gathered;
}

function patchesIn(x, y, width, height) {
  return [...patches.values()].filter(
    ({ box: [left, top, right, bottom] }) => left < x + width && x < right && top < y + height && y < bottom,
  );
}

function fromAfar(patch) {
  if (!patch.far) {
    patch.far = patch.node.cloneNode(false);
    for (const shape of patch.node.querySelectorAll(":scope > path")) patch.far.append(shape.cloneNode());
  }
  return patch.far;
}

function showPatches(...box) {
  const inSight = new Set(patchesIn(...box));
  const far = [...inSight].filter((patch) => patch.hexes).length > MOST_IN_DETAIL;
  for (const patch of patches.values()) {
    const node = inSight.has(patch) ? (far && patch.hexes ? fromAfar(patch) : patch.node) : undefined;
    if (node === patch.shown) continue;
    patch.shown?.remove();
    if (node) patch.layer.append(node);
    patch.shown = node;
  }
}

function hexNamed(label) {
  const holds = ({ hexes }) => hexes && Object.hasOwn(hexes, label);
  return [...patches.values()].find(holds)?.hexes[label];
}

function draw() {
  const { width, height } = svg.getBoundingClientRect();
  const [left, top, across, down] = chart.box;
  view.x = Math.min(Math.max(view.x, left), left + across);
  view.y = Math.min(Math.max(view.y, top), top + down);
  const [w, h] = [width / view.scale, height / view.scale];
  const box = [view.x - w / 2, view.y - h / 2, w, h];
  svg.setAttribute("viewBox", box.join(" "));
  showPatches(...box);
}

function scaleToFit([, , across, down]) {
  const { width, height } = svg.getBoundingClientRect();
  return Math.min(width / across, height / down, (2 * HEX_PIXELS.opening) / chart.unit);
}

const viewOf = (box) => ({ x: box[0] + box[2] / 2, y: box[1] + box[3] / 2, scale: scaleToFit(box) });

function fit(box) {
  view = viewOf(box);
  draw();
}

function centre(label) {
  const [x, y] = hexNamed(label);
  const [left, top, across, down] = chart.box;
  const { width, height } = svg.getBoundingClientRect();
  const scale = Math.max(view.scale, HEX_PIXELS.opening / chart.unit);
  // Near the edge of what is known, show land rather than blank paper.
  const within = (at, from, span, pixels) => {
    const half = Math.min(span, pixels / scale) / 2;
    return Math.min(Math.max(at, from + half), from + span - half);
  };
  view = { x: within(x, left, across + BUTTONS_PIXELS / scale, width), y: within(y, top, down, height), scale };
  draw();
}

function pointAt(clientX, clientY) {
  const { left, top, width, height } = svg.getBoundingClientRect();
  return [
    view.x + (clientX - left - width / 2) / view.scale,
    view.y + (clientY - top - height / 2) / view.scale,
  ];
}

function zoom(by, [x, y] = [view.x, view.y]) {
  const least = Math.max(scaleToFit(chart.box) / 2, HEX_PIXELS.least / chart.unit);
  const scale = Math.min(Math.max(view.scale * by, least), HEX_PIXELS.most / chart.unit);
  const kept = view.scale / scale;
  view = { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale };
  draw();
}

function pick(label) {
  picked = hexNamed(label) ? label : undefined;
  $("#card").replaceChildren();
  $("#picked").setAttribute("visibility", picked ? "visible" : "hidden");
  if (!picked) return;
  const [x, y, words] = hexNamed(picked);
  $("#picked").setAttribute("transform", `translate(${x} ${y})`);
  const [title, list] = ["b", "ul"].map((tag) => document.createElement(tag));
  title.textContent = picked;
  list.append(...all(`.hp-panel [data-at="${picked}"]`).map((item) => item.cloneNode(true)));
  $("#card").append(title, ` ${words}`, list);
}

function showRoute(number) {
  route = number;
  for (const line of all("[data-route]")) {
    line.setAttribute("visibility", line.dataset.route === number ? "visible" : "hidden");
  }
}

function tap([x, y]) {
  let [nearest, least] = [undefined, chart.unit];
  const near = patchesIn(x, y, 0, 0).flatMap(({ hexes }) => Object.entries(hexes ?? {}));
  for (const [label, [hexX, hexY]] of near) {
    const distance = Math.hypot(hexX - x, hexY - y);
    if (distance < least) [nearest, least] = [label, distance];
  }
  pick(nearest);
  showRoute();
  $("#card").scrollIntoView({ block: "nearest" });
}

function drag(event) {
  const was = pointers.get(event.pointerId);
  if (!was) return;
  const [dx, dy] = [event.clientX - was.clientX, event.clientY - was.clientY];
  const other = [...pointers.values()].find((each) => each !== was);
  pointers.set(event.pointerId, event);
  dragged += Math.hypot(dx, dy);
  if (other) {
    const span = (each) => Math.hypot(each.clientX - other.clientX, each.clientY - other.clientY);
    zoom(span(event) / span(was) || 1, pointAt(other.clientX, other.clientY));
  } else {
    view.x -= dx / view.scale;
    view.y -= dy / view.scale;
    draw();
  }
}

function start() {
  const before = chart?.party;
  svg = $("#map > svg");
  chart = svg && JSON.parse($("#chart").textContent);
  pointers.clear();
  if (!chart) return;
  svg.onpointerdown = (event) => {
    svg.setPointerCapture(event.pointerId);
    dragged = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, event);
  };
  svg.onpointermove = drag;
  svg.onpointercancel = (event) => pointers.delete(event.pointerId);
  svg.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && dragged < 8) tap(pointAt(event.clientX, event.clientY));
  };
  svg.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(-pixels / 400), pointAt(event.clientX, event.clientY));
  };
  if (!svg.getBoundingClientRect().width) {
    // In a frame that has no size yet, as in the GM's preview. A resize tries again.
    pick(chart.party);
    chart = undefined;
    return;
  }
  view ??= viewOf(chart.box);
  const moved = before !== chart.party;
  const cramped = view.scale * chart.unit < HEX_PIXELS.opening;
  const [x, y] = hexNamed(chart.party);
  const { width, height } = svg.getBoundingClientRect();
  const inSight = (offset, size) => (Math.abs(offset) + 2 * chart.unit) * view.scale < size / 2;
  const lost = !inSight(x - view.x, width) || !inSight(y - view.y, height);
  if (moved && (before ? lost : cramped)) centre(chart.party);
  draw();
  pick(moved && (!before || picked === before) ? chart.party : picked);
  showRoute(route);
}

const actions = {
  closer: () => zoom(1.5),
  further: () => zoom(1 / 1.5),
  party: () => actions.select({ hex: chart.party }),
  whole: () => fit(chart.box),
  select({ hex }) {
    centre(hex);
    pick(hex);
  },
  route({ number }) {
    showRoute(number);
    const { x, y, width, height } = $(`[data-route="${number}"]`).getBBox();
    const margin = 2 * chart.unit;
    fit([x - margin, y - margin, width + 2 * margin, height + 2 * margin]);
  },
};

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-do]");
  if (!target) return;
  event.preventDefault();
  actions[target.dataset.do](target.dataset);
  $("#map").scrollIntoView({ block: "nearest" });
});
// A frame gets no resize event for the first size that it is given.
new ResizeObserver(() => (chart ? draw() : svg && start())).observe(document.documentElement);

// Only the table server fills in a version. From a file or a web host, the page asks for nothing.
const versionOf = (page) => page.querySelector("meta[name=hexnb-live]").content;

// A handout that we already hold comes as its name alone. Returns whether any is new.
function keepHandouts(page) {
  const held = new Map([...all("[data-picture]")].map((each) => [each.dataset.picture, each]));
  const coming = [...page.querySelectorAll("[data-picture]")];
  const anyNew = coming.some((each) => !held.has(each.dataset.picture));
  const kept = new Set();
  for (const image of coming) {
    const old = held.get(image.dataset.picture);
    if (!old) continue;
    const enlarged = !anyNew && old.closest("details")?.open;
    image.closest("details").open = enlarged;
    image.replaceWith(kept.has(old) ? old.cloneNode() : old);
    kept.add(old);
  }
  return anyNew;
}

function swap(page) {
  for (const panel of all("details[id]")) {
    page.getElementById(panel.id)?.toggleAttribute("open", panel.open);
  }
  const [scrolled, down] = [$("#side").scrollTop, scrollY];
  document.title = page.title;
  gatherPatches(page);
  const newHandout = keepHandouts(page);
  document.body.replaceChildren(...page.body.childNodes);
  start();
  $("#side").scrollTop = scrolled;
  scrollTo(0, down);
  if (newHandout) {
    $("#handouts").open = true;
    const image = $("#handouts img");
    const reveal = () => image.closest("figure").scrollIntoView({ block: "nearest" });
    image.decode().then(reveal, reveal);
  }
}

async function follow(version) {
  let heard = false;
  try {
    const headers = { "If-None-Match": `"${version}"`, "Hexnb-Has-Patches": version };
    const reply = await fetch(location.href, { headers, signal: AbortSignal.timeout(20000) });
    heard = reply.ok || reply.status === 304;
    if (reply.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      swap(page);
      version = versionOf(page);
    }
  } catch {
    // The GM's computer is asleep or out of reach. Say so, and keep asking.
  }
  $("#silent").hidden = heard;
  setTimeout(follow, heard ? 250 : 1000, version);
}

addEventListener("DOMContentLoaded", () => {
  gatherPatches(document);
  document.documentElement.classList.remove("loading");
  start();
  if (versionOf(document)) follow(versionOf(document));
});
