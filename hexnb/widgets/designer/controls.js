// Reports Enter in, or leaving, a text box of the panel that this widget is in.
function render({ model, el }) {
  el.style.display = "none";
  const report = ({ type, key, target, isComposing }) => {
    const ended = type === "change" || (key === "Enter" && !isComposing);
    if (ended && target.tagName === "INPUT" && el.parentElement?.contains(target)) model.send({});
  };
  const listening = new AbortController();
  // In a notebook, Enter alone brings no change event.
  for (const type of ["change", "keydown"]) {
    window.addEventListener(type, report, { capture: true, signal: listening.signal });
  }
  return () => listening.abort();
}

export default widget({ render });
