// What the page says.

import { bestTime } from "./storage.js";

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const asSentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

export const sizeText = ({ width, height }) => `${width}×${height}`;

export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function choiceText(board, index) {
  const best = bestTime(board.key);
  const label = board.title || `${board.genre} ${sizeText(board)}`;
  return `${index + 1}. ${label}${best === null ? "" : ` ✓ ${clockText(best)}`}`;
}

export function creditText({ title, author, name }) {
  return [title, author && `by ${author}`, name].filter(Boolean).join(" · ");
}

/** The status line, and its tone. */
export function statusOf({ board, marks, verdict, solved, milliseconds, hints }) {
  if (solved) {
    const help = hints ? ` with ${counted(hints, "hint")}` : "";
    const record = milliseconds === bestTime(board.kind) ? " That is your best time." : "";
    return [`Solved in ${clockText(milliseconds)}${help}!${record}`, "good"];
  }
  const broken = [...verdict.clues].filter(([, state]) => state === "broken");
  const [fault] = verdict.faults;
  if (fault) return [fault.problem, "bad"];
  if (broken.length === 1) return [`The clue at ${broken[0][0]} cannot be met.`, "bad"];
  if (broken.length > 1) return [`${broken.length} clues cannot be met.`, "bad"];
  if (verdict.closed && !verdict.solved)
    return ["The loop is closed, but a rule is not met yet.", ""];
  if (marks.size > 0) return ["", ""];
  const line = `Drag ${board.onGridLines ? "from dot to dot" : "across cells"} to draw the loop.`;
  return [board.cells.length > 0 ? `${line} Tap a cell to shade it.` : line, ""];
}
