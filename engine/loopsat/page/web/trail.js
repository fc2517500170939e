// The steps that a drag takes from position to position. Those are [row, column].

const GRIP = 0.6; // how far a drag may stray from its position; over a half, so a wobble draws nothing
const BRINK = 0.9; // how far beyond the outermost positions a drag still draws
const SAMPLE = 0.05;

export const nearest = (point) => point.map(Math.round);
const apart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** The positions are the middles of cells if the `inset` is a half, and their corners if it is 0. */
export class Trail {
  #beside;
  #travelled = 0;
  #hasStepped = false;

  constructor(camera, inset, [x, y], onStep) {
    Object.assign(this, { camera, inset, onStep });
    this.start = [y - inset, x - inset];
    this.point = this.start;
    this.position = this.#clamp(nearest(this.start));
  }

  get isATap() {
    return !this.#hasStepped && this.#travelled < 0.5;
  }

  #clamp(point) {
    const last = (axis) => this.camera.extent[1 - axis] - 2 * this.inset;
    return point.map((value, axis) => Math.max(0, Math.min(last(axis), value)));
  }

  /** A quick drag reports few points, so the way between them is filled in. */
  moveTo([x, y]) {
    const [from, point] = [this.point, [y - this.inset, x - this.inset]];
    const samples = Math.ceil(apart(from, point) / SAMPLE);
    for (let k = 1; k <= samples; k++) {
      this.#pass(from.map((value, axis) => value + ((point[axis] - value) * k) / samples));
    }
    this.point = point;
    this.#travelled = Math.max(this.#travelled, apart(this.start, point));
  }

  /** It goes only where the pointer went. Off the board or out of sight, it lets go. */
  #pass(point) {
    const within = this.#clamp(point);
    const isInSight = this.camera.shows([point[1] + this.inset, point[0] + this.inset], 0);
    if (apart(point, within) > BRINK || !isInSight) {
      this.position = undefined;
      return;
    }
    const here = nearest(within);
    this.position ??= here;
    const steps = Math.abs(here[0] - this.position[0]) + Math.abs(here[1] - this.position[1]);
    if (steps < 2) this.#beside = steps === 1 ? here : undefined;
    if (apart(within, this.position) < GRIP) return;
    if (this.#beside) {
      this.#hasStepped = true;
      this.onStep(this.position, this.#beside);
    }
    this.position = this.#beside ?? here;
    this.#beside = apart(here, this.position) > 0 ? here : undefined;
  }
}
