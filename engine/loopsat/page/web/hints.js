// Choosing a hint from the engine's explanation.

const MARK_WORDS = { line: "line", cross: "cross", shaded: "shading", dot: "dot" };

/**
 * A hint's `text`, the `changes` that follow it as [spot name, mark], any `step` behind it, the
 * `points` that it speaks of, and a `name` that it keeps when it is asked for again.
 */
export function nextHint(board, marks, verdict) {
  const hint = firstMistake(board, marks) ??
    shownMistake(verdict) ??
    nextStep(board, verdict.known) ??
    partOfTheAnswer(board, verdict.known) ?? {
      text: "No further step is known to be forced: go on as you like.",
      changes: [],
    };
  const { changes, step } = hint;
  const stated = step?.conclusions.map((literal) => board.markFor(literal)).filter(Boolean);
  const points = [
    ...(step?.places ?? []).map(([row, column]) => [column + 0.5, row + 0.5]),
    ...changes.map(([name]) => board.middleOf(name)),
  ];
  return { name: (stated ?? changes)[0]?.join(" "), points, ...hint };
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
  if (faults.length === 0) return undefined;
  const points = [faults[0].point].filter(Boolean);
  return { text: "First mend the mistake that is marked on the board.", changes: [], points };
}

function isDrawing(board, literal) {
  return ["line", "shaded"].includes(board.markFor(literal)?.[1]);
}

/** Of the steps that lead to the next line or shading, the first with something left to mark. */
function nextStep(board, known) {
  const isNews = (literal) => !known.has(literal);
  const goalsOf = (step) => step.conclusions.filter((l) => isNews(l) && isDrawing(board, l));
  const last = board.steps.findIndex((step) => goalsOf(step).length > 0);
  if (last < 0) return undefined;

  const wanted = new Set(goalsOf(board.steps[last]));
  let first;
  for (const step of board.steps.slice(0, last + 1).reverse()) {
    const needed = step.conclusions.filter((literal) => wanted.has(literal));
    if (needed.length === 0) continue;
    for (const premise of step.premises.filter(isNews)) wanted.add(premise);
    if (needed.some((literal) => board.markFor(literal))) first = step;
  }
  const changes = first.conclusions.filter(isNews).map((literal) => board.markFor(literal));
  return {
    text: first.text,
    step: first,
    changes: withoutIdleDots(changes.filter(Boolean)),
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
