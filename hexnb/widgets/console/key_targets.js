// Finds what each key presses just now, and writes the keys on the buttons.
const CARDS = ".hx-question, .hx-encounter, .hx-rule-question";
const KEY_CLASS = "hx-key-";
const SPELLINGS = { escape: "Esc", enter: "Enter", " ": "Space" };

const shows = (element) => element.getClientRects().length > 0;
const spell = (key) =>
  SPELLINGS[key] ?? key.replace(/(^|\+)[a-z]/g, (start) => start.toUpperCase());

// Every element that has a key, whether or not it shows.
function keyed(root, bindings) {
  const found = [];
  for (const element of root.querySelectorAll(`[class*="${KEY_CLASS}"]`)) {
    for (const name of element.classList) {
      if (name.startsWith(KEY_CLASS)) found.push({ element, key: name.slice(KEY_CLASS.length) });
    }
  }
  for (const box of root.querySelectorAll(".hx-numbered")) {
    const buttons = [...box.querySelectorAll("button")].filter(shows);
    found.push(...buttons.map((element, nth) => ({ element, key: String(nth + 1) })));
  }
  for (const { key, selector } of bindings) {
    const elements = selector ? [...root.querySelectorAll(selector)] : [];
    found.push(...elements.map((element) => ({ element, key, bound: true })));
  }
  return found;
}

// A card's keys win over the open panel's, and those over the rest.
const rank = ({ element }) => (element.closest(CARDS) ? 0 : element.closest(".hx-body") ? 1 : 2);
const inReach = (all) => all.filter(({ element }) => shows(element)).sort((a, b) => rank(a) - rank(b));

// The numbered buttons that begin with these digits. Only the foremost set of them counts.
function numbered(all, digits) {
  const numbers = inReach(all).filter(({ key }) => /^\d+$/.test(key));
  return numbers.filter((each) => rank(each) === rank(numbers[0]) && each.key.startsWith(digits));
}

function badgeStyles(scope, bindings) {
  // The empty text after the slash keeps the key out of the button's name, for a screen reader.
  const rule = (selector, text) => `${scope} ${selector}::before { content: "${text}" / ""; }`;
  const onPad = bindings.filter(({ selector }) => selector.startsWith(".hx-pad"));
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const named = [...letters, "*", "enter", "escape"];
  return [
    ...onPad.map(({ selector, key }) => rule(selector, spell(key))),
    ...named.map((key) =>
      rule(`:is(${CARDS}, .hx-controls, .hx-site) .${CSS.escape(KEY_CLASS + key)}`, spell(key)),
    ),
    ...letters.map((key) => rule(`.hx-body .jupyter-button.${KEY_CLASS + key}`, spell(key))),
  ].join("\n");
}

// Done as the pointer arrives, since any tooltip may be written again by the kernel.
function addKeyToTooltip(root, bindings, target) {
  const keys = keyed(root, bindings).filter(({ element }) => element === target);
  const words = `Key: ${keys.map(({ key }) => spell(key)).join(" or ")}`;
  if (keys.length) target.title = [withoutKey(target.title), words].filter(Boolean).join("\n");
}

const withoutKey = (tooltip) => tooltip.replace(/\n?Key: .*$/, "");

