// `<form data-submit="kind">` goes to the outbox. What is typed in one that has an id is kept
// until it is sent, since a phone may drop the page at any time.
const TYPED = "form[id][data-submit] :is(textarea, input:is(:not([type]), [type=text], [type=number]))[name]";
const restored = new WeakSet();
// `form.id` would be a field, if one were named so.
const draftKey = (field) => `draft ${field.form.getAttribute("id")} ${field.name}`;

function valueOf(field) {
  if ("json" in field.dataset) return JSON.parse(field.value);
  if (field.type === "number") return field.value === "" ? undefined : field.valueAsNumber;
  return field.value;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.submit) return;
  event.preventDefault();
  const fields = all("[name]", form).filter((field) => !field.matches("button") || field === event.submitter);
  const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
  hexnb.send({ kind: form.dataset.submit, ...values });
  for (const field of all(TYPED, form)) {
    hexnb.storage.remove(draftKey(field));
    // Until the server's copy arrives, this is the newest.
    if ("edits" in form.dataset) field.defaultValue = field.value;
  }
  HTMLFormElement.prototype.reset.call(form);
  markUnsent();
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches(TYPED)) return;
  hexnb.storage.set(draftKey(target), target.value);
  markUnsent();
});

function markUnsent() {
  for (const field of all(TYPED)) field.toggleAttribute("data-unsent", field.value !== field.defaultValue);
}

function restoreDrafts() {
  for (const field of all(TYPED).filter((field) => !restored.has(field))) {
    restored.add(field);
    const draft = hexnb.storage.get(draftKey(field));
    if (draft !== undefined) field.value = draft;
  }
  markUnsent();
}

hexnb.on("start", restoreDrafts);
hexnb.on("parts", restoreDrafts);
