// Drawing by a drag or a tap. Points here are [row, column] in the loop's positions.

const GRIP = 0.6; // how far a drag may stray from its position; over a half, so a wobble draws nothing
const BRINK = 0.9; // how far beyond the outermost positions a drag still draws
const CENTRE = 0.27; // how far from a cell's centre a tap still means the cell
const GAP = 0.08; // how near a blank gap a tap must be, where it would otherwise shade
const SAMPLE = 0.05;

const nearest = (point) => point.map(Math.round);
const apart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** One press, from down to up. The first spot that it crosses decides between laying and erasing. */
export class Stroke {
  #laid = [];
  #erasing;
  #beside;

  constructor(game, mark, point, isInSight) {
    Object.assign(this, { game, mark, start: point, point, isInSight });
    this.board = game.board;
    this.position = this.board.clamp(nearest(point));
    this.travelled = 0;
  }

  /** A quick drag reports few points, so the way between them is filled in. */
  moveTo(point) {
    const from = this.point;
    const samples = Math.ceil(apart(from, point) / SAMPLE);
    for (let k = 1; k <= samples; k++) {
      const between = from.map((value, axis) => value + ((point[axis] - value) * k) / samples);
      this.#pass(between);
    }
    this.point = point;
    this.travelled = Math.max(this.travelled, apart(this.start, point));
  }

  /** The line goes only where the pointer went. Off the board or out of sight, it lets go. */
  #pass(point) {
    const within = this.board.clamp(point);
    if (apart(point, within) > BRINK || !this.isInSight(point)) {
      this.position = undefined;
      return;
    }
    const here = nearest(within);
    this.position ??= here;
    const steps = Math.abs(here[0] - this.position[0]) + Math.abs(here[1] - this.position[1]);
    if (steps < 2) this.#beside = steps === 1 ? here : undefined;
    if (apart(within, this.position) < GRIP) return;
    if (this.#beside) this.#step(this.position, this.#beside);
    this.position = this.#beside ?? here;
    this.#beside = apart(here, this.position) > 0 ? here : undefined;
  }

  #step(from, to) {
    this.stepped = true;
    if (this.board.cells[0]?.marks.includes(this.mark)) {
      for (const at of [from, to]) this.#paint(this.board.cellAt(at));
      return;
    }
    const edge = this.board.edgeBetween(from, to);
    if (this.#laid.at(-1)?.edge === edge) {
      this.game.put(edge.name, this.#laid.pop().before);
      if (this.#laid.length === 0) this.#erasing = undefined; // further back, older line goes too
    } else {
      const before = this.game.marks.get(edge.name);
      this.#paint(edge);
      if (!this.#erasing) this.#laid.push({ edge, before });
    }
  }

  #paint(spot) {
    if (!spot) return;
    const has = this.game.marks.get(spot.name) === this.mark;
    this.#erasing ??= has;
    if (!this.#erasing) this.game.put(spot.name, this.mark);
    else if (has) this.game.put(spot.name, undefined);
  }

  finish() {
    if (!this.stepped && this.travelled < 0.5) this.#tap();
    this.game.commit();
  }

  #tap() {
    const { board, game, mark, start } = this;
    const position = nearest(start);
    const cell = board.cellAt(nearest(start.map((value) => value + board.inset - 0.5)));
    const offsets = start.map((value, axis) => value - position[axis]);
    const [less, more] = offsets.map(Math.abs).sort((a, b) => a - b);
    const axis = Math.abs(offsets[0]) === more ? 0 : 1;
    const beside = position.map(
      (value, each) => value + (each === axis) * Math.sign(offsets[axis]),
    );
    const edge = more > 0.15 && board.edgeBetween(position, beside);
    const inMiddle = board.onGridLines ? less > 0.5 - CENTRE / 2 : more < CENTRE;
    const isOnGap = edge && less < CENTRE && (more > 0.5 - GAP || game.marks.has(edge.name));
    const shades = mark === "line" && !board.onGridLines && !isOnGap;
    if (mark === "shaded" || (cell && (inMiddle || shades))) {
      if (cell && mark === "cross") game.toggle(cell.name, "dot");
      else if (cell) game.cycle(cell);
    } else if (edge && !(board.onGridLines && inMiddle)) game.toggle(edge.name, mark);
  }
}
