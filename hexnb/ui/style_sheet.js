// Holds a widget's CSS. Every hexnb widget has one, so this also shields them from the notebook.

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

function initialize() {
  if (window.hexnbListens) return;
  window.hexnbListens = true;
  ignoreDoubleClicks();
  keepKeys();
  document.head.append(make("style", {}, STYLE));
}

function render({ model, el }) {
  el.hidden = true;
  el.append(make("style", {}, model.get("rules")));
  const { kernel } = model.widget_manager;
  if (kernel?.statusChanged) return watchKernel(kernel, el);
}

export default widget({ initialize, render });
