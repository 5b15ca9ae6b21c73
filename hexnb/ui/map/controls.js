// The controls over the map. They also tell Python the map's size and the page's theme.
const MARKUP = `
  <button class="hx-map-find" title="Find the party" aria-label="Find the party">
    <svg viewBox="-10 -10 20 20" fill="none" stroke="currentColor" stroke-width="1.6">
      <circle r="5.5"/><path d="M0-9v4M0 9V5M-9 0h4M9 0H5"/>
      <circle r="2.2" fill="#d6353d" stroke="none"/>
    </svg>
  </button>
  <button class="hx-map-key" aria-expanded="false">Legend</button>
  <ul class="hx-map-legend" hidden></ul>
  <div class="hx-map-scale"><span></span><div></div></div>
  <div class="hx-map-switch hx-map-looks" role="group" aria-label="The map's look" hidden>
    <button value="picture" title="The picture, with fog, the party and features">Picture</button>
    <button value="both" title="With the roads, rivers, regions and names that hexnb knows of">Both</button>
    <button value="art" title="hexnb's own art">Drawn</button>
  </div>
  <div class="hx-map-switch hx-map-drag" role="group" aria-label="What a drag does" hidden>
    <span>Drag to</span>
    <button value="draw" title="Esc drops a stroke. The right button pans.">draw</button>
    <button value="pan" title="A drag with the right button always pans">pan</button>
  </div>
  <div class="hx-map-heat" hidden></div>`;

const entry = ([words, src]) => make("li", {}, make("img", { src, alt: "" }), words);

function press(group, value) {
  for (const button of group.querySelectorAll("button")) button.setAttribute("aria-pressed", button.value === value);
}

async function leafletView(model, frame) {
  const map = await model.widget_manager.get_model(model.get("map_id"));
  const views = await Promise.all(Object.values(map.views ?? {}));
  return views.find((each) => frame.contains(each.el));
}

function render({ model, el }) {
  el.classList.add("hx-map-controls");
  el.innerHTML = MARKUP;
  const [find, key, legend, scale, looks, drag, heat] = el.children;
  const tell = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  find.onclick = () => model.send("find");
  key.onclick = () => tell("legend_open", !model.get("legend_open"));
  looks.onclick = ({ target }) => target.value && tell("look", target.value);
  let frame = null;
  let panning = false;
  const isDrawing = () => model.get("takes_strokes") && !panning;
  drag.onclick = ({ target }) => {
    if (target.value) panning = target.value === "pan";
    draw();
  };

  const draw = () => {
    looks.hidden = !model.get("has_picture");
    press(looks, model.get("look"));
    drag.hidden = !model.get("takes_strokes");
    panning &&= !drag.hidden;
    press(drag, panning ? "pan" : "draw");
    frame?.classList.toggle("hx-map-drawing", isDrawing());
    drawHeatLegend(heat, frame, model.get("heat"));
    const [length, words] = model.get("scale");
    scale.firstChild.textContent = words;
    scale.lastChild.style.width = `${length}px`;
    find.hidden = !model.get("has_party");
    legend.hidden = !model.get("legend_open");
    key.setAttribute("aria-expanded", model.get("legend_open"));
    legend.replaceChildren(...model.get("legend").map(entry));
  };
  model.on("change", draw);
  draw();

  const leaving = new AbortController();
  let size = null;
  const measure = () => {
    // JupyterLab hides the whole page while it changes theme, so the last size has to serve.
    if (el.clientWidth && el.clientHeight) size = { width: el.clientWidth, height: el.clientHeight };
    if (!size) return;
    if (!frame) {
      frame = el.closest(".hx-map");
      draw();
      leafletView(model, frame).then((view) => {
        if (!view) return;
        // ipyleaflet never removes its Leaflet map, which goes on hearing the window's resizes and
        // reporting them to a model that has been closed.
        view.once("remove", () => view.obj?.off("moveend zoomend"));
        followStrokes(model, frame, () => view.obj, isDrawing, leaving.signal);
      });
      for (const type of ["pointerdown", "wheel", "keydown"]) {
        frame.addEventListener(type, () => model.get("keeps_fit") && tell("keeps_fit", false), {
          capture: true,
          passive: true,
          signal: leaving.signal,
        });
      }
      // ipyleaflet sends the kernel a message for each of these, and clicks would queue behind them.
      for (const type of ["mousemove", "mouseover", "mouseout"]) {
        frame.addEventListener(type, (event) => event.buttons || event.stopPropagation(), {
          capture: true,
          signal: leaving.signal,
        });
      }
    }
    const dark = document.body.dataset.jpThemeLight === "false";
    frame.classList.toggle("hx-map-dark", dark);
    tell("screen", { ...size, dark, density: Math.min(devicePixelRatio, 2) });
  };
  const sizes = new ResizeObserver(() => {
    measure();
    // Leaflet measures itself again only when the window changes size.
    window.dispatchEvent(new Event("resize"));
  });
  const themes = new MutationObserver(measure);
  sizes.observe(el);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });

  return () => {
    model.off("change", draw);
    leaving.abort();
    sizes.disconnect();
    themes.disconnect();
  };
}

export default widget({ render });
