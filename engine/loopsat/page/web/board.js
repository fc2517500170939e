// One puzzle's data, indexed. A literal is an integer, as in the engine, and 1 is always true.

/** As the engine names it. A side stands halfway between two cells. */
export function placeName([row, column]) {
  if (Number.isInteger(row) && Number.isInteger(column)) return `r${row + 1}c${column + 1}`;
  const isFirst = row < 0 || column < 0;
  const names = isFirst ? ["top", "left"] : ["bottom", "right"];
  const sides = names.filter((_, axis) => !Number.isInteger([row, column][axis]));
  const part = sides.length === 2 ? `${sides.join("-")} corner` : sides[0];
  return `the ${part} of ${placeName([row, column].map(isFirst ? Math.ceil : Math.floor))}`;
}

/**
 * A spot is where a mark can go: an edge, or a cell that can be shaded. The first of its two
 * `marks` asserts its literal, and the second denies it.
 */
export class Board {
  constructor(data) {
    Object.assign(this, { nodes: [], edges: [], tips: [], shading: [], notes: [] }, data);
    this.inset = data.onGridLines ? 0 : 0.5;
    this.rows = data.height + Number(data.onGridLines);
    this.columns = data.width + Number(data.onGridLines);
    this.nodes = new Map(this.nodes.map(([literal, at]) => [literal, { literal, at, edges: [] }]));
    this.edges = this.edges.map(([literal, ...ends]) => this.#edge(literal, ends));
    this.closure = this.tips.flatMap((_, index) => {
      const pair = index % 2 ? [] : this.tips.slice(index, index + 2);
      const nodes = pair.map(([literal]) => this.nodes.get(literal));
      return pair.length > 0 ? [{ nodes, isLevel: pair.map(([, is]) => is) }] : [];
    });
    this.whole = this.tips.length > 0 || this.tethers ? "complete" : "closed";
    this.mostExits = data.crosses ? 4 : 2;
    this.cells = this.shading.map(([literal, at]) => ({
      name: placeName(at),
      literal,
      at,
      marks: ["shaded", "dot"],
    }));
    const spots = [...this.edges, ...this.cells];
    this.spots = new Map(spots.map((spot) => [spot.name, spot]));
    this.spotsByVariable = new Map(spots.map((spot) => [Math.abs(spot.literal), spot]));
    this.derived = new Set(data.derived);
    this.carried = new Set(data.carried);
    this.notes = new Map(this.notes.map(([literal, kind, at]) => [literal, { kind, at }]));
    this.certain = new Set(data.certain);
    this.answer = this.edges.filter(({ literal }) => this.certain.has(literal));
  }

  #edge(literal, ends) {
    const nodes = ends.map((end) => this.nodes.get(end));
    const name = nodes.map((node) => placeName(node.at)).join("-");
    const isLevel = nodes.map(() => nodes[0].at[0] === nodes[1].at[0]);
    const edge = { name, literal, nodes, isLevel, marks: ["line", "cross"] };
    for (const node of nodes) node.edges.push(edge);
    return edge;
  }

  edgeBetween(a, b) {
    const [first, second] = [placeName(a), placeName(b)];
    return this.spots.get(`${first}-${second}`) ?? this.spots.get(`${second}-${first}`);
  }

  /** A spot as hints name it. Along grid lines, that is as a side of a cell. */
  wordsFor(name) {
    if (!this.onGridLines) return name;
    const [[row, column], [toRow]] = this.spots.get(name).nodes.map((node) => node.at);
    const [low, right] = [row === this.height, column === this.width];
    const side = row === toRow ? ["top", "bottom"][+low] : ["left", "right"][+right];
    return `the ${side} of ${placeName([row - low, column - right])}`;
  }

  /** Along grid lines, a position is named as a corner of a cell. */
  wordsForPosition([row, column]) {
    if (!this.onGridLines) return placeName([row, column]);
    const [low, right] = [row === this.height, column === this.width];
    const corner = `${low ? "bottom" : "top"} ${right ? "right" : "left"}`;
    return `the ${corner} of ${placeName([row - low, column - right])}`;
  }

  /** The middle of a spot in the picture, as [x, y]. */
  middleOf(name) {
    const { nodes, at } = this.spots.get(name);
    if (at) return [at[1] + 0.5, at[0] + 0.5];
    const [a, b] = nodes.map((node) => this.point(node.at));
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  }

  cellAt(position) {
    return this.spots.get(placeName(position));
  }

  /** Where a position of the loop lies in the picture, as [x, y]. */
  point([row, column]) {
    return [column + this.inset, row + this.inset];
  }

  clamp([row, column]) {
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    return [within(row, this.rows), within(column, this.columns)];
  }

  literalOf(name, mark) {
    const spot = this.spots.get(name);
    return mark === spot.marks[0] ? spot.literal : -spot.literal;
  }

  /** The [spot name, mark] that says what a literal says, if there is one. */
  markFor(literal) {
    const spot = this.spotsByVariable.get(Math.abs(literal));
    return spot && [spot.name, spot.marks[literal === spot.literal ? 0 : 1]];
  }
}
