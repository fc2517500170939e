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
  for (const [node, edges] of lines) {
    const isAnEnd = edges.some((edge) => !edge.name) && !board.crosses;
    const ways = node.edges.filter(({ name }) => marks.get(name) !== "cross");
    const mayCross = board.crosses && new Set([...ways, ...edges]).size === 4;
    if (edges.length > 2 && !mayCross) {
      const problem = isAnEnd ? "The path runs on past its end at" : "The line branches at";
      yield faultAt(board, node.at, problem, { rule: board.ruleSheet[0], edges });
    }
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

/** A small loop may break a rule in every cell that it misses. One of them then stands for all. */
export function ruleFaults(board, marks, known, broken, closed) {
  const ofBoard = broken.filter((rule) => !rule.ofClue);
  const places = new Set(ofBoard.flatMap((rule) => rule.at.map(placeName)));
  const isFlood = closed && places.size > MOST_PLACES_BLAMED;
  return broken
    .filter((rule) => rule.ofClue || !isFlood || rule === ofBoard[0])
    .map((rule) => {
      const words = { rule: board.ruleTexts[rule.name] ?? rule.name };
      const [cell] = rule.at;
      if (rule.ofClue) {
        const point = [cell[1] + 0.5, cell[0] + 0.5];
        return { problem: `A rule is broken at ${placeName(cell)}.`, point, at: [], ...words };
      }
      if (rule.area) return { ...areaFault(board, marks, known, rule), ...words };
      if (!cell) return { problem: "A rule is broken.", at: [], ...words };
      return faultAt(board, cell, "A rule is broken at", { at: rule.at, ...words });
    });
}

/** The rule of a region or a gate is broken where the newest of the lines to blame meets it. */
function areaFault(board, marks, known, rule) {
  const { area } = rule;
  const blamed = new Set(culprits(rule, known));
  const drawn = [...marks.keys()].filter((name) => marks.get(name) === "line");
  const edges = drawn
    .map((name) => board.spots.get(name))
    .filter((edge) => [edge, ...edge.nodes].some(({ literal }) => blamed.has(literal)));
  const inside = new Set(area.map(placeName));
  const node = edges.at(-1)?.nodes.find(({ at }) => inside.has(placeName(at)));
  if (node) return faultAt(board, node.at, "A rule is broken at", { edges, area });
  return faultAt(board, rule.at[0], "A rule is broken in the marked area at", { area });
}

/** Of a loop that was meant as the answer, the rule that it breaks says more than that it closed. */
export function withEarlyLoops(board, loops, faults, meantAsFinal) {
  const early = loops.map((loop) => {
    const edges = loop.filter((edge) => edge.name);
    return {
      problem: earlyProblem(board, edges.length < loop.length),
      rule: board.ruleSheet[0],
      at: [],
      edges,
      point: board.middleOf(edges[0].name),
    };
  });
  if (!meantAsFinal || faults.length === 0) return [...early, ...faults];
  const [first, ...rest] = faults;
  const problem = `The ${board.noun} is ${board.whole}. ${first.problem}`;
  return [{ ...first, problem }, ...rest, ...early];
}

function earlyProblem(board, isPath) {
  if (!board.tethers) return isPath ? "The path ends too early." : "A loop closes too early.";
  return board.tips.length > 0 ? "A line closes into a loop." : "A loop closes without its clues.";
}

/** For a fault that more line could mend, by making a crossing or another loop. */
export const asItStandsFault = (fault) => ({
  ...fault,
  problem: `As it stands, ${fault.problem[0].toLowerCase()}${fault.problem.slice(1)}`,
  mayMend: true,
});

export function strayFault(board, edges) {
  const { name } = edges.at(-1);
  const problem = `The ${board.noun} is right, but the line at ${board.wordsFor(name)} is no part of it.`;
  return { problem, at: [], edges, point: board.middleOf(name) };
}
