// Shows HTML made in Python, and reports clicks on anything with a data-do attribute.
// Every hexnb widget holds a page, so this is also where they are shielded from the notebook.

// The second half of a double click would act on a state that the GM hasn't seen yet.
// Steady clicking, as on Undo, still gets through.
const DOUBLE_CLICK_MS = 450;
function ignoreDoubleClicks() {
  let accepted = 0;
  const filter = (event) => {
    if (!event.target.closest?.(".hx :is(.jupyter-button, [data-do])")) return;
    if (event.detail > 1 && event.timeStamp - accepted < DOUBLE_CLICK_MS) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      accepted = event.timeStamp;
    }
  };
  document.addEventListener("click", filter, true);
}

function outermost(el) {
  const root = el?.closest?.(".hx");
  return root && (outermost(root.parentElement) ?? root);
}

// Focus that leaves this soon after Tab was sent away, and has not merely fallen.
const TAB_MS = 50;

// JupyterLab takes plain letters as commands: "dd" deletes a cell.
function keepKeys() {
  let root, cell;
  // The mark lets a widget show that the keys are its own.
  const giveKeys = (to) => {
    if (to !== root) root?.removeAttribute("data-has-keys");
    root = to;
    root?.toggleAttribute("data-has-keys", true);
  };
  let tabbedAt = -Infinity;
  const entered = ({ type, target, timeStamp }) => {
    const inside = outermost(target);
    if (inside) {
      giveKeys(inside);
      cell = inside.closest(".jp-Cell");
      root.tabIndex = -1;
    } else if (type === "pointerdown" || timeStamp - tabbedAt < TAB_MS || !target.contains?.(cell)) {
      giveKeys((cell = null));
    }
  };
  const pressed = (event) => {
    // JupyterLab tries its shortcuts on the target before it looks at any parent for this mark.
    if (outermost(event.target)) event.target.dataset.lmSuppressShortcuts = "true";
    if (root && !root.isConnected) giveKeys(cell?.querySelector(".hx"));
    if (!root) return;
    // When the focused button goes, the focus falls to the page, or JupyterLab gives it to the cell.
    if (!outermost(event.target) && event.target.contains(root)) {
      event.stopPropagation();
      root.tabIndex = -1;
      root.focus({ preventScroll: true });
      if (!root.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    }
    // The browser would offer to save the web page.
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) event.preventDefault();
    if (event.key === "Tab") tabbedAt = event.timeStamp;
  };
  window.addEventListener("pointerdown", entered, true);
  window.addEventListener("focusin", entered, true);
  window.addEventListener("keydown", pressed, true);
}

const STYLE = `
  .hx:focus { outline: none; }
  .hx .jupyter-widgets-disconnected::before { display: none; }
  .hx[data-stopped] > * { opacity: .45; }
  .hx.hx[data-stopped]::before {
    content: "Python has stopped, so nothing here answers. Campaigns are saved. To go on, reload "
      "the page, or in a notebook of your own run the cells again. If JupyterLab has stopped too, "
      "first run hexnb lab.";
    display: block; position: sticky; top: 0; z-index: 1001; flex: none; padding: 8px 12px;
    font: 600 14px var(--jp-ui-font-family); color: #fff; background: #b3362a; border-radius: 5px;
  }
  .hx.hp-screen[data-stopped]::before { content: "This map has stopped. Reload the page."; }`;

// Marks the widget around `el` while its kernel can't answer. Returns how to stop.
function watchKernel(kernel, el) {
  let gone = false;
  const update = () => {
    gone ||= kernel.isDisposed || /restarting|dead/.test(kernel.status);
    const stopped = gone || kernel.connectionStatus !== "connected";
    outermost(el)?.toggleAttribute("data-stopped", stopped);
    // The notice may lie outside the part that fills the screen.
    if (gone && document.fullscreenElement) document.exitFullscreen();
  };
  const signals = [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed];
  signals.forEach((signal) => signal.connect(update));
  return () => signals.forEach((signal) => signal.disconnect(update));
}

// Run All scrolls to the last cell when it finishes, which may be many seconds from now.
// So an anchor keeps its widget in view, and the keys in it, until the user does anything.
function holdInView(el) {
  const holding = new AbortController();
  const timer = setInterval(() => {
    const root = el.closest(".hx");
    root?.scrollIntoView({ block: "start" });
    if (root && document.activeElement?.contains(root)) {
      root.tabIndex = -1;
      root.focus({ preventScroll: true });
    }
  }, 150);
  holding.signal.addEventListener("abort", () => clearInterval(timer));
  const options = { capture: true, passive: true, signal: holding.signal };
  for (const type of ["wheel", "pointerdown", "keydown", "touchstart"]) {
    document.addEventListener(type, () => holding.abort(), options);
  }
  setTimeout(() => holding.abort(), 30000);
}

// <div data-remember="key" data-value="x"> keeps x for as long as the browser tab lasts.
// When such a page is next shown, as after a reload, it calls `recall(value="x")`.
function remember(model, el, first) {
  const { remember: key, value } = el.querySelector("[data-remember]")?.dataset ?? {};
  if (!key) return;
  const before = sessionStorage.getItem(key) ?? "";
  if (first) model.send({ do: "recall", value: before });
  sessionStorage.setItem(key, value);
  if (!first && value !== before) el.dispatchEvent(new Event("hexnb:remembered", { bubbles: true }));
}

const CLICKED = "hexnb:last-clicked-tab";
const tabId = () => String(performance.timeOrigin);

function download(name, buffer) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([buffer]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Safari takes a copy only during the click, so it is promised the content before that is made.
async function copy(model, type, made) {
  const blob = made.then(({ buffer }) => new Blob([buffer], { type }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    model.send({ do: "copied", saved_as: "" });
  } catch {
    const { name, buffer } = await made;
    download(name, buffer);
    model.send({ do: "copied", saved_as: name });
  }
}

function initialize({ model }) {
  if (!window.hexnbListens) {
    window.hexnbListens = true;
    ignoreDoubleClicks();
    keepKeys();
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    window.addEventListener("click", () => localStorage.setItem(CLICKED, tabId()), true);
  }
  model.on("msg:custom", (message, buffers) => {
    if (!message.download) return;
    // Every tab that shows the widget gets the file, and the one last clicked in asked for it.
    const asker = localStorage.getItem(CLICKED) ?? tabId();
    if (asker === tabId()) download(message.download, buffers[0]);
  });
}

// An element's data, less the mark that a key press leaves on it.
function dataOf(element) {
  const { lmSuppressShortcuts, ...data } = element.dataset;
  return data;
}

// A page may mark the part that was asked for. That waits for its neighbours to be drawn.
function scrollToStart(el) {
  const panel = el.closest(".hx-body > *");
  panel?.scrollTo(0, 0);
  const wanted = el.querySelector("[data-wanted]");
  if (!panel || !wanted) return;
  setTimeout(() => {
    panel.scrollBy(0, wanted.getBoundingClientRect().top - panel.getBoundingClientRect().top);
  }, 50);
}

function render({ model, el }) {
  el.classList.add("hx-page");
  let subject;
  let first = true;
  let byKeyboard = false;
  let deliverCopy;
  const draw = () => {
    // The keyboard stays on a button that is drawn again.
    const doing = (button) => JSON.stringify(dataOf(button));
    const focused = byKeyboard && el.contains(document.activeElement) && doing(document.activeElement);
    el.innerHTML = model.get("html");
    // A link with no address is out of the keyboard's reach, and so is a card that can be clicked.
    for (const each of el.querySelectorAll("[data-do]:not(button, [tabindex])")) each.tabIndex = 0;
    if (focused) {
      [...el.querySelectorAll("[data-do]")].find((each) => doing(each) === focused)?.focus();
    }
    // A page about something new is read from its top. Scrolling now would force an extra layout.
    const now = el.querySelector("[data-subject]")?.dataset.subject;
    if (now !== subject) requestAnimationFrame(() => scrollToStart(el));
    subject = now;
    if (el.querySelector(".hx-anchor")) holdInView(el);
    remember(model, el, first);
    first = false;
  };
  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-do]");
    if (target) {
      event.preventDefault();
      byKeyboard = event.isTrusted && !event.detail;
      const { copies, ...data } = dataOf(target);
      if (copies) copy(model, copies, new Promise((resolve) => (deliverCopy = resolve)));
      model.send(data);
    }
  });
  el.addEventListener("keydown", ({ key, repeat, target }) => {
    if (key === "Enter" && !repeat && target.matches("[data-do]:not(button)")) {
      target.click();
      byKeyboard = true;
    }
  });
  const copyArrived = (message, buffers) => {
    if (message.copy) deliverCopy?.({ name: message.copy, buffer: buffers[0] });
  };
  model.on("msg:custom", copyArrived);
  model.on("change:html", draw);
  draw();
  const kernel = model.get("html").startsWith("<style>") && model.widget_manager.kernel;
  const unwatch = kernel?.statusChanged && watchKernel(kernel, el);
  return () => {
    model.off("change:html", draw);
    model.off("msg:custom", copyArrived);
    if (unwatch) unwatch();
  };
}

export default widget({ initialize, render });
