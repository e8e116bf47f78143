// Turns a mouse, a pen and fingers on a playground into strokes, pans and zooms.
import { clamp, isAlone } from "./controls.js";

// `board` has pans(), begin(cell), extend(cells), end(), abandon() and moved().
export function listenForGestures(stage, painter, board) {
  const pointers = new Map();
  let last = null; // the cell that a stroke has reached

  // A slide show may have scaled the whole page.
  function pixelOf(event) {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return [
      ((event.clientX - left) * painter.width) / width,
      ((event.clientY - top) * painter.height) / height,
    ];
  }

  function cellAt([left, top]) {
    return painter.pointAt(clamp(left, 0, painter.width), clamp(top, 0, painter.height)).map(Math.floor);
  }

  // The middle of the fingers, and how far apart they are.
  function grip() {
    const [[x, y], [otherX, otherY] = [x, y]] = pointers.values();
    return [(x + otherX) / 2, (y + otherY) / 2, Math.hypot(x - otherX, y - otherY)];
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pixelOf(event));
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    if (last) board.abandon(); // The first finger was half of a pinch.
    const draws = pointers.size === 1 && event.button === 0 && !event.shiftKey && !board.pans();
    last = draws ? cellAt(pixelOf(event)) : null;
    if (last) board.begin(last);
  });

  stage.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [oldX, oldY, oldSpan] = grip();
    pointers.set(event.pointerId, pixelOf(event));
    if (last) {
      // A quick hand leaves no gaps.
      const [[fromX, fromY], [x, y]] = [last, cellAt(pixelOf(event))];
      const length = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
      const along = (from, to, index) => Math.round(from + ((to - from) * (index + 1)) / length);
      last = [x, y];
      if (length)
        board.extend(Array.from({ length }, (_, index) => [along(fromX, x, index), along(fromY, y, index)]));
      return;
    }
    const [x, y, span] = grip();
    painter.pan(x - oldX, y - oldY);
    if (span && oldSpan) painter.zoom(span / oldSpan, x, y);
    board.moved();
  });

  for (const type of ["pointerup", "pointercancel"]) {
    stage.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (last) board.end();
      last = null;
    });
  }

  stage.addEventListener("contextmenu", (event) => event.preventDefault()); // The right button pans.

  function onWheel(event) {
    // A reader who only scrolls past in a longer page is not caught.
    if (!(event.ctrlKey || stage.matches(":focus") || isAlone(stage.getRootNode().host))) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    painter.zoom(2 ** clamp(-pixels / 300, -0.5, 0.5), ...pixelOf(event));
    board.moved();
  }
  stage.addEventListener("wheel", onWheel, { passive: false });
}
