// Row and column numbers at the edge of the frame, and an arrow to a place that is out of sight.
// Lengths are in pixels, so these stay readable at any zoom.

import { element } from "./view.js";

const NUMBER_ROOM = 16;
const STEPS = [1, 2, 5, 10, 20];

/** `point` is the place that the message names, if any. */
export function drawRulers(overlay, camera, point) {
  const [frame, box] = [overlay, camera.svg].map((part) => part.getBoundingClientRect());
  const [offset, size] = [
    [box.left - frame.left, box.top - frame.top],
    [box.width, box.height],
  ];
  const origin = camera.pixelOf([0, 0]);
  const step = STEPS.find((cells) => cells * camera.cell >= NUMBER_ROOM) ?? STEPS.at(-1);

  const ruler = (axis) => {
    const count = camera.extent[axis];
    const named = point && Math.min(Math.floor(point[axis]), count - 1) + 1;
    const across = offset[1 - axis] + Math.max(origin[1 - axis] - 4, 0) - 8;
    return Array.from({ length: count }, (_, index) => index + 1).flatMap((number) => {
      const along = origin[axis] + (number - 0.5) * camera.cell;
      const isCrowded = Math.abs(number - named) * camera.cell < NUMBER_ROOM;
      if (along < 0 || along > size[axis]) return [];
      if (number !== named && (number % step || isCrowded)) return [];
      const [x, y] = axis ? [across, offset[1] + along] : [offset[0] + along, across];
      const look = `${["column", "row"][axis]}${number === named ? " named" : ""}`;
      return element("text", { x, y, class: look }, number);
    });
  };
  overlay.replaceChildren(...ruler(0), ...ruler(1));

  if (point && !camera.shows(point)) {
    const pixel = camera.pixelOf(point);
    const [x, y] = pixel.map(
      (at, axis) => offset[axis] + Math.max(14, Math.min(size[axis] - 14, at)),
    );
    const angle = Math.atan2(pixel[1] - size[1] / 2, pixel[0] - size[0] / 2) * (180 / Math.PI);
    const transform = `translate(${x} ${y}) rotate(${angle})`;
    overlay.append(element("path", { d: "M12 0L-9 10L-4 0L-9 -10z", transform, id: "arrow" }));
  }
}
