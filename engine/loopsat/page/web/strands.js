// The drawn lines as strands. `lines` maps each node to its drawn edges, and for an open path these
// include the `closure`, which joins its two ends as if it were a loop.

import { placeName } from "./board.js";

export function linesAtNodes(board, marks) {
  const drawn = [...marks].filter(([, mark]) => mark === "line");
  const lines = new Map();
  for (const edge of [...board.closure, ...drawn.map(([name]) => board.spots.get(name))]) {
    for (const node of edge.nodes) lines.set(node, [...(lines.get(node) ?? []), edge]);
  }
  return lines;
}

export function hasLooseEnd(board, edges) {
  return edges.length === 1 || (board.crosses && edges.length === 3);
}

export const isLevelAt = (edge, node) => edge.isLevel[edge.nodes.indexOf(node)];

/** The edges of each connected part of the lines. At a crossing, each goes straight on. */
export function strandsOf(board, lines) {
  const onward = (edge, node) => {
    const edges = lines.get(node);
    const isCrossing = board.crosses && edges.length === 4;
    return edges.filter((other) => !isCrossing || isLevelAt(other, node) === isLevelAt(edge, node));
  };
  const unseen = new Set([...lines.values()].flat());
  const strands = [];
  for (const start of unseen) {
    const strand = new Set([start]);
    for (const edge of strand) {
      unseen.delete(edge);
      for (const other of edge.nodes.flatMap((node) => onward(edge, node))) strand.add(other);
    }
    strands.push([...strand]);
  }
  return strands;
}

/** The strands that are closed. Where the line may cross itself, only once all of them are. */
export function loopsOf(board, lines, closed) {
  if (board.crosses) return closed ? strandsOf(board, lines) : [];
  const isClosed = (edge) => edge.nodes.every((node) => lines.get(node).length === 2);
  return strandsOf(board, lines).filter((strand) => strand.every(isClosed));
}

/** Where there may be several loops, those that pass a tether's source and none of its targets. */
export function untethered(board, loops) {
  return loops.filter((loop) => {
    const passed = new Set(loop.flatMap((edge) => edge.nodes.map(({ at }) => placeName(at))));
    const passes = (at) => passed.has(placeName(at));
    return board.tethers.some(
      ([source, targets]) => (!source || passes(source)) && !targets.some(passes),
    );
  });
}

/** Of the loops that are left once every loose end is pulled away. */
export function longestLoop(board, lines) {
  const kept = new Map(lines);
  const waiting = [...lines.keys()];
  for (const node of waiting) {
    if (kept.get(node)?.length !== 1) continue;
    const [edge] = kept.get(node);
    for (const end of edge.nodes) {
      const others = kept.get(end).filter((other) => other !== edge);
      if (others.length > 0) kept.set(end, others);
      else kept.delete(end);
      waiting.push(end);
    }
  }
  const [longest = []] = loopsOf(board, kept).sort((a, b) => b.length - a.length);
  return longest.filter((edge) => edge.name);
}
