// Drawing the player's marks and the feedback on the engine's picture. Lengths are in cells.

import { placeName } from "./board.js";

export function element(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const square = ([x, y], r) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
const saltire = ([x, y], r) =>
  `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
const cellCentre = ([row, column]) => [column + 0.5, row + 0.5];

export class View {
  #clues = new Map();
  #drawn = new Map();

  constructor(svg, board) {
    this.svg = svg;
    this.board = board;
    svg.innerHTML = board.artwork;
    for (const group of svg.querySelectorAll("[data-clue]")) {
      const name = group.dataset.clue;
      this.#clues.set(name, [...(this.#clues.get(name) ?? []), group]);
    }
    [this.under, this.over] = ["#under", "#over"].map((id) => svg.querySelector(id));
    [this.badges, this.pointers] = [element("g", {}), element("g", {})];
    this.cursor = element("circle", { class: "cursor", r: board.onGridLines ? 0.22 : 0.44 });
    this.ring = element("circle", { class: "ring", r: 0.58 });
    svg.append(this.badges, this.pointers, this.ring, this.cursor);
  }

  #outline(name, mark) {
    const spot = this.board.spots.get(name);
    if (mark === "shaded") return square(cellCentre(spot.at), 0.5);
    if (mark === "dot") return `M${cellCentre(spot.at)}h0`;
    if (mark === "cross") return saltire(this.board.middleOf(name), 0.09);
    return `M${spot.nodes.map((node) => this.board.point(node.at)).join("L")}`;
  }

  show({ marks, verdict, solved }) {
    const blamed = new Set(verdict.faults.flatMap(({ edges = [] }) => edges.map((e) => e.name)));
    const wanted = new Map(marks);
    if (solved) {
      for (const name of marks.keys()) if (marks.get(name) !== "line") wanted.delete(name);
      for (const { name, literal } of this.board.cells) {
        if (verdict.known.has(literal)) wanted.set(name, "shaded");
      }
    }
    this.#showMarks(wanted, blamed);
    this.#showFeedback(verdict);
    this.svg.classList.toggle("solved", solved);
  }

  /** Only what changed is touched, which keeps a large board quick. */
  #showMarks(marks, blamed) {
    for (const [name, path] of this.#drawn) {
      if (path.dataset.mark === marks.get(name)) continue;
      path.remove();
      this.#drawn.delete(name);
    }
    for (const [name, mark] of marks) {
      if (!this.#drawn.has(name)) {
        const d = this.#outline(name, mark);
        const path = element("path", { d, class: mark, "data-spot": name, "data-mark": mark });
        (mark === "shaded" ? this.under : this.over).append(path);
        this.#drawn.set(name, path);
      }
      this.#drawn.get(name).classList.toggle("wrong", blamed.has(name));
    }
  }

  #showFeedback({ clues, faults }) {
    const badges = document.createDocumentFragment();
    for (const [name, groups] of this.#clues) {
      const state = clues.get(name);
      for (const group of groups) {
        for (const known of ["met", "partly", "broken"])
          group.classList.toggle(known, state === known);
      }
      if (state) badges.append(this.#badge(name, state));
    }
    const area = (faults[0]?.area ?? []).map((cell) => square(cellCentre(cell), 0.5));
    if (area.length > 0) badges.prepend(element("path", { d: area.join(""), class: "area" }));
    const places = new Map(faults.flatMap(({ at }) => at.map((p) => [placeName(p), p])));
    for (const [name, position] of places) {
      const transform = `translate(${this.board.point(position)})`;
      const sign = element("use", { href: "#sign-fault", transform, "data-fault": name });
      badges.append(sign);
    }
    this.badges.replaceChildren(badges);
  }

  #badge(name, state) {
    const [row, column] = this.board.sites[name];
    const inward = this.board.onGridLines || !Number.isInteger(row + column) ? 0.23 : 0.17;
    const transform = `translate(${column + inward} ${row + 1 - inward})`;
    return element("use", { href: `#sign-${state}`, transform, "data-badge": name });
  }

  /** Ghosts of the marks that a hint speaks of, and its reason. */
  showHint(hint, marks) {
    const { clues = [], premises = [], tints = "", chain = "" } = hint?.step ?? {};
    const [behind, before] = [element("g", { class: "reason" }), element("g", { class: "chain" })];
    behind.innerHTML = tints;
    before.innerHTML = chain;
    const cited = clues.map((at) =>
      element("path", { d: square(cellCentre(at), 0.5), class: "cited" }),
    );
    const grounds = premises.map((literal) => this.board.markFor(literal)).filter(Boolean);
    for (const [name, mark] of grounds) {
      behind.append(
        element("path", { d: this.#outline(name, mark), class: `premise premise-${mark}` }),
      );
    }
    const ghosts = (hint?.changes ?? []).map(([name, mark]) => {
      const shown = mark ?? marks.get(name);
      const d = this.#outline(name, shown);
      return element("path", {
        d,
        class: `ghost ${shown} ${mark ? "" : "unwanted"}`,
        "data-hint": name,
      });
    });
    this.pointers.replaceChildren(behind, ...cited, ...ghosts, before);
  }

  /** A ring round the place that the message names. */
  showPlace(point) {
    this.ring.classList.toggle("shown", Boolean(point));
    if (point) this.ring.setAttribute("transform", `translate(${point})`);
  }

  showCursor(position) {
    this.cursor.setAttribute("transform", `translate(${this.board.point(position)})`);
  }
}
