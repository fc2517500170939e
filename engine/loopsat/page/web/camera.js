// Which part of the board is on the screen, and how large. Lengths on the board are in cells.

export const ZOOM_STEP = 1.4;
const MARGIN = 0.35;
const LARGEST_CELL = 96; // pixels

const within = (value, least, most) => Math.max(least, Math.min(most, value));

/** At `zoom` 1 the whole board shows. `centre` is the [x, y] in the middle of the frame. */
export class Camera {
  #size;

  constructor(svg, board, onChange, view) {
    const whole = { zoom: 1, centre: [board.width / 2, board.height / 2] };
    Object.assign(this, { svg, board, onChange }, view ?? whole);
    this.margin = MARGIN + board.overhang;
    this.extent = [board.width, board.height];
  }

  get #fittingCell() {
    const cells = this.#size.map((side, axis) => side / (this.extent[axis] + 2 * this.margin));
    return Math.min(...cells, LARGEST_CELL);
  }

  /** In pixels. */
  get cell() {
    return this.zoom * this.#fittingCell;
  }

  get canZoomIn() {
    return this.cell < LARGEST_CELL - 0.01;
  }

  /** Half the width and height of what shows. */
  get #reach() {
    return this.#size.map((side) => side / this.cell / 2);
  }

  /** Where a point of the board is, in pixels from the top left of the board's element. */
  pixelOf(point) {
    return point.map((value, axis) => (value - this.centre[axis] + this.#reach[axis]) * this.cell);
  }

  pointAt([clientX, clientY]) {
    const { left, top } = this.svg.getBoundingClientRect();
    const pixel = [clientX - left, clientY - top];
    return pixel.map((value, axis) => value / this.cell + this.centre[axis] - this.#reach[axis]);
  }

  shows(point, margin = 0.3) {
    return point.every(
      (value, axis) => Math.abs(value - this.centre[axis]) < this.#reach[axis] - margin,
    );
  }

  /** The `point` of the board stays where it is on the screen. */
  scaleBy(factor, point = this.centre) {
    const zoom = within(this.zoom * factor, 1, LARGEST_CELL / this.#fittingCell);
    const share = this.zoom / zoom;
    this.centre = point.map((value, axis) => value + (this.centre[axis] - value) * share);
    this.zoom = zoom;
    this.apply();
  }

  panBy(pixels) {
    this.centre = this.centre.map((value, axis) => value - pixels[axis] / this.cell);
    this.apply();
  }

  /** Move, and zoom out, only as far as it takes to show some points with a cell round them. */
  reveal(points) {
    if (points.every((point) => this.shows(point))) return;
    const spans = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      return [Math.min(...values) - 1, Math.max(...values) + 1];
    });
    const room = spans.map(([low, high], axis) => (2 * this.#reach[axis]) / (high - low));
    this.zoom = Math.max(1, this.zoom * Math.min(1, ...room));
    this.centre = spans.map(([low, high], axis) =>
      within(this.centre[axis], high - this.#reach[axis], low + this.#reach[axis]),
    );
    this.apply();
  }

  /** Also when the frame has changed its size. */
  apply() {
    const { width, height } = this.svg.getBoundingClientRect();
    this.#size = [Math.max(width, 1), Math.max(height, 1)];
    this.zoom = within(this.zoom, 1, LARGEST_CELL / this.#fittingCell);
    const reach = this.#reach;
    this.centre = this.extent.map((side, axis) => {
      const edge = Math.min(reach[axis] - this.margin, side / 2);
      return within(this.centre[axis], edge, side - edge);
    });
    const corner = this.centre.map((value, axis) => value - reach[axis]);
    this.svg.setAttribute("viewBox", [...corner, 2 * reach[0], 2 * reach[1]].join(" "));
    this.onChange();
  }
}
