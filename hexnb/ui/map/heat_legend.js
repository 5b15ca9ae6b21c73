// A heat map's legend. Its words may be a user's, so they are set as text.
function drawHeatLegend(box, frame, heat) {
  box.hidden = !heat.colours;
  frame?.classList.toggle("hx-map-heated", !box.hidden);
  if (box.hidden) return;
  frame?.style.setProperty("--heat-opacity", heat.opacity);
  const ticks = heat.ticks.map(([share, text]) => make("span", { style: `left: ${share * 100}%` }, text));
  const ramp = `background: linear-gradient(to right, ${heat.colours})`;
  box.replaceChildren(
    make("b", {}, heat.title),
    make("div", { className: "hx-map-ramp", style: ramp }, ...ticks),
    make(
      "div",
      { className: "hx-map-reading" },
      make("output", {}, heat.reading || "Click a hex for its value"),
      make("i", { style: `background: ${heat.no_value}` }),
      "no value",
    ),
  );
}
