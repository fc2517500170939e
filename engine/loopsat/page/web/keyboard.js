// Playing from the keyboard, and saying what is under the cursor.

import { placeName } from "./board.js";
import { ZOOM_STEP } from "./camera.js";

const WAYS = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1] };
const TOOL_KEYS = { l: "line", x: "cross" };
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

const stepFrom = ([row, column], [down, right]) => [row + down, column + right];

export function listenToKeyboard(table) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (key === "escape") {
      table.showRules(false);
      table.dismiss();
    } else if (table.isCovered || event.altKey) return;
    else if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(key)) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) table.game.redo();
      else table.game.undo();
    } else if (!isForAControl(event) && obey(event, table)) {
      event.preventDefault();
      table.svg.focus();
    }
  });
}

function isForAControl({ key, target }) {
  const isPress = [" ", "Enter"].includes(key);
  return Boolean(target.closest(isPress ? "select, button, summary" : "select, #words, #help"));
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
  else if (key in ZOOM_KEYS) table.zoomBy(ZOOM_KEYS[key]);
  else if (key === "Enter") table.acceptOffer();
  else return false;
  return true;
}

export function describePosition({ board, marks, verdict }, position) {
  const name = placeName(position);
  const where = board.onGridLines ? "below right " : "";
  const clue = name in board.clues && `${where}${board.clues[name]}`;
  const sides = Object.entries(WAYS).map(([word, way]) => {
    const mark = marks.get(board.edgeBetween(position, stepFrom(position, way))?.name);
    const side = placeName(position.map((value, axis) => value + way[axis] / 2));
    const found = [!board.onGridLines && board.clues[side], mark].filter(Boolean).join(" and ");
    return found && `${found} ${word.toLowerCase()}`;
  });
  return [name, clue, verdict.clues.get(name), marks.get(name), ...sides]
    .filter(Boolean)
    .join(", ");
}
