// Shows HTML made in Python, and reports clicks on anything with a data-do attribute.
function render({ model, el }) {
  el.classList.add("hx-page");
  const draw = () => {
    el.innerHTML = model.get("html");
  };
  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-do]");
    if (target) {
      event.preventDefault();
      if (event.detail < 2) model.send({ ...target.dataset });
    }
  });
  model.on("change:html", draw);
  draw();
  return () => model.off("change:html", draw);
}

export default { render };
