// Shows HTML made in Python, and reports clicks on anything with a data-do attribute.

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
  const link = make("a", { href: URL.createObjectURL(new Blob([buffer])), download: name });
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
  if (!window.hexnbNotesClicks) {
    window.hexnbNotesClicks = true;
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
  return () => {
    model.off("change:html", draw);
    model.off("msg:custom", copyArrived);
  };
}

export default widget({ initialize, render });
