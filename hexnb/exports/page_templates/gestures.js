// Taps, drags, pinches and the wheel. `hexnb.map.tool` may take over taps and one-finger drags.
const { map } = hexnb;
const TAP_PIXELS = 8;
const pointers = new Map();
// `first` is the press that may yet be a tap. `drawing` is the tool that has the drag.
let first, drawing;

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const between = (a, b) => ({ clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });

function hand(method, event) {
  const point = map.pointAt(event);
  method?.call(drawing ?? map.tool, map.hexAt(point), point);
}

function cancel() {
  drawing?.dragCancel?.();
  first = drawing = undefined;
}

function press(event) {
  map.svg.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  cancel();
  if (pointers.size === 1 && event.button === 0) first = event;
}

function drag(event) {
  const was = pointers.get(event.pointerId);
  if (!was || (first && apart(first, event) < TAP_PIXELS)) return;
  const other = [...pointers.values()].find((each) => each !== was);
  pointers.set(event.pointerId, event);
  if (first && map.tool?.drag) hand((drawing = map.tool).dragStart, first);
  first = undefined;
  if (drawing) return hand(drawing.drag, event);
  const [from, to] = other ? [between(was, other), between(event, other)] : [was, event];
  const by = other && apart(was, other) ? apart(event, other) / apart(was, other) : 1;
  map.move(to.clientX - from.clientX, to.clientY - from.clientY, by, map.pointAt(from));
}

function release(event) {
  if (!pointers.delete(event.pointerId)) return;
  if (drawing) hand(drawing.dragEnd, event);
  else if (first) hand(map.tool?.tap ?? ((hex) => hexnb.emit("tap", hex)), event);
  first = drawing = undefined;
}

function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  map.move(0, 0, Math.exp(-pixels / 400), map.pointAt(event));
}

hexnb.on("start", () => {
  Object.assign(map.svg, { onpointerdown: press, onpointermove: drag, onpointerup: release, onwheel: wheel });
  map.svg.onpointercancel = (event) => (pointers.delete(event.pointerId), cancel());
});
