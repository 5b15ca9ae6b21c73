// The notebook's "Write to the GM". It works in the browser alone, so it outlasts its kernel.

function storageFor(campaign) {
  const key = (name) => `hexnb viewer ${JSON.stringify(campaign)} ${name}`;
  // Where the browser refuses storage, values last as long as the page.
  const unsaved = new Map();
  return {
    get(name) {
      try {
        return unsaved.get(name) ?? JSON.parse(localStorage.getItem(key(name)));
      } catch {
        return undefined;
      }
    },
    set(name, value) {
      try {
        localStorage.setItem(key(name), JSON.stringify(value));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

function render({ model, el }) {
  el.innerHTML = model.get("html");
  const storage = storageFor(model.get("campaign"));
  let redraw = () => {};
  const keep = (pending) => {
    storage.set("outbox", pending);
    model.set("notes", pending.filter(({ kind }) => kind === "note"));
    model.save_changes();
    redraw();
  };
  const pending = () => storage.get("outbox") ?? [];
  const outbox = { pending, remove: (id) => keep(pending().filter((each) => each.id !== id)) };
  redraw = globalThis.hexnb.betweenGames(el, { storage, outbox });
  keep(pending());

  const draftKey = (box) => `draft ${box.form.getAttribute("id") ?? box.form.dataset.submit}`;
  for (const box of el.querySelectorAll("textarea")) {
    box.value = storage.get(draftKey(box)) ?? box.value;
    box.oninput = () => storage.set(draftKey(box), box.value);
  }
  el.onsubmit = (event) => {
    event.preventDefault();
    const form = event.target;
    const { text, expedition } = form.elements;
    const id = [...crypto.getRandomValues(new Uint8Array(12))].map((n) => n.toString(16).padStart(2, "0")).join("");
    const about = expedition ? { expedition: Number(expedition.value) } : { ...model.get("about"), hex: model.get("hex") };
    keep([...pending(), { kind: form.dataset.submit, id, text: text.value, ...about }]);
    if (!expedition) text.value = "";
    storage.set(draftKey(text), null);
  };

  const showHex = () => el.querySelector("[data-file=hex]")?.replaceChildren(model.get("hex"));
  showHex();
  model.on("change:hex", showHex);
  return () => model.off("change:hex", showHex);
}

export default widget({ render });
