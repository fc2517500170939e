// What is right and wrong with the marks on a board. docs/play.md says how this relates to `check`.

import { placeName } from "./board.js";
import { countHolds, Facts, propagate, ruleFails, ruleHolds } from "./logic.js";

const MOST_PLACES_BLAMED = 12;

/**
 * `clues` maps a cell's name to "met" or "broken". `faults` are the other mistakes, each with a
 * `problem`, the positions it is `at` and any `edges` to blame. `known` is what the marks settle.
 */
export function judge(board, marks) {
  const lines = linesAtNodes(board, marks);
  const closed = lines.size > 0 && [...lines.values()].every((edges) => edges.length > 1);
  const known = settledBy(board, marks, lines, closed);
  const standing = asItStands(board, known, lines);

  const broken = board.rules.filter((rule) => ruleFails(rule, known));
  const clues = clueStates(board, lines, closed, broken, standing);
  const faults = [...markFaults(board, marks, lines, closed), ...ruleFaults(board, broken, closed)];
  const pieces = piecesOf(lines);
  const mayBeFinal = closed && pieces.length === 1 && broken.length + faults.length === 0;
  if (!mayBeFinal) {
    const meantAsFinal = closed && pieces.length === 1 && lines.size > board.nodes.size / 2;
    faults.unshift(...earlyLoops(pieces, lines, meantAsFinal));
  }
  const solved = mayBeFinal && (obeysEveryRule(board, standing) || isTheAnswer(board, standing));
  return { clues, faults, known, closed, solved };
}

function linesAtNodes(board, marks) {
  const lines = new Map();
  for (const [name, mark] of marks) {
    if (mark !== "line") continue;
    const edge = board.spots.get(name);
    for (const node of edge.nodes) lines.set(node, [...(lines.get(node) ?? []), edge]);
  }
  return lines;
}

/** What stays true however the drawing goes on. One with no loose end can take no more line. */
function settledBy(board, marks, lines, closed) {
  const known = new Facts().add(1);
  for (const [name, mark] of marks) known.add(board.literalOf(name, mark));
  for (const node of lines.keys()) known.add(node.literal);
  for (const node of board.nodes.values()) {
    if (closed && !known.has(node.literal)) known.add(-node.literal);
    if (closed || known.has(-node.literal) || lines.get(node)?.length === 2) {
      for (const { literal } of node.edges) if (!known.has(literal)) known.add(-literal);
    }
  }
  propagate([...board.definitions, ...board.parity], board.derived, known);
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
    if (edge.nodes.every((node) => lines.get(node)?.length !== 1)) deny(edge.literal);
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
  for (const rule of board.rules.filter((rule) => rule.ofClue)) {
    const name = placeName(rule.at[0]);
    // To tick a clue for what other clues imply would give that away.
    const tooEarly = rule.shares && !closed && !passed.has(name);
    if (tooEarly || !ruleHolds(rule, standing)) states.delete(name);
  }
  // The rules take it for granted that the line neither ends nor branches on a clue.
  for (const [{ at }, edges] of board.onGridLines ? [] : lines) {
    if (edges.length !== 2) states.delete(placeName(at));
  }
  for (const rule of broken) if (rule.ofClue) states.set(placeName(rule.at[0]), "broken");
  return states;
}

function* markFaults(board, marks, lines, closed) {
  for (const [{ at }, edges] of lines) {
    if (edges.length > 2) yield { problem: "The line branches.", at: [at], edges };
  }
  for (const { name, literal, at } of board.cells) {
    const node = board.nodes.get(-literal);
    if (marks.get(name) === "shaded" && lines.has(node)) {
      yield { problem: "The line runs through a shaded cell.", at: [at] };
    } else if (marks.get(name) === "dot" && closed && node && !lines.has(node)) {
      yield { problem: "The loop misses a dot.", at: [at] };
    }
  }
}

/** A small loop may break a rule in every cell that it misses, and is itself the thing to show. */
function ruleFaults(board, broken, closed) {
  const rules = broken.filter((rule) => !rule.ofClue);
  const places = new Set(rules.flatMap((rule) => rule.at.map(placeName)));
  if (closed && places.size > MOST_PLACES_BLAMED) return [];
  return rules.map(({ name, at }) => ({
    problem: `A rule is broken: ${board.ruleTexts[name] ?? name}`,
    at,
  }));
}

/** The nodes of each connected part of the lines. */
function piecesOf(lines) {
  const unseen = new Set(lines.keys());
  const pieces = [];
  for (const start of unseen) {
    const piece = new Set([start]);
    for (const node of piece) {
      unseen.delete(node);
      for (const other of lines.get(node).flatMap((edge) => edge.nodes)) piece.add(other);
    }
    pieces.push([...piece]);
  }
  return pieces;
}

function earlyLoops(pieces, lines, meantAsFinal) {
  const problem = meantAsFinal
    ? "The loop is closed, but breaks a rule."
    : "A loop closes too early.";
  return pieces
    .filter((piece) => piece.every((node) => lines.get(node).length === 2))
    .map((piece) => ({ problem, at: [], edges: piece.flatMap((node) => lines.get(node)) }));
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
