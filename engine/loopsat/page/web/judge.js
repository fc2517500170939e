// What is right and wrong with the marks on a board. docs/play.md says how this relates to `check`.

import { placeName } from "./board.js";
import { asItStandsFault, markFaults, ruleFaults, strayFault, withEarlyLoops } from "./faults.js";
import { countHolds, Facts, propagate, ruleFails, ruleHolds } from "./logic.js";
import {
  hasLooseEnd,
  isLevelAt,
  linesAtNodes,
  longestLoop,
  loopsOf,
  strandsOf,
  untethered,
} from "./strands.js";
import { travelled } from "./travel.js";

/**
 * `clues` maps a cell's name to "met", "partly" or "broken". `faults` are the mistakes, the most
 * telling first. `known` is what the marks settle.
 */
export function judge(board, own) {
  const marks = withGiven(board, own);
  const lines = linesAtNodes(board, marks);
  const closed = lines.size > 0 && ![...lines.values()].some((edges) => hasLooseEnd(board, edges));
  const verdict = judged(board, own, marks, lines, closed);
  // One of several loops may be closed long before the rest are drawn.
  const isBegun = board.tethers && board.tips.length === 0 && lines.size < usualLength(board) / 2;
  return closed && isBegun && !verdict.solved ? judged(board, own, marks, lines, false) : verdict;
}

const usualLength = (board) => (board.unique ? board.answer.length : board.nodes.size);

function judged(board, own, marks, lines, closed) {
  const known = derived(board, marks, lines, closed);
  const drawn = asItStands(board, known, lines);
  const standing = closed ? travelled(board, drawn, closed).facts : drawn;

  const ofMarks = [...markFaults(board, marks, lines, closed)];
  let broken = board.rules.filter((rule) => ruleFails(rule, known));
  broken.sort((a, b) => isIndirect(a) - isIndirect(b));
  if (broken.length + ofMarks.length === 0) broken = travelled(board, known, closed).broken;
  const clues = clueStates(board, lines, closed, broken, standing);
  let faults = [...ofMarks, ...ruleFaults(board, marks, known, broken, closed)];
  const loops = loopsOf(board, lines, closed);
  const early = board.tethers ? untethered(board, loops) : loops;
  const isWhole =
    closed && (board.tethers ? early.length === 0 : strandsOf(board, lines).length === 1);
  const mayBeFinal = isWhole && broken.length + faults.length === 0;
  const strays = mayBeFinal ? [] : straysBesideAnAnswer(board, own, lines);
  if (strays.length > 0) {
    faults = [strayFault(board, strays), ...faults.map((fault) => ({ ...fault, edges: [] }))];
  } else if (!mayBeFinal) {
    const meantAsFinal = isWhole && (lines.size > usualLength(board) / 2 || broken.length < 3);
    faults = withEarlyLoops(board, early, faults, meantAsFinal);
  }
  if (board.crosses || (closed && board.tethers && board.tips.length === 0))
    faults = closed
      ? faults.map(asItStandsFault)
      : [...faults, ...turnFaults(board, marks, lines, known, broken)];
  const solved = mayBeFinal && (obeysEveryRule(board, standing) || isTheAnswer(board, standing));
  return { clues, faults, known, closed, solved };
}

/** Such a rule may be broken only because a plainer one is. */
const isIndirect = (rule) => Boolean(rule.shares || rule.carries);

const withGiven = (board, marks) =>
  new Map([...board.givenMarks.map((literal) => board.markFor(literal)), ...marks]);

/** The marks, and what anyone sees in them. */
export function evidentFacts(board, own) {
  const marks = withGiven(board, own);
  return seen(board, marks, linesAtNodes(board, marks), false);
}

/** Where the line may cross itself, a turn could still become a crossing, but is seldom meant to. */
function turnFaults(board, marks, lines, known, broken) {
  const facts = new Facts(known);
  for (const [node, edges] of lines) {
    if (edges.length !== 2 || isLevelAt(edges[0], node) === isLevelAt(edges[1], node)) continue;
    for (const { literal } of node.edges) if (!facts.has(literal)) facts.add(-literal);
  }
  const newly = board.rules.filter((rule) => !broken.includes(rule) && ruleFails(rule, facts));
  return ruleFaults(board, marks, facts, newly, false).map(asItStandsFault);
}

/** The lines without which the drawing would be an answer, oldest first. */
function straysBesideAnAnswer(board, own, lines) {
  const marks = withGiven(board, own);
  const names = [...marks.keys()].filter((name) => marks.get(name) === "line");
  const drawn = names.map((name) => board.spots.get(name));
  const loop = new Set(board.unique ? board.answer : longestLoop(board, lines));
  const strays = drawn.filter((edge) => !loop.has(edge));
  if (strays.length === 0 || loop.size === 0 || drawn.length - strays.length < loop.size) return [];
  const rest = new Map(own);
  return strays.every(({ name }) => rest.delete(name)) && judge(board, rest).solved ? strays : [];
}

/** A drawing that is `closed` has no loose end, and is taken as finished. */
function seen(board, marks, lines, closed, known = new Facts()) {
  for (const literal of board.given) known.add(literal);
  for (const [name, mark] of marks) known.add(board.literalOf(name, mark));
  for (const node of lines.keys()) known.add(node.literal);
  for (const node of board.nodes.values()) {
    if (closed && !known.has(node.literal)) known.add(-node.literal);
    if (closed || known.has(-node.literal) || lines.get(node)?.length === board.mostExits) {
      for (const { literal } of node.edges) if (!known.has(literal)) known.add(-literal);
    }
  }
  return known;
}

/** What is drawn speaks first, so that the blame falls on a mark that a finished loop misses. */
function derived(board, marks, lines, closed) {
  const [known, counts] = [new Facts(), [...board.definitions, ...board.parity]];
  for (const isFinished of new Set([false, closed])) {
    propagate(counts, board.derived, seen(board, marks, lines, isFinished, known));
  }
  return known;
}

/**
 * Whatever is not drawn is taken as absent, but for two things that nobody means by a blank: the
 * way on from a loose end, and shading that only the absence of the loop would imply.
 */
function asItStands(board, known, lines) {
  const standing = new Facts(known);
  const deny = (literal) => known.decides(literal) || standing.add(-literal);
  for (const edge of board.edges) {
    if (!edge.nodes.some((node) => hasLooseEnd(board, lines.get(node) ?? []))) deny(edge.literal);
  }
  for (const literal of board.nodes.keys()) if (!board.markFor(literal)) deny(literal);
  for (const { literal } of board.cells) if (!board.nodes.has(-literal)) deny(literal);
  propagate(board.definitions, board.derived, standing);
  return standing;
}

function clueStates(board, lines, closed, broken, standing) {
  const states = new Map(Object.keys(board.clues).map((name) => [name, "met"]));
  for (const name of board.silentClues) states.delete(name);
  const passed = new Set([...lines.keys()].map(({ at }) => placeName(at)));
  const waiting = new Set();
  for (const rule of board.rules.filter((rule) => rule.ofClue)) {
    const name = placeName(rule.at[0]);
    // To tick a clue for what other clues imply would give that away.
    const tooEarly = rule.shares && !closed && !passed.has(name);
    if (!tooEarly && ruleHolds(rule, standing)) continue;
    if (rule.waits) waiting.add(name);
    else states.delete(name);
  }
  for (const name of waiting) if (states.has(name)) states.set(name, "partly");
  // The rules take it for granted that the line neither ends nor branches on a clue.
  for (const [{ at }, edges] of board.onGridLines ? [] : lines) {
    if (hasLooseEnd(board, edges) || edges.length > board.mostExits) states.delete(placeName(at));
  }
  for (const rule of broken) if (rule.ofClue) states.set(placeName(rule.at[0]), "broken");
  return states;
}

function obeysEveryRule(board, standing) {
  return (
    board.rules.every((rule) => ruleHolds(rule, standing)) &&
    board.definitions.every((count) => countHolds(count, standing))
  );
}

/** For rules with shared variables that the marks leave open, which no one rule can settle. */
function isTheAnswer(board, standing) {
  return board.unique && [...board.certain].every((literal) => standing.has(literal));
}
