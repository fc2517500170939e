// Wiring the editor's controls.

import { ZOOM_STEP } from "../camera.js";
import { byId } from "../elements.js";
import { listenToPointer } from "../pointer.js";
import { setOptions } from "./controls.js";
import { newDraftId, storedDrafts, whenDraftSaved } from "./drafts.js";
import { Exchange } from "./exchange.js";
import { replyOf, whenHeard } from "./server.js";
import { Studio } from "./studio.js";

const PULSE = 2000; // milliseconds

const setting = JSON.parse(byId("boards").textContent);
const studio = new Studio(setting);
const { bench, easel, hand } = studio;
const exchange = new Exchange(bench, (...message) => studio.say(...message), setting.largestFile);

const checked = (id) => [...byId(id).querySelectorAll(":checked")].map((box) => box.value);

/** One that was made under an older version of a rules file may be copied to the present one. */
async function openStored({ id, draft }) {
  const isOpen = await bench.edit("show", { draft }, { id });
  const genre = draft.puzzle.genre.replace(/@\w+/g, "");
  if (!isOpen && genre !== draft.puzzle.genre && setting.rules.length > 0) {
    const copy = { id: newDraftId(), draft: { ...draft, puzzle: { ...draft.puzzle, genre } } };
    const offer = { label: "Copy it to these rules", action: () => openStored(copy) };
    studio.say("That draft was made under other rules than those loaded.", "hint", offer);
  }
  return isOpen;
}

function recast() {
  const added = [byId("partner").value, ...checked("variants")].filter(Boolean);
  return bench.edit("genre", { name: [byId("genre").value, ...added].join("+") });
}

const resize = () =>
  bench.edit("resize", { width: +byId("width").value, height: +byId("height").value });

/** By the id of a button, or of the group that it is in. Each is given the button's value. */
const presses = {
  new: () => bench.edit("blank", {}, { id: newDraftId() }),
  clear: () => bench.edit("blank"),
  open: () => byId("file").click(),
  undo: () => bench.undo(),
  redo: () => bench.redo(),
  edges: (value) => bench.edit("extend", { way: value.slice(1), by: value[0] === "+" ? 1 : -1 }),
  tools: (tool) => studio.chooseTool(tool),
  shapes: (token) => bench.edit("choose", { at: hand.cursor, token }),
  digits: (digit) => hand.type(digit),
  erase: () => hand.clear(),
  "zoom-in": () => easel.camera.scaleBy(ZOOM_STEP),
  "zoom-out": () => easel.camera.scaleBy(1 / ZOOM_STEP),
  looks: (look) => studio.lookAt(look),
  jumps: (step) => studio.lookAt(+step),
  candidates: (token) => bench.edit("put", { at: studio.candidates.known.at, token }),
  finish: () => studio.askForFixes(true),
  mend: () => studio.askForFixes(false),
  stop: () => studio.dropFixes(),
  fixes: (index) => bench.edit("show", { draft: studio.fixes.known.fixes[index].draft }),
  copies: (to) => exchange.copy(to),
  saves: (to) => exchange.save(to),
  dismiss: () => studio.say(),
};
for (const [id, press] of Object.entries(presses)) {
  byId(id).addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    press(button.value);
    if (event.detail > 0) easel.svg.focus({ preventScroll: true }); // so that keys reach the board
  });
}

const changes = {
  drafts: (id) => openStored(storedDrafts().find((each) => each.id === id)),
  genre: (name) => bench.edit("genre", { name: [name, ...setting.rules].join("+") }),
  partner: recast,
  variants: recast,
  flags: () => bench.edit("flags", { flags: checked("flags").join("") }),
  width: resize,
  height: resize,
  symmetry: (name) => bench.edit("symmetry", { name }),
  solver: () => studio.refresh(),
  level: () => studio.dropFixes(),
};
for (const [id, change] of Object.entries(changes)) {
  byId(id).addEventListener("change", async ({ target }) => {
    if ((await change(target.value)) === false) studio.restoreControls();
  });
}
for (const field of ["title", "author"]) {
  byId(field).addEventListener("input", ({ target }) => bench.credit(field, target.value));
}
byId("step").addEventListener("input", ({ target }) => studio.lookAt(+target.value));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey; // AltGr types
  if (isChord && (key === "z" || key === "y")) {
    bench[key === "y" || event.shiftKey ? "redo" : "undo"]();
  } else if (key === "escape") closeMenus();
  else if (isChord || ![easel.svg, document.body].includes(event.target) || !hand.press(event))
    return;
  event.preventDefault();
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu"))
    if (!menu.contains(except)) menu.open = false;
}
addEventListener("pointerdown", ({ target }) => closeMenus(target));

const openText = (text) => text.trim() && exchange.open(new Blob([text]), "the pasted text");
const openFile = (file) => exchange.open(file, file.name);
function receive(event, transfer) {
  event.preventDefault();
  if (transfer.files.length > 0) openFile(transfer.files[0]);
  else openText(transfer.getData("text/plain"));
}
addEventListener("paste", (event) => {
  if (!event.target.matches?.("input:not(#paste)")) receive(event, event.clipboardData);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
byId("paste").addEventListener("change", ({ target }) => {
  openText(target.value);
  target.value = "";
});
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length > 0) openFile(target.files[0]);
  target.value = "";
});

/** That of the address; or else the last one changed since the server started; or the server's. */
async function openFirst() {
  const [stored, { draft }] = [storedDrafts(), setting.opening];
  const last =
    stored.find(({ id }) => `#${id}` === location.hash) ??
    stored.find(({ changed }) => changed > setting.since);
  const same = stored.find((each) => JSON.stringify(each.draft) === JSON.stringify(draft));
  if (last && (await openStored(last))) return;
  const problem = byId("status").textContent;
  await openStored({ id: same?.id ?? newDraftId(), draft });
  if (problem) studio.say(`Your last draft is kept, but cannot be opened. ${problem}`, "bad");
}

const levels = setting.levels.map((level) => [level, level]);
const solvers = setting.levels.map((level) => [level, `${level} solver`]);
setOptions("solver", solvers, "medium");
setOptions("level", [["", "any level"], ...levels], "");
studio.chooseTool("clue");
whenHeard((isThere) => {
  byId("gone").hidden = isThere;
});
setInterval(() => replyOf("pulse", {}), PULSE);
whenDraftSaved((id, draft) => bench.catchUp(id, draft));
await openFirst();
listenToPointer(easel.svg, hand);
new ResizeObserver(() => easel.camera?.apply()).observe(byId("frame"));
easel.svg.focus({ preventScroll: true });
