// Shows HTML that comes in messages, and so is in no widget's state.
function render({ model, el }) {
  el.classList.add("hx-page");
  const show = ({ html }) => (el.innerHTML = html);
  model.on("msg:custom", show);
  model.send({});
  return () => model.off("msg:custom", show);
}

export default widget({ render });
