// Pan, zoom and tap for the players' page, which is whole without this. Names are only ever text.
"use strict";
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
document.documentElement.classList.add("scripted");

const HEX_PIXELS = { least: 1, opening: 34, most: 150 };
const BUTTONS_PIXELS = 56;
const pointers = new Map();
let chart, svg, view, picked, route, dragged;

function draw() {
  const { width, height } = svg.getBoundingClientRect();
  const [left, top, across, down] = chart.box;
  view.x = Math.min(Math.max(view.x, left), left + across);
  view.y = Math.min(Math.max(view.y, top), top + down);
  const [w, h] = [width / view.scale, height / view.scale];
  svg.setAttribute("viewBox", `${view.x - w / 2} ${view.y - h / 2} ${w} ${h}`);
}

function scaleToFit([, , across, down]) {
  const { width, height } = svg.getBoundingClientRect();
  return Math.min(width / across, height / down, (2 * HEX_PIXELS.opening) / chart.unit);
}

function fit(box) {
  view = { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2, scale: scaleToFit(box) };
  draw();
}

function centre(label) {
  const [x, y] = chart.hexes[label];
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
  picked = Object.hasOwn(chart.hexes, label) ? label : undefined;
  $("#card").replaceChildren();
  $("#picked").setAttribute("visibility", picked ? "visible" : "hidden");
  if (!picked) return;
  const [x, y, words] = chart.hexes[picked];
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
  for (const [label, [hexX, hexY]] of Object.entries(chart.hexes)) {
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
  if (!view) fit(chart.box);
  const moved = before !== chart.party;
  const cramped = view.scale * chart.unit < HEX_PIXELS.opening;
  const [x, y] = chart.hexes[chart.party];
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
addEventListener("resize", () => chart && draw());
start();

// Only the table server fills in a version. From a file or a web host, the page asks for nothing.
const versionOf = (page) => page.querySelector("meta[name=hexnb-live]").content;

function swap(page) {
  for (const panel of all("details[id]")) {
    page.getElementById(panel.id)?.toggleAttribute("open", panel.open);
  }
  const [scrolled, down] = [$("#side").scrollTop, scrollY];
  document.title = page.title;
  document.body.replaceChildren(...page.body.childNodes);
  start();
  $("#side").scrollTop = scrolled;
  scrollTo(0, down);
}

async function follow(version) {
  let heard = false;
  try {
    const headers = { "If-None-Match": `"${version}"` };
    const reply = await fetch(location.href, { headers, signal: AbortSignal.timeout(20000) });
    heard = reply.ok || reply.status === 304;
    if (reply.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      version = versionOf(page);
      swap(page);
    }
  } catch {
    // The GM's computer is asleep or out of reach. Say so, and keep asking.
  }
  $("#silent").hidden = heard;
  setTimeout(follow, heard ? 400 : 1000, version);
}

if (versionOf(document)) follow(versionOf(document));
