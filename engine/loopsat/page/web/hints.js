// Choosing a hint from the engine's explanation. Nothing is deduced here: a step is given only
// when its premises are on the board, and its words are true of any board that has them.

import { evidentFacts } from "./judge.js";

const MARK_WORDS = { line: "line", cross: "cross", shaded: "shading", dot: "dot" };

/**
 * What the player has before them: the facts that are `known`, and the `notes` among them that
 * the page draws. `hinted` names the hints that were given, and so the notes that were told.
 */
export function outlook({ board, marks, hinted }) {
  const known = evidentFacts(board, marks);
  for (const literal of board.evident) known.add(literal);
  const [told, notes] = [new Set(hinted), []];
  for (const step of board.steps) {
    if (!(step.plain ? step.premises.every((l) => known.has(l)) : told.has(step.note))) continue;
    for (const literal of step.conclusions.filter((each) => board.notes.has(each))) {
      known.add(literal);
      if (!step.plain || board.notes.get(literal).kind === "heading") notes.push(literal);
      const missed = !step.plain && board.nodes.get(-literal);
      for (const edge of missed ? missed.edges : []) known.add(-edge.literal);
    }
  }
  return { known, notes };
}

/**
 * A hint's `text`, the `changes` that follow it as [spot name, mark], any `step` behind it and its
 * new `notes`, the `points` that it speaks of, and a `name` that it keeps when asked for again.
 */
export function nextHint(game) {
  const { board, marks, verdict } = game;
  const { known } = outlook(game);
  const hint = firstMistake(board, marks) ??
    shownMistake(verdict) ??
    nextStep(board, known) ??
    partOfTheAnswer(board, known) ?? {
      text: "No further step is known to be forced: go on as you like.",
      changes: [],
    };
  const { changes, step, notes = [] } = hint;
  const stated = step?.conclusions.map((literal) => board.markFor(literal)).filter(Boolean);
  const points = [
    ...(step?.places ?? []).map(([row, column]) => [column + 0.5, row + 0.5]),
    ...changes.map(([name]) => board.middleOf(name)),
    ...notes.map((literal) => board.point(board.notes.get(literal).at[0])),
  ];
  return { name: step?.note ?? (stated ?? changes)[0]?.join(" "), points, ...hint };
}

/** The same hint while the player is making its marks, and only those; or else undefined. */
export function restOf(hint, before, { board, marks }) {
  const asked = new Map(hint.changes);
  const isAsked = (name) => before.get(name) === marks.get(name) || asked.has(name);
  const isRight = ([name, mark]) => [mark, before.get(name)].includes(marks.get(name));
  if (![...before.keys(), ...marks.keys()].every(isAsked) || !hint.changes.every(isRight)) {
    return undefined;
  }
  const known = evidentFacts(board, marks);
  const left = hint.changes.filter((change) => change[1] && !known.has(board.literalOf(...change)));
  return left.length > 0 ? { ...hint, left } : undefined;
}

/** The oldest one, since the others may follow from it. */
function firstMistake(board, marks) {
  const wrong = [...marks].filter((mark) => board.certain.has(-board.literalOf(...mark)));
  if (wrong.length === 0) return undefined;
  const [name, mark] = wrong[0];
  const more = wrong.length > 1 ? ` It is the first of ${wrong.length}.` : "";
  return {
    text: `The ${MARK_WORDS[mark]} at ${board.wordsFor(name)} is a mistake.${more}`,
    changes: [[name]],
  };
}

function shownMistake({ faults }) {
  const fault = faults.find(({ mayMend }) => !mayMend);
  if (!fault) return undefined;
  const points = [fault.point].filter(Boolean);
  return { text: "First mend the mistake that is marked on the board.", changes: [], points };
}

function isDrawing(board, literal) {
  return ["line", "shaded"].includes(board.markFor(literal)?.[1]);
}

/** Of the steps that lead to the next line or shading, the first that is not on the board. */
function nextStep(board, known) {
  const isNews = (literal) => !known.has(literal);
  const goalsOf = (step) => step.conclusions.filter((l) => isNews(l) && isDrawing(board, l));
  const last = board.steps.findIndex((step) => goalsOf(step).length > 0);
  if (last < 0) return undefined;

  const wanted = new Set(goalsOf(board.steps[last]));
  const helps = (step) => step.conclusions.some((literal) => wanted.has(literal));
  let first;
  for (const step of board.steps.slice(0, last + 1).reverse()) {
    if (!helps(step)) continue;
    for (const premise of step.premises.filter(isNews)) wanted.add(premise);
    first = step;
  }
  const shortcut = board.shortcuts.find((step) => helps(step) && !step.premises.some(isNews));
  const step = shortcut ?? cutShort(first, known);
  const news = step.conclusions.filter(isNews);
  return {
    text: step.text,
    step,
    changes: withoutIdleDots(news.map((literal) => board.markFor(literal)).filter(Boolean)),
    notes: step.plain ? [] : news.filter((literal) => board.notes.has(literal)),
  };
}

/** A what-if ends at the first of its links that the player's own marks contradict. */
function cutShort(step, known) {
  const stopOf = (link) => link.stops.find(({ mark }) => known.has(mark));
  const index = step.links?.findIndex(stopOf) ?? -1;
  if (index < 0) return step;
  const link = step.links[index];
  const { mark, soMany, text, breach } = stopOf(link);
  const marks = link.marks.slice(0, soMany);
  const begun = soMany > 0 ? [{ ...link, text: link.opening, marks }] : [];
  const links = [...step.links.slice(0, index), ...begun];
  links.push({ letter: step.links[links.length].letter, text, marks: [], tags: "" });
  return {
    ...step,
    text: step.text.replace(step.links.at(-1).text, () => text),
    premises: [...step.premises, mark],
    links,
    breach,
  };
}

function withoutIdleDots(changes) {
  const lines = changes.filter(([, mark]) => mark === "line");
  const passed = new Set(lines.flatMap(([name]) => name.split("-")));
  return changes.filter(([name, mark]) => mark !== "dot" || !passed.has(name));
}

/** Where time ran out before the explanation ended. */
function partOfTheAnswer(board, known) {
  const literal = [...board.certain].find((l) => !known.has(l) && isDrawing(board, l));
  if (literal === undefined) return undefined;
  const [name, mark] = board.markFor(literal);
  const text = `No reason was found in time, but the answer has the ${MARK_WORDS[mark]} at ${board.wordsFor(name)}.`;
  return { text, changes: [[name, mark]] };
}
