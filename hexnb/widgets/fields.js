// A text box whose typing says which subject it was typed for, and which a late refresh can't undo.
const PATIENCE_MS = 2000;

// The box may be asked for the focus before the message that shows its form has been handled.
function takeFocus(el, box, until = performance.now() + PATIENCE_MS) {
  if (box.offsetParent) {
    el.closest(".hx-form")?.scrollIntoView({ block: "nearest" });
    box.focus();
  } else if (performance.now() < until) {
    requestAnimationFrame(() => takeFocus(el, box, until));
  }
}

function render({ model, el }) {
  const id = newId();
  const many = model.get("rows") > 1;
  const label = make("label", { className: "widget-label", htmlFor: id });
  const list = make("datalist", { id: `${id}-list` });
  const box = many
    ? make("textarea", { id, rows: model.get("rows") })
    : make("input", { id, type: model.get("numeric") ? "number" : "text", autocomplete: "off" });
  el.classList.add("jupyter-widgets", "widget-inline-hbox", many ? "widget-textarea" : "widget-text");
  el.append(label, box, list);

  let subject = null;
  let unheard = null;
  let strokes = 0;
  // Sent at once: ipywidgets holds a value back while the kernel is busy, and a click overtakes it.
  box.addEventListener("input", () => {
    unheard = `${id}-${++strokes}`;
    model.send({ subject, text: box.value, stroke: unheard });
  });

  const draw = () => {
    label.textContent = model.get("description");
    label.style.display = label.textContent ? "" : "none";
    box.placeholder = model.get("placeholder");
    box.disabled = model.get("disabled");
    const shown = model.get("shown");
    if (shown.subject !== subject || shown.stroke === unheard) unheard = null;
    subject = shown.subject;
    if (!unheard && box.value !== shown.text) box.value = shown.text;
  };
  const focusIfAsked = () => {
    if (!model.get("focus_requests")) return;
    takeFocus(el, box);
    // So that a reload doesn't take it again. A change made inside a change handler is not sent.
    setTimeout(() => {
      model.set("focus_requests", 0);
      model.save_changes();
    });
  };
  const suggest = () => {
    list.replaceChildren(...model.get("suggestions").map((value) => make("option", { value })));
    if (list.children.length) box.setAttribute("list", list.id);
  };
  model.on("change", draw);
  model.on("change:suggestions", suggest);
  model.on("change:focus_requests", focusIfAsked);
  draw();
  suggest();
  focusIfAsked();
  return () => {
    model.off("change", draw);
    model.off("change:suggestions", suggest);
    model.off("change:focus_requests", focusIfAsked);
  };
}

export default widget({ render });
