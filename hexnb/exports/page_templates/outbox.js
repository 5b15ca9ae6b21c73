// What the player has sent. Each submission is kept, also over a reload, until the GM has it.
// Each has a key of its own, so that two tabs never write over each other's.
const { storage } = hexnb;
const entries = (start) => storage.keys(start).map(storage.get).filter(Boolean).sort((a, b) => a.order - b.order);
const newId = () => [...crypto.getRandomValues(new Uint8Array(12))].map((n) => n.toString(16).padStart(2, "0")).join("");

hexnb.outbox = {
  // Oldest first.
  pending: () => entries("outbox ").map((entry) => entry.submission),
  remove(id) {
    storage.remove(`outbox ${id}`);
    hexnb.emit("outbox");
  },
  // `receipt` is "stored" or "refused".
  settle(submission, receipt) {
    if (receipt === "refused") storage.set(`refused ${submission.id}`, { order: Date.now(), submission });
    hexnb.outbox.remove(submission.id);
    hexnb.emit("receipt", submission, receipt);
  },
};

hexnb.send = (fields) => {
  const submission = { ...fields, id: newId() };
  if (new Blob([JSON.stringify(submission)]).size > Number(settings.maxBytes)) {
    hexnb.outbox.settle(submission, "refused");
  } else {
    const order = (entries("outbox ").at(-1)?.order ?? 0) + 1;
    storage.set(`outbox ${submission.id}`, { order, submission });
    hexnb.emit("outbox");
  }
  return submission.id;
};

// What was typed is shown again, so that a refusal loses nobody's words.
function showRefused() {
  const notices = entries("refused ").map(({ submission: { id, text } }) => {
    const dismiss = element("button", { type: "button" }, "Dismiss");
    Object.assign(dismiss.dataset, { do: "dismissRefused", id });
    const words = text ? [element("blockquote", { className: "hp-text" }, text)] : [];
    const why = "That wasn't accepted. It may be too long or too late, or the role may have passed on.";
    return element("div", { className: "hp-notice" }, why, ...words, dismiss);
  });
  $("#refused").replaceChildren(...notices);
}

hexnb.actions.dismissRefused = ({ id }) => {
  storage.remove(`refused ${id}`);
  showRefused();
};
hexnb.on("start", showRefused);
hexnb.on("receipt", showRefused);
addEventListener("storage", () => hexnb.emit("outbox"));
