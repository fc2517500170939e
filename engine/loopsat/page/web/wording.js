// What the page says.

import { counted, sizeText } from "./elements.js";
import { bestScore, hasMarks } from "./storage.js";

const SMALL_CELL = 30; // pixels

export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export const bestLabel = (board, best) =>
  best?.hints ? `Best, ${counted(best.hints, "hint")}` : `Best ${sizeText(board)}`;

function scoreText({ milliseconds, hints }) {
  return clockText(milliseconds) + (hints ? ` with ${counted(hints, "hint")}` : "");
}

export function choiceText(board, index) {
  const best = bestScore(board.key);
  const label = board.title || `${board.genre} ${sizeText(board)}`;
  const state = best ? ` ✓ ${scoreText(best)}` : hasMarks(board.key) ? " · begun" : "";
  return `${index + 1}. ${label}${state}`;
}

export function creditText({ title, author, name }) {
  return [title, author && `by ${author}`, name].filter(Boolean).join(" · ");
}

/** The message for a game whose whole board would have cells of so many pixels. */
export function statusOf({ board, marks, verdict, solved, score }, cell) {
  if (solved) {
    const best = bestScore(board.kind);
    const isBest = score.milliseconds === best?.milliseconds && score.hints === best.hints;
    return {
      text: `Solved in ${scoreText(score)}!${isBest ? " That is your best time." : ""}`,
      tone: "good",
    };
  }
  if (verdict.faults.length > 0) {
    const [{ problem, rule, point }] = verdict.faults;
    return { text: rule ? `${problem} ${rule}` : problem, tone: "bad", point };
  }
  if (verdict.closed && !verdict.solved)
    return { text: `The ${board.noun} is ${board.whole}, but a rule is not met yet.` };
  const way = board.onPoints ? "along the grid lines" : "across cells";
  const advice = [
    marks.size === 0 &&
      `Drag ${board.onGridLines ? "from dot to dot" : way} to draw ${board.tethers ? "lines" : `the ${board.noun}`}.`,
    marks.size === 0 && board.cells.length > 0 && "Tap a cell to shade it.",
    cell < SMALL_CELL && zoomAdvice(),
  ];
  return { text: advice.filter(Boolean).join(" ") };
}

function zoomAdvice() {
  return matchMedia("(any-pointer: coarse)").matches
    ? "Pinch to zoom, and move the board with two fingers."
    : "Zoom with + and −, and scroll to move the board.";
}
