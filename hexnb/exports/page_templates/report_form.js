// The draft goes below whatever has been written, so that it replaces nobody's words.
hexnb.actions.useDraft = (_, { form }) => {
  const [draft, box] = [form.querySelector(".hp-draft")?.value, form.elements.text];
  if (!draft || box.value.includes(draft)) return;
  box.value = [box.value.trim(), draft].filter(Boolean).join("\n\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
};
