// One board in play: its marks, their history, and the clock.

import { judge } from "./judge.js";
import { loadProgress, offerTime, saveProgress } from "./storage.js";

/** A move is any number of `put` calls, ended by `commit` or `cancel`. */
export class Game {
  #past = [];
  #future = [];
  #beforeMove;
  #banked;
  #runningSince;
  #verdict;

  constructor(board, onChange) {
    const saved = loadProgress(board);
    this.board = board;
    this.onChange = onChange;
    this.marks = saved.marks;
    this.hints = saved.hints;
    this.#banked = saved.milliseconds;
    this.solved = this.verdict.solved;
  }

  get verdict() {
    this.#verdict ??= judge(this.board, this.marks);
    return this.#verdict;
  }

  get milliseconds() {
    const running = this.#runningSince === undefined ? 0 : performance.now() - this.#runningSince;
    return Math.round(this.#banked + running);
  }

  get canUndo() {
    return !this.solved && this.#past.length > 0;
  }

  get canRedo() {
    return !this.solved && this.#future.length > 0;
  }

  runClock(running) {
    this.#banked = this.milliseconds;
    this.#runningSince = running && !this.solved ? performance.now() : undefined;
  }

  /** With no `mark`, the spot is cleared. */
  put(name, mark) {
    if (this.solved || this.marks.get(name) === mark) return;
    this.#beforeMove ??= new Map(this.marks);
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
    const before = this.#beforeMove;
    this.#beforeMove = undefined;
    if (!before || sameMarks(before, this.marks)) return;
    this.#past.push(before);
    this.#future = [];
    this.solved = this.verdict.solved;
    if (this.solved) {
      this.runClock(false);
      offerTime(this.board.key, this.milliseconds);
      offerTime(this.board.kind, this.milliseconds);
    }
    this.save();
    this.onChange();
  }

  cancel() {
    if (this.#beforeMove) this.#show(this.#beforeMove);
    this.#beforeMove = undefined;
  }

  undo() {
    if (this.canUndo) this.#travel(this.#past, this.#future);
  }

  redo() {
    if (this.canRedo) this.#travel(this.#future, this.#past);
  }

  restart() {
    this.cancel();
    [this.#past, this.#future] = [[], []];
    [this.solved, this.hints] = [false, 0];
    [this.#banked, this.#runningSince] = [0, performance.now()];
    this.#show(new Map());
    this.save();
  }

  save() {
    const marks = this.#beforeMove ?? this.marks;
    saveProgress(this.board, { marks, milliseconds: this.milliseconds, hints: this.hints });
  }

  #travel(from, to) {
    this.cancel();
    to.push(this.marks);
    this.#show(from.pop());
    this.save();
  }

  #show(marks) {
    this.marks = marks;
    this.#verdict = undefined;
    this.onChange();
  }
}

function sameMarks(one, other) {
  return one.size === other.size && [...one].every(([name, mark]) => other.get(name) === mark);
}
