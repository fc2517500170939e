// One board in play: its marks, their history, the clock and the hints.

import { judge } from "./judge.js";
import { loadProgress, offerScore, saveProgress } from "./storage.js";

/**
 * A move is any number of `put` calls, ended by `commit` or `cancel`. An entry of the history has
 * the `marks` to go to, and for a restart, the `score` from before it.
 */
export class Game {
  #past = [];
  #future = [];
  #beforeMove;
  #wasBegun;
  #banked;
  #runningSince;
  #isShown = false;
  #verdict;

  /** The history of an `earlier` game on this board holds, unless another tab has played on. */
  constructor(board, onChange, earlier) {
    const saved = loadProgress(board);
    Object.assign(this, { board, onChange, marks: saved.marks });
    this.#setScore(saved);
    this.solved = this.verdict.solved;
    if (earlier && sameMarks(earlier.marks, this.marks)) {
      [this.#past, this.#future] = [earlier.#past, earlier.#future];
    }
  }

  get verdict() {
    this.#verdict ??= judge(this.board, this.marks);
    return this.#verdict;
  }

  get milliseconds() {
    const running = this.#runningSince === undefined ? 0 : performance.now() - this.#runningSince;
    return Math.round(this.#banked + running);
  }

  get score() {
    return { milliseconds: this.milliseconds, hints: this.hints, hinted: this.hinted };
  }

  get isBegun() {
    return this.marks.size + this.hints + this.milliseconds > 0;
  }

  /** The way back to a solved board is closed once a new attempt has begun, which it would end. */
  get canUndo() {
    const last = this.#past.at(-1);
    return !this.solved && Boolean(last) && !(last.wasSolved && this.isBegun);
  }

  get canRedo() {
    return !this.solved && this.#future.length > 0;
  }

  /** The clock runs from the first mark or hint, while the board is shown and unsolved. */
  setShown(isShown) {
    this.#isShown = isShown;
    this.#updateClock();
  }

  /** `name` tells one hint from another, so that each counts once. */
  takeHint(name) {
    if (this.hinted.includes(name)) return;
    this.#setScore({ ...this.score, hints: this.hints + 1, hinted: [...this.hinted, name] });
    this.#updateClock();
    this.save();
  }

  /** With no `mark`, the spot is cleared. */
  put(name, mark) {
    if (this.solved || this.marks.get(name) === mark) return;
    if (!this.#beforeMove) [this.#beforeMove, this.#wasBegun] = [new Map(this.marks), this.isBegun];
    this.marks.delete(name);
    if (mark) this.marks.set(name, mark);
    this.#show(this.marks);
  }

  toggle(name, mark) {
    this.put(name, this.marks.get(name) === mark ? undefined : mark);
  }

  /** From blank through each mark that the spot can take. */
  cycle({ name, marks }) {
    this.put(name, marks[marks.indexOf(this.marks.get(name)) + 1]);
  }

  commit() {
    const marks = this.#beforeMove;
    this.#beforeMove = undefined;
    if (!marks || sameMarks(marks, this.marks)) return;
    this.#past.push({ marks });
    this.#future = [];
    this.#settle(this.marks);
    if (this.solved) offerScore(this.board, this.score);
  }

  cancel() {
    if (this.#beforeMove && !this.#wasBegun) this.#setScore({ ...this.score, milliseconds: 0 });
    if (this.#beforeMove) this.#show(this.#beforeMove);
    this.#beforeMove = undefined;
  }

  undo() {
    this.cancel();
    if (!this.canUndo) return;
    const { marks, score, wasSolved } = this.#past.pop();
    this.#future.push({ marks: this.marks, score });
    // What was spent since a restart still counts, unless the board had been solved.
    if (score) this.#setScore(wasSolved ? score : sumOf(score, this.score));
    this.#settle(marks);
  }

  redo() {
    this.cancel();
    if (!this.canRedo) return;
    const { marks, score } = this.#future.pop();
    if (score) this.#clear();
    else this.#past.push({ marks: this.marks });
    this.#settle(marks);
  }

  restart() {
    this.cancel();
    this.#future = [];
    this.#clear();
    this.#settle(new Map());
  }

  save() {
    saveProgress(this.board, this.#beforeMove ?? this.marks, this.score);
  }

  #clear() {
    this.#past.push({ marks: this.marks, score: this.score, wasSolved: this.solved });
    this.#setScore({ milliseconds: 0, hints: 0, hinted: [] });
  }

  #setScore({ milliseconds, hints, hinted }) {
    Object.assign(this, { hints, hinted });
    [this.#banked, this.#runningSince] = [milliseconds, undefined];
  }

  #settle(marks) {
    this.#show(marks);
    this.solved = this.verdict.solved;
    this.#updateClock();
    this.save();
  }

  #show(marks) {
    this.marks = marks;
    this.#verdict = undefined;
    this.#updateClock();
    this.onChange();
  }

  #updateClock() {
    const runs = this.#isShown && this.isBegun && !this.solved;
    if (runs) this.#runningSince ??= performance.now();
    else [this.#banked, this.#runningSince] = [this.milliseconds, undefined];
  }
}

function sameMarks(one, other) {
  return one.size === other.size && [...one].every(([name, mark]) => other.get(name) === mark);
}

function sumOf(one, other) {
  const fresh = other.hinted.filter((name) => !one.hinted.includes(name));
  return {
    milliseconds: one.milliseconds + other.milliseconds,
    hints: one.hints + fresh.length,
    hinted: [...one.hinted, ...fresh],
  };
}
