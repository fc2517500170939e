// Where a drawing is wrong, and in what words. Each fault has a `problem`, perhaps the `rule` from
// the rule sheet, and the `point` that it names. It may put signs `at` positions, and blame `edges`.

import { placeName } from "./board.js";
import { culprits } from "./logic.js";

const MOST_PLACES_BLAMED = 12;

function faultAt(board, position, problem, more) {
  return {
    problem: `${problem} ${board.wordsForPosition(position)}.`,
    point: board.point(position),
    at: [position],
    ...more,
  };
}

export function* markFaults(board, marks, lines, closed) {
  for (const [{ at }, edges] of lines) {
    if (edges.length > board.mostExits)
      yield faultAt(board, at, "The line branches at", { rule: board.ruleSheet[0], edges });
  }
  for (const { name, literal, at } of board.cells) {
    const node = board.nodes.get(-literal);
    if (marks.get(name) === "shaded" && lines.has(node)) {
      yield faultAt(board, at, "The line runs through the shaded cell at");
    } else if (marks.get(name) === "dot" && closed && node && !lines.has(node)) {
      yield faultAt(board, at, "The loop misses the dot at");
    }
  }
}

/** A small loop may break a rule in every cell that it misses, and is itself the thing to show. */
export function ruleFaults(board, marks, known, broken, closed) {
  const places = new Set(
    broken.filter((rule) => !rule.ofClue).flatMap((rule) => rule.at.map(placeName)),
  );
  const isFlood = closed && places.size > MOST_PLACES_BLAMED;
  return broken
    .filter((rule) => rule.ofClue || !isFlood)
    .map((rule) => {
      const words = { rule: board.ruleTexts[rule.name] ?? rule.name };
      const [cell] = rule.at;
      if (rule.ofClue) {
        const point = [cell[1] + 0.5, cell[0] + 0.5];
        return { problem: `A rule is broken at ${placeName(cell)}.`, point, at: [], ...words };
      }
      if (rule.region) return { ...regionFault(board, marks, known, rule), ...words };
      if (!cell) return { problem: "A rule is broken.", at: [], ...words };
      return faultAt(board, cell, "A rule is broken at", { at: rule.at, ...words });
    });
}

/** A region's rule is broken where the newest of the lines to blame meets the region. */
function regionFault(board, marks, known, rule) {
  const blamed = new Set(culprits(rule, known).map((literal) => board.markFor(literal)?.[0]));
  const names = [...marks.keys()].filter((name) => blamed.has(name) && marks.get(name) === "line");
  const inside = new Set(rule.region.map(placeName));
  const edges = names.map((name) => board.spots.get(name));
  const node = edges.at(-1)?.nodes.find(({ at }) => inside.has(placeName(at)));
  const area = rule.region;
  if (node) return faultAt(board, node.at, "A rule is broken at", { edges, area });
  return faultAt(board, rule.at[0], "A rule is broken in the region of", { area });
}

export function earlyLoops(board, loops, meantAsFinal) {
  return loops.map((loop) => {
    const edges = loop.filter((edge) => edge.name);
    const early =
      edges.length < loop.length ? "The path ends too early." : "A loop closes too early.";
    return {
      problem: meantAsFinal ? `The ${board.noun} is ${board.whole}, but breaks a rule.` : early,
      rule: meantAsFinal ? undefined : board.ruleSheet[0],
      at: [],
      edges,
      point: board.middleOf(edges[0].name),
    };
  });
}

export function strayFault(board, edges) {
  const { name } = edges.at(-1);
  const problem = `The ${board.noun} is right, but the line at ${board.wordsFor(name)} is no part of it.`;
  return { problem, at: [], edges, point: board.middleOf(name) };
}
