// A heat map's legend. Its words may be a user's, so they are set as text.
function part(tag, className, style, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  Object.assign(made.style, style);
  made.append(...children);
  return made;
}

function drawHeatLegend(box, frame, heat) {
  box.hidden = !heat.colours;
  frame?.classList.toggle("hx-map-heated", !box.hidden);
  if (box.hidden) return;
  frame?.style.setProperty("--heat-opacity", heat.opacity);
  const ticks = heat.ticks.map(([share, text]) => part("span", "", { left: `${share * 100}%` }, text));
  box.replaceChildren(
    part("b", "", {}, heat.title),
    part("div", "hx-map-ramp", { background: `linear-gradient(to right, ${heat.colours})` }, ...ticks),
    part(
      "div",
      "hx-map-reading",
      {},
      part("output", "", {}, heat.reading || "Click a hex for its value"),
      part("i", "", { background: heat.no_value }),
      "no value",
    ),
  );
}
