// Wiring the page's controls to the table.

import { ZOOM_STEP } from "./camera.js";
import { byId } from "./elements.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { bestScore, whenSavedElsewhere } from "./storage.js";
import { Table } from "./table.js";

const table = new Table(JSON.parse(byId("boards").textContent));

/** The address holds the board's number, so that a reload comes back to it. */
function goTo(index) {
  if (index !== table.index) table.open(index);
  if (location.protocol !== "about:") history.replaceState(history.state, "", `#${index + 1}`);
}

function openAddressedBoard() {
  const index = Number(location.hash.slice(1)) - 1;
  const firstUnsolved = table.boards.findIndex((board) => !bestScore(board.key));
  if (index !== table.index) goTo(index in table.boards ? index : Math.max(firstUnsolved, 0));
}

const actions = {
  previous: () => goTo(table.index - 1),
  next: () => goTo(table.index + 1),
  undo: () => table.game.undo(),
  redo: () => table.game.redo(),
  restart: () => table.askToRestart(),
  hint: () => table.askForHint(),
  offer: () => table.acceptOffer(),
  more: () => byId("words").scrollBy(0, 0.8 * byId("words").clientHeight),
  cancel: () => table.dismiss(),
  "zoom-in": () => table.zoomBy(ZOOM_STEP),
  "zoom-out": () => table.zoomBy(1 / ZOOM_STEP),
  "rules-toggle": () => table.showRules(!table.isCovered),
};
for (const { id, value } of byId("tools").children) actions[id] = () => table.chooseTool(value);
for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    if (table.isCovered && byId(id).closest(".row, #message")) table.showRules(false);
    action();
    if (event.detail > 0) table.svg.focus(); // or Space and Enter would press the button again
  });
}

let isPointing = false;
addEventListener("pointerdown", () => {
  isPointing = true;
  table.svg.classList.remove("keyed");
});
addEventListener("keydown", () => {
  isPointing = false;
  table.svg.classList.add("keyed");
});
byId("choice").addEventListener("change", (event) => {
  goTo(event.target.selectedIndex);
  if (isPointing) table.svg.focus();
});

byId("words").addEventListener("scroll", () => table.showMore());

listenToPointer(table.svg, table);
listenToKeyboard(table);

whenSavedElsewhere((key) => table.catchUp(key));
addEventListener("hashchange", openAddressedBoard);
addEventListener("pagehide", () => table.game.save());
document.addEventListener("visibilitychange", () => {
  table.watchClock();
  if (document.hidden) table.game.save();
});
setInterval(() => table.showTime(), 250);

openAddressedBoard();
new ResizeObserver(() => table.resize()).observe(byId("frame"));
