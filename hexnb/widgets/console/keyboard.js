// Turns keys into clicks, one at a time: each waits until the kernel has answered the one before.

// The kernel drops a click that comes within 20 ms of its answer to another, and a page must draw.
const SETTLE_MS = 40;
// No one has read a surprise in less time than this.
const READING_MS = 300;
const PATIENCE_MS = 5000;
const MESSAGE_MS = 5000;

const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const ALIASES = { backspace: "escape", "ctrl+z": "u", "ctrl+shift+z": "shift+u", "ctrl+y": "shift+u" };
const BOXES = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";
const PRESSED_BY = { enter: "button, a, summary, [data-do]", " ": "button, input, select, summary" };
const FOCUSABLE = ":is(button, input, select, textarea):enabled, a[href], summary, [tabindex='0']";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// "w", "shift+w", "ctrl+z", "?" or "escape". Caps Lock makes no difference.
function keyName({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  const shift = shiftKey && /^([a-z]|\w{2,})$/i.test(key) ? "shift+" : "";
  // AltGr, which some keyboards need for "/" or "?", is reported as Ctrl and Alt together.
  const held = ctrlKey && altKey ? "" : ctrlKey || metaKey ? "ctrl+" : altKey ? "alt+" : "";
  return held + shift + key.toLowerCase();
}

const isOurs = (key) =>
  key in ARROWS || /^(.|shift\+[a-z]|enter|escape|home|pageup|pagedown)$/.test(key);

class Keys {
  queue = [];
  digits = "";
  unreadUntil = 0;

  constructor(model, el, message, card) {
    Object.assign(this, { model, el, message, card });
  }

  get root() {
    return this.el.closest(".hx-console");
  }

  get all() {
    return keyed(this.root, this.model.get("bindings"));
  }

  focus() {
    this.root.tabIndex = -1;
    this.root.focus({ preventScroll: true });
  }

  say(text = "", { stays = false } = {}) {
    clearTimeout(this.fading);
    const cursor = this.model.get("cursor");
    this.message.textContent = text || (cursor && `${cursor}: Enter clicks it, Esc hides the cursor`);
    if (text && !stays) this.fading = setTimeout(() => this.say(), MESSAGE_MS);
  }

  pressed(event) {
    const { target } = event;
    if (!event.key || event.isComposing || !shows(this.el)) return;
    // Inside the launcher, focus that has fallen is given to the launcher.
    const whole = target.matches(".hx") && target.contains(this.root);
    if (!whole && !this.root.contains(target)) return;
    const name = keyName(event);
    const key = ALIASES[name] ?? name;
    // A letter would pick another pace, long after the GM has finished with that dropdown.
    const passes = target.matches(".hx-controls select") && !(key in ARROWS || key === "enter");
    let used = true;
    if (key === "tab") used = whole ? this.enterPanel() : this.goRound(event);
    else if (target.matches(BOXES) && !passes) used = this.pressedInBox(name, event);
    else if (!isOurs(key) || target.matches(PRESSED_BY[key] ?? ":not(*)")) return;
    else if (key === "escape" && passes) this.focus();
    else if (!event.repeat || (key in ARROWS && !this.busy)) this.add(key, event.key);
    if (used) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  pressedInBox(key, { target, key: text, repeat }) {
    // It must not overtake the keys that are still in the queue.
    if (this.queue.length && /^(.|Backspace|Enter|Escape)$/.test(text)) {
      this.queue.push({ key, text, at: performance.now() });
      return true;
    }
    const card = target.matches("input") && target.closest(CARDS);
    if (key === "enter" && !card && !repeat) return this.submit(target);
    if (key !== "escape" && !(key === "enter" && card)) return false;
    this.focus();
    if (key === "enter" && !repeat && [...card.querySelectorAll(".hx-key-enter")].some(shows)) {
      this.add(key, text);
    }
    return true;
  }

  // Enter in a one-line box presses its form's main button. With suggestions, it picks one.
  submit(box) {
    const form = box.matches("input:not([list])") && box.closest(".hx-form");
    const main = form ? [...form.querySelectorAll(".mod-primary:enabled")].filter(shows) : [];
    if (main.length === 1) main[0].click();
    return main.length === 1;
  }

  // Tab starts at what the GM is reading, and not at the map's buttons.
  enterPanel() {
    const inside = this.root.querySelectorAll(`:is(${CARDS}, .hx-body) :is(${FOCUSABLE})`);
    const first = [...inside].find(shows);
    first?.focus();
    return Boolean(first);
  }

  // Tab goes round the console, and Shift+Tab leaves it by the top.
  goRound({ target }) {
    const stops = [...this.root.querySelectorAll(FOCUSABLE)].filter(shows);
    if (target !== stops.at(-1)) return false;
    stops[0].focus();
    return true;
  }

  add(key, text) {
    this.root.scrollIntoView({ block: "nearest" });
    // At once, so that the dice typed next can't be taken for keys.
    if (key === "r" && !this.busy) return this.press(key);
    if (!this.awaitsBox) this.focus();
    this.queue.push({ key, text, at: performance.now() });
    if (!this.busy) this.work();
  }

  async work() {
    this.busy = this.el.ariaBusy = true;
    try {
      while (this.queue.length) {
        const { at } = this.queue[0];
        if (document.activeElement.matches(BOXES)) this.typeAhead();
        else if (at < this.unreadUntil) this.skip(this.surprise);
        else if (performance.now() - at > PATIENCE_MS) this.skip("Python was busy");
        else await this.press(this.queue.shift().key);
      }
    } finally {
      this.busy = this.el.ariaBusy = this.awaitsBox = false;
    }
  }

  // What was pressed before a box got the focus was typed for that box.
  typeAhead() {
    const { key, text } = this.queue.shift();
    if (text.length === 1) return document.execCommand("insertText", false, text);
    if (text === "Backspace") return document.execCommand("delete");
    if (key === "escape") return this.focus();
    if (key === "enter") {
      const rest = this.queue.splice(0);
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: text, bubbles: true }));
      this.queue.push(...rest);
    }
  }

  skip(why) {
    const keys = this.queue.splice(0).map(({ key }) => spell(key));
    this.say(`Skipped ${keys.join(" ")}, since ${why}.`);
  }

  refuse(why) {
    const keys = this.queue.splice(0).map(({ key }) => spell(key));
    this.say(why + (keys.length ? ` Skipped ${keys.join(" ")}.` : ""));
  }

  press(key) {
    this.say();
    const send = (message) => this.run(() => this.model.send(message));
    if (!this.card.hidden && !key.startsWith("page")) {
      this.card.hidden = true;
      if (key === "escape" || key === "?") return;
    }
    if (/^\d$/.test(key) || (this.digits && key === "enter")) return this.number(key);
    const typed = this.digits;
    this.digits = "";
    if (typed && key === "escape") return;
    if (key in ARROWS) return send({ do: "move", by: ARROWS[key] });
    if (key === "/") return send({ do: "search" });
    if (key === "home") this.model.send({ do: "home" });
    if (key.startsWith("page")) return this.scroll(key === "pageup" ? -1 : 1);
    if (this.model.get("cursor") && key === "enter") return send({ do: "click" });
    if (this.model.get("cursor") && key === "escape") return send({ do: "hide" });
    const having = this.all.filter((each) => each.key === key);
    const [first] = inReach(having);
    if (first) return this.click(first.element);
    if (key === "escape" || key === " ") return;
    const reason = having.find(({ element }) => element.disabled)?.element.title;
    this.refuse(reason ? withoutKey(reason) : `${spell(key)} does nothing here. Press ? for the keys.`);
  }

  // A 1 may be the start of 12, and then waits for another digit or for Enter.
  number(key) {
    const digits = this.digits + (key === "enter" ? "" : key);
    const fitting = numbered(this.all, digits);
    const exact = fitting.find((each) => each.key === digits);
    this.digits = "";
    if (exact && (key === "enter" || fitting.length === 1)) return this.click(exact.element);
    if (key === "enter" || !fitting.length) return this.refuse(`Nothing here is numbered ${digits}.`);
    this.digits = digits;
    this.say(`${digits}… Type the next digit${exact ? `, or Enter for ${digits}` : ""}.`, { stays: true });
  }

  scroll(way) {
    const panels = this.card.hidden ? this.root.querySelectorAll(".hx-body > *") : [this.card];
    const panel = [...panels].find(shows);
    panel?.scrollBy(0, way * 0.8 * panel.clientHeight);
  }

  click(element) {
    if (element.disabled) return this.refuse(withoutKey(element.title) || "That can't be used now.");
    if (element.matches(BOXES)) return element.focus();
    if (this.el.contains(element)) return element.click();
    return this.run(() => element.click());
  }

  async run(work) {
    const id = Math.random();
    const answered = new Promise((resolve) => {
      this.answered = (answer) => answer.id === id && resolve(answer);
    });
    this.model.send({ do: "begin" });
    work();
    this.model.send({ do: "end", id });
    const late = pause(PATIENCE_MS).then(() => ({ stop: "Python is busy" }));
    const { stop, typing } = await Promise.race([answered, late]);
    if (stop) [this.surprise, this.unreadUntil] = [stop, performance.now() + READING_MS];
    this.awaitsBox = typing;
    await pause(SETTLE_MS);
    const until = performance.now() + PATIENCE_MS / 2;
    while (typing && !document.activeElement.matches(BOXES) && performance.now() < until) await pause(20);
  }
}

async function toggleFullScreen(root) {
  if (document.fullscreenElement) return document.exitFullscreen();
  await root.requestFullscreen();
  // Where it can be had, Escape then still means "back", and leaves only when it is held.
  navigator.keyboard?.lock(["Escape"]).catch(() => {});
}

const FULL_SCREEN_ICON = `<svg viewBox="0 0 14 14" width="13" height="13" fill="none"
  stroke="currentColor" stroke-width="1.6"><path d="M1 5V1h4M9 1h4v4M13 9v4H9M5 13H1V9"/></svg>`;

function render({ model, el }) {
  el.classList.add("hx-page");
  el.id = newId();
  const message = make("div", { className: "hx-keys-message", role: "status" });
  const card = make("div", { className: "hx-keys-card", role: "dialog", ariaLabel: "Keys", hidden: true });
  const keys = new Keys(model, el, message, card);
  const help = make("button", { className: "hx-show-keys", title: "List the keys" }, "Keys");
  help.onclick = () => {
    fillCard(card, keys.root, model.get("bindings"));
    card.hidden = !card.hidden;
  };
  const full = make("button", {
    className: "hx-full-screen",
    title: "Full screen, on or off",
    ariaLabel: "Full screen",
    innerHTML: FULL_SCREEN_ICON,
    onclick: () =>
      toggleFullScreen(keys.root).catch(() => keys.say("This page isn't allowed the full screen.")),
  });
  const badges = make("style");
  el.append(help, full, message, card, badges);

  const leaving = new AbortController();
  const options = { capture: true, signal: leaving.signal };
  document.addEventListener("keydown", (event) => keys.pressed(event), options);
  document.addEventListener("pointerover", ({ target }) => {
    if (target.matches("button, a") && keys.root?.contains(target)) {
      addKeyToTooltip(keys.root, model.get("bindings"), target);
    }
  }, options);
  // Half a number must not outlast the question that it was typed for.
  document.addEventListener("pointerdown", () => {
    keys.digits = "";
    keys.say();
  }, options);
  const drawBadges = () => (badges.textContent = badgeStyles(`.${el.id}`, model.get("bindings")));
  // The element has no place in the page yet. It is first measured once it has.
  const placed = new ResizeObserver(() => keys.root?.classList.add(el.id));
  placed.observe(el);
  model.on("change:bindings", drawBadges);
  model.on("change:cursor", () => keys.say());
  model.on("msg:custom", (answer) => keys.answered?.(answer));
  drawBadges();
  return () => {
    leaving.abort();
    placed.disconnect();
  };
}

export default widget({ render });
