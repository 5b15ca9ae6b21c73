// Changes the page's named parts in place, so that focus, typing, scroll and open panels survive.
const received = new Map();
const filledWith = new WeakMap();

const keyOf = (node) => node.getAttribute?.("id") ?? node.getAttribute?.("data-key") ?? node.getAttribute?.("data-part");
const kindOf = (node) => `${node.nodeName} ${keyOf(node) ?? node.getAttribute?.("name") ?? ""}`;

function morphChildren(parent, wanted) {
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const kind = kindOf(node);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(node);
  }
  const pairs = [...wanted.childNodes].map((node) => [spare.get(kindOf(node))?.pop(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  // Moving an element would take the focus from it, so its siblings move around it.
  const focused = pairs.find(([old]) => old?.contains(document.activeElement))?.[0];
  let last = null;
  for (const [old, node] of pairs) {
    const next = last ? last.nextSibling : parent.firstChild;
    last = old ?? node;
    if (last !== next && last !== focused) parent.insertBefore(last, next);
    if (old) morph(old, node);
  }
}

function morph(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-part")) morphChildren(old, node);
}

function fill(slot, html) {
  const wanted = slot.cloneNode(false);
  wanted.innerHTML = html;
  morphChildren(slot, wanted);
}

function fillSlots(within) {
  return all("[data-part]", within).flatMap((slot) => {
    const html = received.get(slot.dataset.part);
    if (html === undefined || html === filledWith.get(slot)) return [];
    filledWith.set(slot, html);
    fill(slot, html);
    return [slot.dataset.part, ...fillSlots(slot)];
  });
}

const newestHandout = () => $("#handouts figure")?.dataset.key;

function revealHandout() {
  for (const enlarged of all(".hp-handout [open]")) enlarged.open = false;
  $("#handouts").open = true;
  if (document.activeElement.matches("input, textarea")) return;
  const image = $("#handouts img");
  const reveal = () => image.closest("figure").scrollIntoView({ block: "nearest" });
  image.decode().then(reveal, reveal);
}

hexnb.parts = {
  // The lazy parts that aren't folded away. The server sends no others.
  wanted: () => all("[data-lazy]").filter((slot) => !slot.closest("details:not([open])")).map((slot) => slot.dataset.part),
  update(parts) {
    const handout = newestHandout();
    for (const [name, html] of Object.entries(parts)) {
      if (html === null) received.delete(name);
      else received.set(name, html);
    }
    const changed = fillSlots(document);
    if (newestHandout() && newestHandout() !== handout) revealHandout();
    if (changed.length) hexnb.emit("parts", changed);
  },
};
