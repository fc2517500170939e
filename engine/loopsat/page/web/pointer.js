// A mouse, a pen or fingers on the board: one draws, and two zoom and move.

const WHEEL_PIXELS = { per: [1, 30, 300], toDouble: 200 };

const pixelOf = ({ clientX, clientY }) => [clientX, clientY];

/** The middle of some pixels, and how far the first two are apart. */
function gripOf(pointers) {
  const [a, b = a] = pointers.values();
  return {
    middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
    spread: Math.hypot(a[0] - b[0], a[1] - b[1]),
  };
}

/** `table` has the `camera`, gives the stroke for a press, and is told when to keep the view. */
export function listenToPointer(svg, table) {
  const pointers = new Map();
  let stroke;
  let isOnBoard = false;
  const pointOf = (event) => table.camera.pointAt(pixelOf(event));
  const abandon = () => {
    stroke?.cancel();
    stroke = undefined;
  };
  const lift = (event) => {
    if (pointers.delete(event.pointerId) && isOnBoard && !stroke) table.keepView();
    if (event.type === "pointerup") stroke?.finish();
    else stroke?.cancel();
    stroke = undefined;
  };

  // The second finger of a pinch may land anywhere.
  addEventListener("pointerdown", (event) => {
    abandon(); // what the first finger of a pinch drew was not meant
    if (event.isPrimary) {
      pointers.clear();
      isOnBoard = false;
    }
    pointers.set(event.pointerId, pixelOf(event));
    isOnBoard ||= svg.parentNode.contains(event.target);
    if (event.target !== svg) return;
    svg.setPointerCapture(event.pointerId);
    const moves = pointers.size > 1 || event.button === 1;
    if (!moves) stroke = table.strokeAt(pointOf(event), event.button === 2);
  });
  addEventListener("pointermove", (event) => {
    if (!isOnBoard || !pointers.has(event.pointerId)) return;
    const before = gripOf(pointers);
    pointers.set(event.pointerId, pixelOf(event));
    if (stroke) return stroke.moveTo(pointOf(event));
    const { camera } = table;
    const { middle, spread } = gripOf(pointers);
    if (spread && before.spread)
      camera.scaleBy(spread / before.spread, camera.pointAt(before.middle));
    camera.panBy(middle.map((value, axis) => value - before.middle[axis]));
  });
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  svg.addEventListener("contextmenu", (event) => event.preventDefault());
  // Otherwise a quick stroke counts as a fling, and the next tap is spent on stopping it.
  svg.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault());

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (stroke) return;
    const { camera } = table;
    const [x, y] = [event.deltaX, event.deltaY].map((d) => -d * WHEEL_PIXELS.per[event.deltaMode]);
    if (event.ctrlKey) camera.scaleBy(2 ** (y / WHEEL_PIXELS.toDouble), pointOf(event));
    else camera.panBy([x, y]);
    table.keepView();
  });
}
