// The live page's socket. It says what the page is looking at, sends the outbox, and reconnects.
const MILLISECONDS = { heartbeat: 5000, patience: 8000, retry: 1000, later: 2000, grace: 1200 };
const WORDS = {
  silent: "Out of touch: the GM's computer isn't answering, so this may be out of date. Trying again…",
  refused: "This link no longer lets you in. Ask the GM for a new one.",
};
let socket, asked, sending, deadline, retry, notice;
let state = "connecting";

function tell(next = state) {
  if (next !== state) hexnb.emit("connection", (hexnb.connected = next === "live"));
  state = settings.connection = next;
  const waiting = hexnb.outbox.pending().length;
  const kept = waiting ? ` Not yet sent, and kept on this device: ${waiting}.` : "";
  $("#silent").textContent = state in WORDS ? WORDS[state] + kept : "";
  $("#silent").hidden = !(state in WORDS);
}

const isOpen = () => socket?.readyState === WebSocket.OPEN;

function ask() {
  const want = JSON.stringify({ kind: "want", parts: hexnb.parts.wanted().slice(0, 100), ...hexnb.tiles.wanted() });
  if (isOpen() && want !== asked) socket.send((asked = want));
}

// One at a time, so that they are stored in order.
function sendNext() {
  if (sending || !isOpen() || !(sending = hexnb.outbox.pending()[0])) return;
  socket.send(JSON.stringify({ kind: "submit", json_text: JSON.stringify(sending) }));
}

function settle(receipt) {
  const sent = sending;
  sending = undefined;
  if (receipt === "later") setTimeout(sendNext, MILLISECONDS.later);
  else hexnb.outbox.settle(sent, receipt);
}

function hear({ data }) {
  const { version, title, parts, tiles, receipt } = JSON.parse(data);
  // The GM has upgraded hexnb. Drafts and the outbox outlast the reload.
  if (version && version !== settings.version) return location.reload();
  deadline = notice = void [deadline, notice].forEach(clearTimeout);
  if (title) document.title = title;
  // A new socket sends everything, so what is left from the last one may be out of date.
  if (tiles || version) hexnb.tiles.update(tiles ?? {}, { replace: Boolean(version) });
  if (parts) hexnb.parts.update(parts);
  if (receipt) settle(receipt);
  if (state !== "live") tell("live");
  ask();
}

// A socket doesn't say why it failed, but a plain request does.
async function explain() {
  const options = { method: "HEAD", signal: AbortSignal.timeout(MILLISECONDS.patience) };
  const reply = await fetch(location.href, options).catch(() => undefined);
  if (!isOpen()) tell(reply?.status === 403 ? "refused" : "silent");
  notice = undefined;
}

function drop() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = sending = asked = deadline = void clearTimeout(deadline);
  if (state === "live") tell("connecting");
  notice ??= setTimeout(explain, MILLISECONDS.grace);
  retry = setTimeout(connect, MILLISECONDS.retry * (state === "refused" ? 10 : state === "silent" ? 1 : 0.3));
}

function connect() {
  clearTimeout(retry);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
  Object.assign(socket, { onopen: () => (ask(), sendNext()), onmessage: hear, onclose: drop });
  deadline = setTimeout(drop, MILLISECONDS.patience);
}

// After sleep or a change of network, a socket can look open and be dead.
function check() {
  if (!socket) return connect();
  if (deadline || !isOpen()) return;
  socket.send('{"kind":"ping"}');
  deadline = setTimeout(drop, MILLISECONDS.patience);
}

hexnb.connected = false;
hexnb.on("start", () => {
  connect();
  setInterval(() => socket && check(), MILLISECONDS.heartbeat);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  document.addEventListener("toggle", ask, true);
});
hexnb.on("outbox", () => (sendNext(), tell()));
for (const name of ["view", "pick", "route"]) hexnb.on(name, ask);
