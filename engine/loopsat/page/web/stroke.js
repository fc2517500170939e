// Drawing by a drag or a tap. Points here are [row, column] in the loop's positions.

const REACH = 0.42; // how near a drag must pass a position; below a half, so a wobble draws nothing
const CENTRE = 0.27; // how far from a cell's centre a tap still means the cell
const SAMPLE = 0.1;

const nearest = (point) => point.map(Math.round);
const apart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** One press, from down to up. The first spot that it crosses decides between laying and erasing. */
export class Stroke {
  #laid = [];
  #erasing;

  constructor(game, mark, point) {
    Object.assign(this, { game, mark, start: point, point });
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
      const position = this.board.clamp(nearest(between));
      if (apart(between, position) < REACH) this.#walkTo(position);
    }
    this.point = point;
    this.travelled = Math.max(this.travelled, apart(this.start, point));
  }

  /** A jump, as when the pointer went round outside the board, draws nothing. */
  #walkTo(position) {
    if (apart(this.position, position) > 1) this.position = position;
    for (const axis of [0, 1]) {
      const next = [...this.position];
      next[axis] = position[axis];
      if (next[axis] !== this.position[axis]) this.#step(this.position, next);
      this.position = next;
    }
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
    const inCell = board.onGridLines ? less > 0.5 - CENTRE / 2 : more < CENTRE;
    if (mark === "shaded" || (inCell && cell)) {
      if (cell && mark === "cross") game.toggle(cell.name, "dot");
      else if (cell) game.cycle(cell);
    } else if (more > 0.15 && !(board.onGridLines && inCell)) {
      const axis = Math.abs(offsets[0]) === more ? 0 : 1;
      const beside = [...position];
      beside[axis] += Math.sign(offsets[axis]);
      const edge = board.edgeBetween(position, beside);
      if (edge) game.toggle(edge.name, mark);
    }
  }
}
