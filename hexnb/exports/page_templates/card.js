// The picked hex with its card, and an expedition's route.
const { map } = hexnb;
let awaitedRoute;

// From what the page holds. On the live page the server then sends the whole card.
function card({ label }) {
  const words = [hexnb.tiles.wordsFor(map.picked) ?? map.chart.blank, label === map.party?.label && map.chart.here];
  const entries = all(`.hp-panel [data-at="${label}"]`).map((item) => item.cloneNode(true));
  const title = [element("b", {}, label), ` ${words.filter(Boolean).join(" · ")}`];
  const made = element("div", { className: "hp-card" }, ...title, element("ul", {}, ...entries));
  const slot = element("div", {}, made);
  Object.assign(slot.dataset, { part: `card:${label}`, lazy: "" });
  return slot;
}

map.pick = (hex) => {
  const same = hex && hex.label === map.picked?.label;
  map.picked = hex;
  $("#picked").setAttribute("d", map.picked ? map.grid.outline(hex, 0.92) : "");
  if (!same || !map.picked) $("#card").replaceChildren(...(map.picked ? [card(hex)] : []));
  hexnb.emit("pick", map.picked);
  measureCard();
};

// On a phone with buttons below it, the card is cut short until the player asks for it.
const openCard = () => $("#card").classList.add("opened");

function measureCard() {
  const shown = $("#card .hp-card");
  $("#card").classList.toggle("long", Boolean(shown) && shown.scrollHeight > shown.clientHeight + 16);
}

function showRoute(number) {
  const name = `route:${number}`;
  if (hexnb.live) {
    const slot = $("#routes").cloneNode(false);
    slot.removeAttribute("id");
    Object.assign(slot.dataset, { part: name, lazy: "" });
    $("#routes").replaceChildren(...(number ? [slot] : []));
    hexnb.parts.update({});
  }
  for (const slot of all("#routes > g")) slot.setAttribute("visibility", slot.dataset.part === name ? "visible" : "hidden");
  awaitedRoute = number && name;
  fitRoute();
  hexnb.emit("route");
}

function fitRoute() {
  const line = awaitedRoute && $(`[data-part="${awaitedRoute}"] > path`);
  if (!line) return;
  const { x, y, width, height } = line.getBBox();
  awaitedRoute = undefined;
  map.fit([x - 200, y - 200, x + width + 200, y + height + 200]);
}

function goTo(hex) {
  map.centre(hex);
  map.pick(hex);
  openCard();
  $("#map").scrollIntoView({ block: "nearest" });
}

Object.assign(hexnb.actions, {
  party: () => map.party && goTo(map.party),
  select: ({ hex }) => goTo(map.grid.hexNamed(hex)),
  route({ number }) {
    showRoute(number);
    $("#map").scrollIntoView({ block: "nearest" });
  },
});
hexnb.on("tap", (hex) => {
  if (map.far) map.centre(hex);
  map.pick(hex);
  openCard();
  showRoute();
  $("#card").scrollIntoView({ block: "nearest" });
});
hexnb.on("chart", (before) => {
  const follows = !before !== !map.party || (before && map.picked?.label === before.label);
  if (follows && before?.label !== map.party?.label) $("#card").classList.remove("opened");
  map.pick(follows ? map.party : map.picked);
});
hexnb.on("parts", () => (fitRoute(), measureCard()));
hexnb.on("start", () => $("#card").addEventListener("click", openCard));
