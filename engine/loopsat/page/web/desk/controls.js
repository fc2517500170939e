// The menus and the palette, as they stand for a draft.

import { placeName } from "../board.js";
import { asSentence, byId, counted, made, setItems, setText, sizeText } from "../elements.js";
import { element } from "../view.js";
import { storedDrafts } from "./drafts.js";

/** Only where they differ, so that a menu in use stays open and keeps the focus. */
function fill(id, content, children) {
  const key = JSON.stringify(content);
  if (byId(id).dataset.content === key) return;
  byId(id).dataset.content = key;
  byId(id).replaceChildren(...children());
}

export function setOptions(id, entries, chosen) {
  fill(id, entries, () => entries.map(([value, text]) => made("option", { value }, text)));
  byId(id).value = chosen;
}

/** The shapes come from the engine, which escapes any text in them. */
function drawing(shapes, viewBox) {
  return Object.assign(element("svg", { viewBox, class: "paper" }), { innerHTML: shapes });
}

function clueButton({ token, svg }, ariaLabel = token) {
  const properties = { type: "button", value: token, ariaLabel, title: ariaLabel };
  return made("button", { ...properties, className: "clue" }, drawing(svg, "-.56 -.56 1.12 1.12"));
}

function draftText({ draft: { puzzle }, changed }, genres) {
  const [base, ...added] = puzzle.genre.split("+");
  const kind = `${[genres[base] ?? base, ...added].join(" + ")} ${sizeText(puzzle)}`;
  const day = new Date(changed).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  return `${puzzle.title || kind} · ${counted(puzzle.clues.length, "clue")} · ${day}`;
}

function setChecks(id, entries, chosen) {
  const check = ([value, name, text]) =>
    made("label", {}, made("input", { type: "checkbox", value }), made("b", {}, name), text);
  fill(id, entries, () => entries.map(check));
  for (const box of byId(id).querySelectorAll("input")) box.checked = chosen.includes(box.value);
}

export function showControls(bench, { genres, symmetries }) {
  const { scene, id } = bench;
  const { puzzle, symmetry } = scene.draft;
  const [base, ...added] = puzzle.genre.split("+");
  document.title = `${puzzle.title || scene.title} ${sizeText(puzzle)} · loopsat`;
  const others = storedDrafts().filter((each) => each.id !== id && !each.blank);
  const drafts = [{ id, draft: scene.draft, changed: Date.now() }, ...others];
  setOptions(
    "drafts",
    drafts.map((each) => [each.id, draftText(each, genres)]),
    id,
  );
  setOptions("genre", Object.entries(genres), base);
  const named = (name) => name.split("@")[0];
  const variants = Object.entries(scene.variants).map(([name, text]) => [name, named(name), text]);
  setChecks("variants", variants, added);
  setChecks(
    "flags",
    Object.entries(scene.flags).map(([flag, text]) => [flag, "", text]),
    puzzle.flags ?? "",
  );
  const partner = added.find((name) => name in genres) ?? "";
  setOptions("partner", [["", "No second genre"], ...Object.entries(scene.partners)], partner);
  setText("variants-name", added.length > 0 ? added.map(named).join(", ") : "Variants");
  setText("size-name", sizeText(puzzle));
  const usable = Object.keys(symmetries).filter(
    (k) => !symmetries[k] || puzzle.width === puzzle.height,
  );
  setOptions(
    "symmetry",
    [["", "No symmetry"], ...usable.map((name) => [name, name])],
    symmetry ?? "",
  );
  for (const name of ["width", "height", "title", "author"]) {
    const [field, value] = [byId(name), `${puzzle[name] ?? ""}`];
    const isNews = value !== field.dataset.shown && bench.pending < 2;
    if (document.activeElement !== field || isNews) field.value = value; // or it is being typed in
    field.dataset.shown = value;
  }
  byId("undo").disabled = !bench.canUndo;
  byId("redo").disabled = !bench.canRedo;
  byId("unsaved").hidden = bench.isSaved;
  byId("tool-wall").hidden = !scene.hasWalls;
  byId("help").hidden = !scene.canBeMended;
  byId("play").href = `play?request=${encodeURIComponent(JSON.stringify({ draft: scene.draft }))}`;
  fill("shapes", scene.palette, () => scene.palette.map((clue) => clueButton(clue)));
  const digit = (value) => made("button", { type: "button", value }, value);
  fill("digits", scene.digits, () => scene.digits.map(digit));
  setItems("rules", "li", scene.ruleSheet);
}

const VERDICT_WORDS = { unique: "makes it unique", multiple: "leaves several answers" };

export function showCandidates({ known, isRunning }, cursor, isWaiting) {
  const { options = [], problem } = known;
  byId("cell").ariaBusy = isRunning || isWaiting;
  setText("cell-name", `What could stand at ${placeName(cursor)}`);
  fill("candidates", options, () =>
    options.map((option) => {
      const words = VERDICT_WORDS[option.verdict] ?? "was not settled in time";
      const button = clueButton(option, `${option.token} ${words}`);
      button.classList.add(option.verdict);
      return button;
    }),
  );
  const hasUnique = options.some(({ verdict }) => verdict === "unique");
  const ending = options.length === 0 ? "No clue here leaves an answer." : "None makes it unique.";
  const done = problem ? `The list is not whole: ${problem}.` : hasUnique ? "" : ending;
  const words = [
    hasUnique && "A green one makes it unique.",
    (known.options || problem) && !isRunning && done,
  ];
  setText("cell-text", words.filter(Boolean).join(" "));
}

export function showFixes({ known, isRunning }, { width, height, overhang }) {
  const { fixes = [], problem } = known;
  byId("help").ariaBusy = isRunning;
  byId("stop").hidden = !isRunning;
  const margin = 0.2 + overhang;
  const viewBox = [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ");
  const preview = ({ svg, changes, level }, value) => {
    const caption = [counted(changes, "change"), level].filter(Boolean).join(", ");
    return made("button", { type: "button", value }, drawing(svg, viewBox), caption);
  };
  fill("fixes", fixes, () => fixes.map(preview));
  const failure = problem
    ? asSentence(problem)
    : known.isDone && "None was found. Unlock some cells, or choose another level.";
  const text = fixes.length > 0 ? "Each is proven unique. Click one to take it." : failure;
  setText("help-text", [text, known.remark].filter(Boolean).join(" "));
}
