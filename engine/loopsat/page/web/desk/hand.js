// The setter's presses and keys on the board. Places are [row, column], and a side has a half.

import { nearest, Trail } from "../trail.js";

const WAYS = { UP: [-1, 0], DOWN: [1, 0], LEFT: [0, -1], RIGHT: [0, 1] };
const TYPING_PAUSE = 1000; // milliseconds, after which a key begins a new clue
const DRAG = 0.6;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const moved = (at, way, steps) => at.map((value, axis) => value + WAYS[way][axis] * steps);

function nearestSide(place) {
  const cell = nearest(place);
  const sides = Object.keys(WAYS).map((way) => moved(cell, way, 0.5));
  return sides.sort((a, b) => distance(a, place) - distance(b, place))[0];
}

export class Hand {
  tool = "clue";
  cursor = [0, 0];
  /** The draft that was last clicked on. The first click on another only selects. */
  #clicked;

  constructor(bench, easel, onMove) {
    Object.assign(this, { bench, easel, onMove });
  }

  get camera() {
    return this.easel.camera;
  }

  keepView() {} // a draft always opens whole

  /** It stays on the board, and between cells only where clues can stand there. */
  moveTo(place) {
    const { sides, picture } = this.bench.scene;
    const beyond = sides.length > 0 ? 0.5 : 0;
    const last = [picture.height - 1, picture.width - 1];
    const exact = beyond ? place : nearest(place);
    this.cursor = exact.map(
      (value, axis) => Math.max(-beyond, Math.min(last[axis] + beyond, value)) + 0,
    );
    this.onMove();
  }

  #siteNear(place) {
    const corner = place.map((value) => Math.floor(value) + 0.5);
    const { sides, hasCellSites } = this.bench.scene;
    const isSite = (at) =>
      (!hasCellSites || distance(at, place) < 0.25) &&
      sides.some((each) => distance(each, at) === 0);
    return [corner, nearestSide(place)].find(isSite) ?? nearest(place);
  }

  /** The gesture in hand if it is of this kind and at the cursor, or else a new one. */
  #gesture(kind) {
    const { gesture } = this.bench;
    const goesOn = gesture?.kind === kind && distance(gesture.at, this.cursor) === 0;
    const isFresh = goesOn && (kind === "cycle" || Date.now() - gesture.time < TYPING_PAUSE);
    const next = isFresh ? gesture : { kind, at: this.cursor, keys: "", by: 0 };
    return Object.assign(next, { time: Date.now() });
  }

  type(key) {
    const gesture = this.#gesture("type");
    gesture.keys += key;
    this.bench.edit("type", { at: this.cursor, keys: gesture.keys }, { gesture });
  }

  cycle() {
    const gesture = this.#gesture("cycle");
    this.bench.edit("cycle", { at: this.cursor, by: ++gesture.by }, { gesture });
  }

  clear() {
    this.bench.edit("put", { at: this.cursor, token: null });
  }

  /** Says whether the key meant anything. */
  press({ key, shiftKey }) {
    const way = key.startsWith("Arrow") && key.slice("Arrow".length).toUpperCase();
    const paint = (place) => this.bench.edit("paint", { tool: this.tool, places: [place] });
    const isForCells = this.tool === "hole" || this.tool === "lock";
    if (way && shiftKey && ["wall", "line", "cross"].includes(this.tool)) {
      paint(moved(nearest(this.cursor), way, 0.5));
    } else if (way && shiftKey) this.bench.edit("point", { at: this.cursor, way });
    else if (way) {
      this.moveTo(moved(this.cursor, way, this.bench.scene.sides.length > 0 ? 0.5 : 1));
      this.camera.reveal([this.easel.point]);
    } else if (isForCells && (key === " " || key === "Enter")) paint(this.cursor);
    else if ([" ", "Backspace", "Delete"].includes(key)) this.clear();
    else if (key === "Enter") this.cycle();
    else if ([...key].length === 1) this.type(key);
    else return false;
    return true;
  }

  strokeAt([x, y], isSecondary) {
    const place = [y - 0.5, x - 0.5];
    const { width, height } = this.bench.scene.picture;
    if (Math.min(x, y, width - x, height - y) < -0.4) return undefined;
    return this.tool === "clue" ? this.#clueStroke(place, isSecondary) : this.#paintStroke(place);
  }

  /** A click selects, a second changes the clue, and a drag points it. */
  #clueStroke(start, clears) {
    const [before, gesture] = [this.cursor, {}];
    const wasInHand = this.#clicked === this.bench.id && document.activeElement === this.easel.svg;
    let pointing;
    this.#clicked = this.bench.id;
    this.moveTo(this.#siteNear(start));
    return {
      moveTo: ([x, y]) => {
        const place = [y - 0.5, x - 0.5];
        const gap = (way) => distance(moved(start, way, 1), place);
        const [way] = Object.keys(WAYS).sort((a, b) => gap(a) - gap(b));
        if (distance(start, place) < DRAG || way === pointing) return;
        pointing = way;
        this.bench.edit("point", { at: this.cursor, way }, { gesture, isQuiet: true });
      },
      finish: () => {
        if (clears) this.clear();
        else if (!pointing && wasInHand && distance(before, this.cursor) === 0) this.cycle();
      },
      cancel: () => this.bench.cancel(gesture),
    };
  }

  #paintStroke(start) {
    const { tool, bench } = this;
    const [places, gesture] = [[], {}];
    const isForCells = tool === "hole" || tool === "lock";
    const inset = tool === "wall" || (!isForCells && bench.scene.picture.onGridLines) ? 0 : 0.5;
    const paint = (...more) => {
      places.push(...more);
      bench.edit("paint", { tool, places: [...places] }, { gesture });
    };
    const step = (from, to) => {
      if (isForCells) paint(from, to);
      else paint(from.map((value, axis) => (value + to[axis]) / 2 + inset - 0.5));
    };
    const trail = new Trail(this.camera, inset, [start[1] + 0.5, start[0] + 0.5], step);
    const tapped = { hole: nearest, lock: (place) => this.#siteNear(place) }[tool] ?? nearestSide;
    return {
      moveTo: (point) => trail.moveTo(point),
      finish: () => trail.isATap && paint(tapped(start)),
      cancel: () => bench.cancel(gesture),
    };
  }
}
