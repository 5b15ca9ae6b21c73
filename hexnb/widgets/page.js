// Shows HTML made in Python, and reports clicks on anything with a data-do attribute.

// The second half of a double click would act on a state that the GM hasn't seen yet.
// Steady clicking, as on Undo, still gets through.
const DOUBLE_CLICK_MS = 450;
function ignoreDoubleClicks() {
  if (window.hexnbIgnoresDoubleClicks) return;
  window.hexnbIgnoresDoubleClicks = true;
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

// Run All scrolls to the last cell when it finishes, which may be many seconds from now.
// So an anchor keeps its widget in view until the user next does anything.
function holdInView(el) {
  const holding = new AbortController();
  const timer = setInterval(() => el.closest(".hx")?.scrollIntoView({ block: "start" }), 150);
  holding.signal.addEventListener("abort", () => clearInterval(timer));
  const options = { capture: true, passive: true, signal: holding.signal };
  for (const type of ["wheel", "pointerdown", "keydown", "touchstart"]) {
    document.addEventListener(type, () => holding.abort(), options);
  }
  setTimeout(() => holding.abort(), 30000);
}

function download(name, buffer) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([buffer]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function initialize({ model }) {
  ignoreDoubleClicks();
  model.on("msg:custom", (message, buffers) => download(message.download, buffers[0]));
}

function render({ model, el }) {
  el.classList.add("hx-page");
  let subject;
  const draw = () => {
    el.innerHTML = model.get("html");
    // A page about something new is read from its top. Scrolling now would force an extra layout.
    const now = el.querySelector("[data-subject]")?.dataset.subject;
    if (now !== subject) requestAnimationFrame(() => el.closest(".hx-body > *")?.scrollTo(0, 0));
    subject = now;
    if (el.querySelector(".hx-anchor")) holdInView(el);
  };
  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-do]");
    if (target) {
      event.preventDefault();
      model.send({ ...target.dataset });
    }
  });
  model.on("change:html", draw);
  draw();
  return () => model.off("change:html", draw);
}

export default { initialize, render };
