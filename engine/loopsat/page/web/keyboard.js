// Playing from the keyboard, and saying what is under the cursor.

import { placeName } from "./board.js";

const WAYS = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1] };
const TOOL_KEYS = { l: "line", x: "cross" };

const stepFrom = ([row, column], [down, right]) => [row + down, column + right];

export function listenToKeyboard(svg, table) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) table.game.redo();
    else table.game.undo();
  });
  svg.addEventListener("keydown", (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (plain && obey(event, table)) event.preventDefault();
  });
}

function obey({ key, shiftKey }, table) {
  const { game, cursor } = table;
  const way = WAYS[key.replace("Arrow", "")];
  const tool = TOOL_KEYS[key.toLowerCase()];
  if (way) {
    const next = game.board.clamp(stepFrom(cursor, way));
    const edge = game.board.edgeBetween(cursor, next);
    if (shiftKey && edge) game.toggle(edge.name, table.tool === "cross" ? "cross" : "line");
    game.commit();
    table.moveCursor(next);
  } else if (key === " ") {
    const cell = game.board.cellAt(cursor);
    if (cell) game.cycle(cell);
    game.commit();
    table.moveCursor(cursor);
  } else if (tool) table.chooseTool(tool);
  else if (key.toLowerCase() === "h") table.askForHint();
  else if (key === "Enter") table.acceptOffer();
  else return false;
  return true;
}

export function describePosition({ board, marks, verdict }, position) {
  const name = placeName(position);
  const where = board.onGridLines ? "below right " : "";
  const clue = name in board.clues && `${where}clue ${board.clues[name]}`;
  const sides = Object.entries(WAYS).map(([word, way]) => {
    const mark = marks.get(board.edgeBetween(position, stepFrom(position, way))?.name);
    return mark && `${mark} ${word.toLowerCase()}`;
  });
  return [name, clue, verdict.clues.get(name), marks.get(name), ...sides]
    .filter(Boolean)
    .join(", ");
}
