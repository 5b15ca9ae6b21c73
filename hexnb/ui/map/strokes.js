// While a tool asks for strokes, a drag draws and doesn't pan. Python gets the points passed.
const LEAST_DRAG_PIXELS = 5;
const REPORT_MILLISECONDS = 40;

function followStrokes(model, frame, leaflet, isDrawing, signal) {
  let start = null;
  let points = [];
  let drawn = false;
  let timer;
  const on = (target, type, handler) => target.addEventListener(type, handler, { capture: true, signal });
  const onMap = (event) => event.target.closest(".leaflet-container") && !event.target.closest(".leaflet-control");
  const add = (event) => {
    const { lat, lng } = leaflet().mouseEventToLatLng(event);
    points.push([lat, lng]);
  };
  const report = (stage) => {
    clearTimeout(timer);
    timer = undefined;
    model.send({ stage, points });
    points = [];
  };
  const finish = (stage) => {
    if (start && drawn) report(stage);
    start = null;
  };

  for (const type of ["pointerdown", "mousedown", "touchstart"]) {
    on(frame, type, (event) => {
      if (type === "pointerdown") drawn = false;
      if (!isDrawing() || !onMap(event)) return;
      // Leaflet pans with the middle button, and a laptop has only a right one to spare.
      if (event.button === 2) Object.defineProperty(event, "button", { value: 1 });
      if (event.button) return;
      event.stopPropagation();
      if (type === "mousedown") event.preventDefault();
      if (type !== "pointerdown") return;
      finish("cancel");
      start = event.isPrimary ? event : null;
      points = [];
      add(event);
    });
  }
  on(window, "pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    // Beyond the frame lie hexes that the GM can't see.
    if (!frame.contains(document.elementFromPoint(event.clientX, event.clientY))) return;
    add(event);
    if (drawn) timer ??= setTimeout(report, REPORT_MILLISECONDS, "more");
    else if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= LEAST_DRAG_PIXELS) {
      drawn = true;
      report("start");
    }
  });
  on(window, "pointerup", () => {
    // Leaflet drops a click whose press it never heard, if the map has been dragged before.
    if (start && !drawn) {
      drawn = true;
      points.length = 1;
      report("start");
    }
    finish("end");
  });
  on(window, "pointercancel", () => finish("cancel"));
  on(window, "keydown", (event) => {
    if (!start || event.key !== "Escape") return;
    event.stopImmediatePropagation();
    finish("cancel");
  });
  // ipyleaflet would send the kernel each of these, and a stroke's end has been reported already.
  for (const type of ["mousemove", "mouseover", "mouseout"]) {
    on(frame, type, (event) => start && event.stopPropagation());
  }
  on(frame, "click", (event) => {
    if (drawn && onMap(event)) event.stopPropagation();
    drawn = false;
  });
  on(frame, "contextmenu", (event) => {
    if (!isDrawing()) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
