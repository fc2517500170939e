// Drawing by a drag or a tap. Points here are [row, column] in the loop's positions.

import { nearest, Trail } from "./trail.js";

const CENTRE = 0.27; // how far from a cell's centre a tap still means the cell
const GAP = 0.08; // how near a blank gap a tap must be, where it would otherwise shade

/** One press, from down to up. The first spot that it crosses decides between laying and erasing. */
export class Stroke {
  #laid = [];
  #erasing;

  constructor(game, mark, point, camera) {
    Object.assign(this, { game, mark, board: game.board });
    this.trail = new Trail(camera, this.board.inset, point, (from, to) => this.#step(from, to));
  }

  moveTo(point) {
    this.trail.moveTo(point);
  }

  cancel() {
    this.game.cancel();
  }

  #step(from, to) {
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
    if (this.trail.isATap) this.#tap();
    this.game.commit();
  }

  #tap() {
    const { board, game, mark } = this;
    const { start } = this.trail;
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
