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
  const draw = () => {
    el.innerHTML = model.get("html");
    // Run All leaves a notebook at its last cell, so an anchor brings its own cell back.
    if (el.querySelector(".hx-anchor")) {
      setTimeout(() => el.closest(".hx")?.scrollIntoView({ block: "start" }), 300);
    }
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
