// The Mapper's tools. Each deed is a submission, which shows from the outbox until the map has it.
const { map, storage, outbox } = hexnb;
const REACH_PIXELS = 22;
const STEP_PIXELS = 9;
const MOST_UNDONE = 50;
// The line or the paint under the finger.
let stroke;
// The Caller's route shares the overlay.
const layer = shape("g", {});

const bar = () => $("#mapper-tools");
const chosen = (name) => $(`#mapper-tools [name=${name}]:checked`)?.value;
const read = (id) => JSON.parse($(id).value);
const stamp = () => read("#mapper-stamp");
const undoKey = (about = stamp()) => `undo ${about.map}`;
const fold = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

function hexPoint(point) {
  const hex = map.hexAt(point);
  return [hex.label, Math.round(point.x - hex.x), Math.round(point.y - hex.y)];
}

function pointOf([label, dx, dy]) {
  const { x, y } = map.grid.hexNamed(label);
  return { x: x + dx, y: y + dy };
}

const pointsOf = ({ hex, point, points }) => points ?? [point ?? [hex, -52, -44]];

// What this player has on the map, as it will be once the outbox is empty.
function ownWork() {
  const name = fold(hexnb.player || (storage.get("name") ?? ""));
  const published = read("#mapper-work").filter(({ author }) => fold(author) === name);
  const sent = outbox.pending().filter((each) => each.map === stamp().map);
  const undone = new Set(sent.filter(({ kind }) => kind === "undo").map(({ target }) => target));
  const waiting = sent.filter(({ id }) => !undone.has(id));
  const gone = new Set([...undone, ...waiting.flatMap(({ target, replaces }) => target ?? replaces ?? [])]);
  const shows = ({ id, target }) => !gone.has(id) && !target;
  const [kept, added] = [published, waiting].map((list) => list.filter(shows));
  return { all: [...kept, ...added], added, erased: published.filter((each) => !shows(each)) };
}

function send(fields, about = stamp()) {
  const id = hexnb.send({ ...about, ...fields });
  storage.set(undoKey(about), [...(storage.get(undoKey(about)) ?? []), id].slice(-MOST_UNDONE));
  show();
}

// The symbols and pens are the map's own.
function preview(change) {
  if (change.kind === "paint") {
    const fill = $(`#mapper-tools [name=terrain][value="${change.terrain ?? ""}"]`).dataset.colour;
    return shape("path", { fill, d: change.hexes.map((hex) => map.grid.outline(map.grid.hexNamed(hex))).join("") });
  }
  const points = pointsOf(change).map(pointOf);
  if (change.kind === "mark") return shape("use", { href: `#hx-mark-${change.symbol}`, ...points[0] });
  if (change.kind === "note") {
    const { x, y } = map.grid.hexNamed(change.hex);
    const [note, words] = [shape("g", {}), shape("text", { x, y: y + 10 })];
    words.textContent = change.text.replace(/^(.{14}).{2,}/su, "$1…");
    note.append(shape("use", { href: "#hx-note", ...points[0] }), words);
    return note;
  }
  const pen = $(`#mapper-tools [name=style][value=${change.style}] + svg > g`).cloneNode(true);
  for (const path of pen.children) path.setAttribute("d", `M${points.map(({ x, y }) => `${x} ${y}`).join(" ")}`);
  return pen;
}

function crossedOut(change) {
  const points = pointsOf(change);
  const { x, y } = pointOf(points[points.length >> 1]);
  return shape("path", { class: "erased", d: `M${x - 24} ${y - 24}l48 48m0-48-48 48` });
}

function show() {
  if (!bar()) return layer.replaceChildren();
  const { added, erased } = ownWork();
  const changes = [...added, ...(stroke ? [stroke] : [])];
  const paintFirst = (a, b) => (b.kind === "paint") - (a.kind === "paint");
  layer.replaceChildren(...erased.map(crossedOut), ...changes.sort(paintFirst).map(preview));
  $("#mapper-undo").disabled = !storage.get(undoKey())?.length;
}

const say = (words) => void ($("#mapper-hint").textContent = words);

function distanceTo(change, { x, y }) {
  const points = pointsOf(change).map(pointOf);
  const toSegment = (a, n) => {
    const b = points[n + 1] ?? a;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = Math.min(Math.max(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    return Math.hypot(a.x + share * dx - x, a.y + share * dy - y);
  };
  return Math.min(...points.map(toSegment));
}

function erase(hex, point) {
  const { all: own } = ownWork();
  const reach = Math.max(30, (100 * REACH_PIXELS) / map.pixels);
  // A mark or a note is easier to hit than a line that runs under it.
  const near = own.filter(({ kind }) => kind !== "paint").map((each) => [distanceTo(each, point), each]).filter(([far]) => far < reach);
  near.sort(([a, one], [b, other]) => (one.kind === "line") - (other.kind === "line") || a - b);
  const found = near[0]?.[1] ?? own.findLast((each) => each.hex === hex.label);
  const painted = own.findLast(({ hexes }) => hexes?.includes(hex.label))?.terrain;
  if (found) send({ kind: "erase", target: found.id });
  else if (painted) send({ kind: "paint", terrain: null, hexes: [hex.label] });
  say(found || painted ? `Erased your ${found?.kind ?? "paint"}.` : "Nothing there is yours.");
}

// A note being written is kept with the view that it was begun on, so it stays with its land.
function showNote() {
  const draft = storage.get("note");
  $("#mapper-note").hidden = !draft || chosen("tool") !== "note";
  if (!draft) return;
  $("#mapper-note b").textContent = draft.hex;
  if ($("#mapper-note textarea").value !== draft.text) $("#mapper-note textarea").value = draft.text;
}

function beginNote(hex) {
  // Tapping another hex saves what was written, rather than losing it.
  saveNote();
  const old = ownWork().all.findLast((each) => each.kind === "note" && each.hex === hex.label);
  storage.set("note", { hex: hex.label, text: old?.text ?? "", was: old?.text ?? "", replaces: old?.id, about: stamp() });
  map.pick(hex);
  showNote();
  $("#mapper-note textarea").focus();
}

function saveNote() {
  const { hex, text, was, replaces, about } = storage.get("note") ?? {};
  if (text?.trim() && text !== was) send({ kind: "note", hex, text: text.trim(), replaces }, about);
  else if (replaces && !text.trim()) send({ kind: "erase", target: replaces }, about);
  storage.remove("note");
  showNote();
}

const limit = () => Number(bar().dataset.mostPoints);
const cancel = () => ((stroke = undefined), show());

const line = {
  tap: () => say("Drag to draw a line."),
  dragStart: (_, point) => void (stroke = { kind: "line", style: chosen("style"), points: [hexPoint(point)] }),
  drag(_, point) {
    const last = pointOf(stroke.points.at(-1));
    if (Math.hypot(last.x - point.x, last.y - point.y) * map.pixels < 100 * STEP_PIXELS) return;
    // A long line loses detail, and not its end.
    if (stroke.points.length >= limit() - 1) stroke.points = stroke.points.filter((_, n) => n % 2 === 0);
    stroke.points.push(hexPoint(point));
    show();
  },
  dragEnd(_, point) {
    const drawn = { ...stroke, points: [...stroke.points, hexPoint(point)] };
    stroke = undefined;
    send(drawn);
  },
  dragCancel: cancel,
};

const paint = {
  tap: (hex, point) => (paint.dragStart(hex, point), paint.dragEnd(hex, point)),
  dragStart(hex, point) {
    stroke = { kind: "paint", terrain: chosen("terrain") || null, hexes: [hex.label] };
    paint.last = point;
  },
  drag(_, point) {
    // A quick finger skips hexes between one event and the next.
    const { x, y } = paint.last;
    const steps = Math.ceil(Math.hypot(point.x - x, point.y - y) / 40) || 1;
    const along = Array.from({ length: steps }, (_, n) => (n + 1) / steps);
    const crossed = along.map((share) => map.hexAt({ x: x + share * (point.x - x), y: y + share * (point.y - y) }).label);
    stroke.hexes = [...new Set([...stroke.hexes, ...crossed])];
    paint.last = point;
    show();
  },
  dragEnd(hex, point) {
    paint.drag(hex, point);
    const { hexes, ...rest } = stroke;
    stroke = undefined;
    while (hexes.length) send({ ...rest, hexes: hexes.splice(0, limit()) });
  },
  dragCancel: cancel,
};

const TOOLS = {
  note: { tap: beginNote },
  mark: { tap: (_, point) => send({ kind: "mark", symbol: chosen("symbol"), point: hexPoint(point) }) },
  erase: { tap: erase },
  line,
  paint,
};

function arrange() {
  const open = Boolean(bar() && storage.get("drawing"));
  document.documentElement.classList.toggle("drawing", open);
  if (bar() && !chosen("tool")) $("#mapper-tools [name=tool]").checked = true;
  map.tool = open ? TOOLS[chosen("tool")] : undefined;
  map.showGrid(open);
  if (bar()) showNote();
  show();
}

const sayHow = () => say($("#mapper-tools [name=tool]:checked").dataset.hint);

Object.assign(hexnb.actions, {
  draw() {
    storage.set("drawing", true);
    arrange();
    sayHow();
    // So that a route that was being tapped gives way.
    hexnb.emit("parts", []);
    $("#map").scrollIntoView({ block: "nearest" });
  },
  stopDrawing() {
    saveNote();
    storage.remove("drawing");
    arrange();
  },
  undoDrawing() {
    const sent = storage.get(undoKey());
    hexnb.send({ ...stamp(), kind: "undo", target: sent.pop() });
    storage.set(undoKey(), sent);
    show();
  },
  saveNote,
  cancelNote: () => (storage.remove("note"), showNote()),
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#mapper-note textarea")) storage.set("note", { ...storage.get("note"), text: target.value });
  else if (target.matches("#mapper-tools input")) saveNote(), arrange(), sayHow();
});
hexnb.on("outbox", show);
hexnb.on("saving", () => bar() && saveNote());
hexnb.on("parts", (names) => {
  if (names.some((name) => /^mapper-(tools|work)/.test(name))) arrange();
  if (names.includes("mapper-tools") && bar()) sayHow();
});
hexnb.on("start", () => {
  // Or a quick stroke is taken for a fling, which swallows the next tap, and a tap goes on to click
  // the note's buttons as they open under it.
  const claim = (event) => map.tool && event.cancelable && event.preventDefault();
  for (const name of ["touchmove", "touchend"]) map.svg.addEventListener(name, claim, { passive: false });
  map.overlay.append(layer);
  arrange();
  if (bar()) sayHow();
});
