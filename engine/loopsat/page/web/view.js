// Drawing the player's marks and the feedback on the engine's picture. Lengths are in cells.

import { placeName } from "./board.js";

export function element(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const square = ([x, y], r) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
const saltire = ([x, y], r) =>
  `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
function chevron([x0, y0], [x1, y1]) {
  const [x, y, right, down] = [(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0];
  const corner = (along, across) => [
    x + along * right + across * down,
    y + along * down + across * right,
  ];
  return `M${corner(-0.09, -0.19)}L${corner(0.1, 0)}L${corner(-0.09, 0.19)}`;
}

export const cellCentre = ([row, column]) => [column + 0.5, row + 0.5];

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
    [this.notes, this.badges, this.pointers] = [0, 1, 2].map(() => element("g", {}));
    this.cursor = element("circle", { class: "cursor", r: board.onGridLines ? 0.22 : 0.44 });
    this.ring = element("circle", { class: "ring", r: 0.58 });
    svg.append(this.notes, this.badges, this.pointers, this.ring, this.cursor);
  }

  #outline(name, mark) {
    const spot = this.board.spots.get(name);
    if (mark === "shaded") return square(cellCentre(spot.at), 0.5);
    if (mark === "dot") return `M${cellCentre(spot.at)}h0`;
    if (mark === "cross") return saltire(this.board.middleOf(name), 0.09);
    return `M${spot.nodes.map((node) => this.board.point(node.at)).join("L")}`;
  }

  /** A literal as a path: its mark, or else its note. */
  #figure(literal, look) {
    const mark = this.board.markFor(literal);
    if (mark) return element("path", { d: this.#outline(...mark), class: `${look}-${mark[1]}` });
    const { kind, at } = this.board.notes.get(literal);
    const points = at.map((position) => this.board.point(position));
    const name = { "on loop": "dot", "off loop": "cross", heading: "heading" }[kind] ?? "words";
    const d = {
      dot: `M${points[0]}h0`,
      cross: saltire(points[0], 0.14),
      words: square(points[0], 0.36),
    };
    const outline = name === "heading" ? chevron(...points) : d[name];
    return element("path", { d: outline, class: `${look}-${name}`, "data-note": literal });
  }

  /** What hints have told that no mark says. A line through a cell says more than a dot. */
  showNotes(notes, { solved, verdict }) {
    const isPassed = (literal) =>
      this.board.nodes.get(literal)?.edges.some((edge) => verdict.known.has(edge.literal));
    const shown = solved ? [] : notes.filter((literal) => !isPassed(literal));
    this.notes.replaceChildren(...shown.map((literal) => this.#figure(literal, "note note")));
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
    this.showMarks(wanted, (name) => (blamed.has(name) ? "wrong" : ""));
    this.#showFeedback(verdict);
    this.svg.classList.toggle("solved", solved);
  }

  /** Only what changed is touched, which keeps a large board quick. */
  showMarks(marks, lookOf) {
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
      const [path, look] = [this.#drawn.get(name), `${mark} ${lookOf(name)}`.trim()];
      if (path.classList.value !== look) path.classList.value = look;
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
    const transform = `translate(${this.board.badges[name]})`;
    return element("use", { href: `#sign-${state}`, transform, "data-badge": name });
  }

  /** Ghosts of the marks that a hint speaks of, and its reason. */
  showHint(hint, marks) {
    const {
      clues = [],
      premises = [],
      tints = "",
      signs = "",
      links = [],
      breach,
    } = hint?.step ?? {};
    const [behind, before] = [element("g", { class: "reason" }), element("g", { class: "chain" })];
    behind.innerHTML = tints;
    before.innerHTML = [
      ...links.flatMap((link) => link.marks),
      signs,
      ...links.map((link) => link.tags),
    ].join("");
    if (breach)
      before.append(element("use", { href: "#sign-breach", transform: `translate(${breach})` }));
    const cited = clues.map((at) =>
      element("path", { d: square(cellCentre(at), 0.5), class: "cited" }),
    );
    const isTinted = (literal) =>
      ["inside", "outside"].includes(this.board.notes.get(literal)?.kind);
    behind.append(
      ...premises.filter((l) => !isTinted(l)).map((l) => this.#figure(l, "premise premise")),
    );
    const ghosts = (hint?.left ?? hint?.changes ?? []).map(([name, mark]) => {
      const shown = mark ?? marks.get(name);
      const d = this.#outline(name, shown);
      return element("path", {
        d,
        class: `ghost ${shown} ${mark ? "" : "unwanted"}`,
        "data-hint": name,
      });
    });
    const notes = (hint?.notes ?? []).map((literal) => this.#figure(literal, "new note note"));
    this.pointers.replaceChildren(behind, ...cited, ...ghosts, ...notes, before);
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
