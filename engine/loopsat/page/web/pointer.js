// A mouse, a pen or fingers on the board: one draws, and two zoom and move.

import { Stroke } from "./stroke.js";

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

/** `table` has the `game`, the `camera`, and the `tool` in hand: a mark to make, or "move". */
export function listenToPointer(svg, table) {
  const pointers = new Map();
  let stroke;
  let isOnBoard = false;
  const isInSight = (position) => table.camera.shows(table.game.board.point(position), 0);
  const positionOf = (event) => {
    const [x, y] = table.camera.pointAt(pixelOf(event));
    return [y - table.game.board.inset, x - table.game.board.inset];
  };
  const abandon = () => {
    stroke?.game.cancel();
    stroke = undefined;
  };
  const lift = (event) => {
    if (pointers.delete(event.pointerId) && isOnBoard && !stroke) table.camera.save();
    if (event.type === "pointerup") stroke?.finish();
    abandon();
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
    const mark = event.button === 2 ? "cross" : table.tool;
    const moves = pointers.size > 1 || event.button === 1 || mark === "move" || table.game.solved;
    if (!moves) stroke = new Stroke(table.game, mark, positionOf(event), isInSight);
  });
  addEventListener("pointermove", (event) => {
    if (!isOnBoard || !pointers.has(event.pointerId)) return;
    const before = gripOf(pointers);
    pointers.set(event.pointerId, pixelOf(event));
    if (stroke) return stroke.moveTo(positionOf(event));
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
    if (event.ctrlKey)
      camera.scaleBy(2 ** (y / WHEEL_PIXELS.toDouble), camera.pointAt(pixelOf(event)));
    else camera.panBy([x, y]);
    camera.save();
  });
}
