// The draft on the screen, with what is known about it. Lengths are in cells.

import { Board } from "../board.js";
import { Camera } from "../camera.js";
import { byId } from "../elements.js";
import { drawRulers } from "../rulers.js";
import { cellCentre, element, square, View } from "../view.js";

const isDrawn = (mark) => mark === "line" || mark === "shaded";

export class Easel {
  #grounds = [];
  #frame;

  constructor(svg) {
    this.svg = svg;
  }

  /** `look` is "forced", "rivals", "bare", or the number of a step. `keys` names what is drawn. */
  show(scene, known, look) {
    const { spots, conflict, spare, path, notes = [] } = known;
    const grounds = [scene.picture, spots, conflict, spare, path, look];
    if (grounds.every((ground, index) => ground === this.#grounds[index])) return;
    this.#grounds = grounds;
    const board = new Board({ ...scene.picture, ...spots, notes });
    Object.assign(this, { board, view: new View(this.svg, board), hint: undefined });
    this.keys = new Set();
    this.selection = element("path", { class: "selection" });
    this.svg.append(this.selection);
    this.#showLocks(scene.draft);
    if (look !== "bare") this.#outline("clash", (known.conflict ?? []).map(cellCentre));
    if (known.spots && look === "rivals") this.#showRivals(known);
    else if (known.spots && look === "forced") this.#showForced(known);
    else if (known.path && look !== "bare") this.#showStep(known, look);
    const frame = [board.width, board.height, board.overhang].join();
    if (frame !== this.#frame) {
      this.#frame = frame;
      this.camera = new Camera(this.svg, board, () => this.#showRulers());
      this.camera.apply();
    }
  }

  showCursor(cursor) {
    const isSide = !Number.isInteger(cursor[0] + cursor[1]) || !Number.isInteger(cursor[0]);
    const before = this.point;
    this.point = cellCentre(cursor);
    this.selection.setAttribute("d", square(this.point, isSide ? 0.28 : 0.46));
    if (`${before}` !== `${this.point}`) this.#showRulers();
  }

  #showRulers() {
    drawRulers(byId("rulers"), this.camera, this.point);
    byId("zoom-out").disabled = this.camera.zoom < 1.001;
    byId("zoom-in").disabled = !this.camera.canZoomIn;
  }

  #showLocks({ locked, puzzle }) {
    const clues = new Set(puzzle.clues.map(([row, column]) => `${row},${column}`));
    for (const at of locked) {
      const [x, y] = cellCentre(at);
      const kind = clues.has(`${at}`) ? "lock" : "bar";
      const transform =
        kind === "lock" ? `translate(${x + 0.34} ${y - 0.33})` : `translate(${x} ${y})`;
      this.view.badges.append(element("use", { href: `#sign-${kind}`, transform, class: kind }));
    }
  }

  #outline(key, points, layer = this.view.badges, reach = 0.42) {
    if (points.length === 0) return;
    this.keys.add(key);
    const d = points.map((point) => square(point, reach)).join("");
    layer.append(element("path", { d, class: key }));
  }

  #marksOf(literals) {
    return new Map(literals.map((literal) => this.board.markFor(literal)).filter(Boolean));
  }

  /** Without the crosses and dots that go without saying. */
  #telling(literals, evident) {
    const [marks, truths] = [this.#marksOf(literals), new Set(literals)];
    const lines = (node) => node.edges.filter(({ literal }) => truths.has(literal)).length;
    const isFull = (node) => lines(node) >= 2 || truths.has(-node.literal);
    for (const [name] of this.#marksOf(evident)) marks.delete(name);
    for (const [name, mark] of marks) {
      const { nodes, literal } = this.board.spots.get(name);
      const node = this.board.nodes.get(-literal);
      const isMissed = (each) => truths.has(-each.literal) && this.board.cells.length === 0;
      const isPlain = mark === "cross" && nodes.some((each) => isFull(each) && !isMissed(each));
      if (isPlain || (mark === "dot" && node && lines(node) > 0)) marks.delete(name);
    }
    return marks;
  }

  #showForced({ verdict, reached, searched, evident, spare = [], path = [] }) {
    const [marks, far] = [
      this.#telling([...reached, ...searched], evident),
      this.#marksOf(searched),
    ];
    for (const [name, mark] of marks) {
      if (verdict === "unique" && !isDrawn(mark)) marks.delete(name);
      else this.keys.add(far.has(name) ? "searched" : "reached");
    }
    this.view.showMarks(marks, (name) => (far.has(name) ? "searched" : ""));
    const settled = new Set([...reached, ...searched].map(Math.abs));
    const open = this.board.edges.filter(({ literal }) => !settled.has(literal));
    const points = [...new Set(open.flatMap(({ nodes }) => nodes))].map(({ at }) =>
      this.board.point(at),
    );
    const under = element("g", {});
    this.view.under.prepend(under);
    this.#outline("open", points, under, 0.5);
    this.#outline("spare", spare.map(cellCentre));
    for (const step of path.filter(({ isHardest }) => isHardest)) this.#flag("hardest", step);
    if (path.length > 0) this.#flag("start", path[0]);
  }

  /** At a step's first mark. */
  #flag(key, { conclusions }) {
    const [name] = this.#marksOf(conclusions).keys();
    const at = this.board.notes.get(conclusions[0])?.at[0];
    const point = name ? this.board.middleOf(name) : at && this.board.point(at);
    if (!point) return;
    this.keys.add(key);
    const sign = { href: `#sign-${key}`, transform: `translate(${point})`, class: key };
    this.view.badges.append(element("use", sign));
  }

  #showRivals({ answers }) {
    const drawn = (literals) => new Map([...this.#marksOf(literals)].filter(([, m]) => isDrawn(m)));
    const [one, other] = answers.map(drawn);
    const lookOf = (name) => (one.has(name) ? (other.has(name) ? "" : "one") : "other");
    this.view.showMarks(new Map([...one, ...other]), lookOf);
    this.keys.add("one").add("other");
  }

  #showStep({ path, evident }, index) {
    const step = path[index];
    const before = path.slice(0, index).flatMap(({ conclusions }) => conclusions);
    const marks = this.#telling(before, evident);
    const news = this.#telling([...before, ...step.conclusions], evident);
    const changes = [...news].filter(([name]) => !marks.has(name));
    const notes = step.note ? step.conclusions.filter((each) => this.board.notes.has(each)) : [];
    this.hint = { step, changes, notes };
    this.view.showMarks(marks, () => "");
    this.view.showHint(this.hint, marks);
  }
}
