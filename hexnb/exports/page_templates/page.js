// What the page's other scripts share. The page can be read without any of them.
const $ = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const settings = document.documentElement.dataset;
document.documentElement.classList.add("scripted");

const listeners = {};
const hexnb = (window.hexnb = {
  // False on the offline page, which asks the network for nothing.
  live: "live" in settings,
  // Blank on the offline page, and on the table's own screen.
  player: settings.player,
  // A click on `<a data-do="name">` calls `actions.name(dataset, element)`.
  actions: {},
  on: (name, listener) => void (listeners[name] ??= []).push(listener),
  emit(name, ...values) {
    for (const listener of listeners[name] ?? []) {
      try {
        listener(...values);
      } catch (error) {
        reportError(error);
      }
    }
  },
});

// Values that outlast a reload, for this campaign and player.
{
  const prefix = `hexnb ${JSON.stringify([settings.campaign, hexnb.player])} `;
  // A sandboxed frame or a full disk refuses storage. Values then last as long as the page.
  const unsaved = new Map();
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };
  hexnb.storage = {
    get: (key) => unsaved.get(key) ?? stored((all) => JSON.parse(all.getItem(prefix + key))) ?? undefined,
    set(key, value) {
      unsaved.set(key, value);
      stored((all) => (all.setItem(prefix + key, JSON.stringify(value)), unsaved.delete(key)));
    },
    remove(key) {
      unsaved.delete(key);
      stored((all) => all.removeItem(prefix + key));
    },
    keys(start) {
      const saved = (stored(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
      const keys = new Set([...saved.map((key) => key.slice(prefix.length)), ...unsaved.keys()]);
      return [...keys].filter((key) => key.startsWith(start));
    },
  };
}

// An element with these properties and children. A string among them is only ever text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// An SVG element with these attributes.
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-do]");
  if (!target) return;
  event.preventDefault();
  hexnb.actions[target.dataset.do](target.dataset, target);
});
addEventListener("DOMContentLoaded", () => hexnb.emit("start"));
