// The card that lists the keys. It is written afresh each time, from the console as it then is.
function cardLines(root, bindings) {
  const own = keyed(root, bindings)
    .filter(({ key, bound }) => !bound && !/^(\d+|enter|escape|\*)$/.test(key))
    .filter(({ element }) => element.closest(".hx-tools, .hx-tabs"))
    .map(({ key, element }) => ({
      key,
      label: element.textContent.trim().split("\n")[0],
      section: "Panels",
    }));
  return new Map([...bindings, ...own].map((line) => [line.key + line.label, line])).values();
}

function fillCard(card, root, bindings) {
  const sections = new Map();
  for (const { section, key, label } of cardLines(root, bindings)) {
    if (!sections.has(section)) sections.set(section, make("section", {}, make("h4", {}, section)));
    sections.get(section).append(make("div", {}, make("kbd", {}, spell(key)), label));
  }
  const close = make("button", { onclick: () => (card.hidden = true) }, "✕ Close");
  card.replaceChildren(
    make("header", {}, make("h3", {}, "Keys"), close),
    make("div", { className: "hx-columns" }, ...sections.values()),
  );
}

