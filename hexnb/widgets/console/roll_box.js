// A box for dice or a table's name, with a list of earlier rolls and tables that narrows as you type.
function render({ model, el }) {
  const id = newId();
  el.innerHTML = `<ul id="${id}" role="listbox" hidden></ul>
    <input type="text" role="combobox" aria-label="Roll" aria-controls="${id}" aria-expanded="false"
      placeholder="Roll: 2d6+1, or a table" autocomplete="off" spellcheck="false">`;
  const [list, box] = el.children;
  let typed = "";
  let offered = [];
  let picked = -1;
  let wanted = false;

  const show = (open) => {
    const words = typed.toLowerCase().split(/\s+/);
    offered = model.get("suggestions").filter((s) => words.every((w) => s.toLowerCase().includes(w)));
    list.replaceChildren(...offered.map((text, nth) => make("li", { role: "option", ariaSelected: nth === picked }, text)));
    wanted = open;
    list.hidden = !open || !offered.length;
    box.ariaExpanded = !list.hidden;
    list.children[picked]?.scrollIntoView({ block: "nearest" });
  };
  const type = (text, open) => {
    [box.value, typed, picked] = [text, text, -1];
    show(open);
  };
  const pick = (nth) => {
    picked = Math.max(-1, Math.min(nth, offered.length - 1));
    box.value = offered[picked] ?? typed;
    show(true);
  };
  const roll = (text) => {
    if (text?.trim()) model.send({ do: "roll", text });
    type("", false);
  };

  box.addEventListener("focus", () => model.send({ do: "suggest" }));
  box.addEventListener("click", () => show(true));
  box.addEventListener("blur", () => type("", false));
  box.addEventListener("input", () => {
    [typed, picked] = [box.value, -1];
    show(true);
  });
  box.addEventListener("keydown", (event) => {
    // The list opens upwards, so Up goes further into it, as it goes further back in a shell.
    if (event.key === "ArrowUp") pick(picked + 1);
    else if (event.key === "ArrowDown") pick(picked - 1);
    else if (event.key === "Enter") event.repeat || roll(box.value);
    else if (event.key === "Tab" && typed && !list.hidden) type(offered[Math.max(picked, 0)], false);
    else return;
    event.preventDefault();
  });
  // The box keeps the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => {
    if (target === list) return;
    roll(target.textContent);
    Object.assign(el.closest(".hx-console"), { tabIndex: -1 }).focus({ preventScroll: true });
  });
  model.on("change:suggestions", () => show(wanted));
  // A mistake comes back, to be put right.
  model.on("msg:custom", ({ mistake }) => {
    if (box.matches(":focus") && !box.value) type(mistake, false);
  });
}

export default widget({ render });
