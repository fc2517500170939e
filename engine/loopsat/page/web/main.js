// Wiring the page's controls to the table.

import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { whenSavedElsewhere } from "./storage.js";
import { byId, Table } from "./table.js";

const ZOOM_STEP = 1.3;

const table = new Table(JSON.parse(byId("boards").textContent));

/** The address holds the board's number, so that a reload comes back to it. */
function openAddressedBoard() {
  const index = Number(location.hash.slice(1)) - 1;
  const valid = index in table.boards ? index : 0;
  if (valid !== table.index) table.open(valid);
}

function goTo(index) {
  table.open(index);
  if (location.protocol !== "about:") location.replace(`#${index + 1}`);
}

const actions = {
  previous: () => goTo(table.index - 1),
  next: () => goTo(table.index + 1),
  undo: () => table.game.undo(),
  redo: () => table.game.redo(),
  restart: () => table.askToRestart(),
  hint: () => table.askForHint(),
  offer: () => table.acceptOffer(),
  "zoom-in": () => table.resize(ZOOM_STEP),
  "zoom-out": () => table.resize(1 / ZOOM_STEP),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
for (const button of byId("tools").children) {
  button.addEventListener("click", () => table.chooseTool(button.value));
}
byId("choice").addEventListener("change", (event) => goTo(event.target.selectedIndex));

listenToPointer(table.svg, table);
listenToKeyboard(table.svg, table);
table.svg.addEventListener("pointerdown", () => table.svg.classList.remove("keyed"));

whenSavedElsewhere((key) => table.catchUp(key));
addEventListener("hashchange", openAddressedBoard);
addEventListener("resize", () => table.resize());
addEventListener("pagehide", () => table.game.save());
document.addEventListener("visibilitychange", () => {
  table.game.runClock(!document.hidden);
  if (document.hidden) table.game.save();
});
setInterval(() => table.showTime(), 250);

openAddressedBoard();
