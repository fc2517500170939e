// What is known about the draft, in words.

import { placeName } from "../board.js";
import { asSentence, byId, counted, setItems, setText } from "../elements.js";
import { showReason } from "../reason.js";

const MOST_PLACES_NAMED = 8;

function placesText(places) {
  const names = places.slice(0, MOST_PLACES_NAMED).map(placeName).join(", ");
  const more = places.length - MOST_PLACES_NAMED;
  return more > 0 ? `${names} and ${more} more` : names;
}

function headline({ verdict, count, exact, rating, problem, isInput }) {
  if (verdict === "unique") return ["good", rating ? `Unique, ${rating.level}` : "Unique"];
  if (verdict === "none") return ["bad", "No answer"];
  if (verdict === "multiple") {
    return ["hint", count ? `${exact ? "" : "At least "}${count} answers` : "Several answers"];
  }
  if (problem) return isInput ? ["hint", "Not a puzzle yet"] : ["bad", "No verdict"];
  return ["", "Solving"];
}

function details({ verdict, conflict, rating, spare, problem, warnings = [] }) {
  return [
    conflict?.length === 1 && `What stands at ${placesText(conflict)} cannot hold.`,
    conflict?.length > 1 && `These cannot all hold: ${placesText(conflict)}.`,
    conflict?.length === 0 && "No line fits this board, whatever its clues.",
    rating && `Its score is ${rating.score}.`,
    spare?.length === 0 && "No clue is spare.",
    spare?.length > 0 && `Any one of these can go: ${placesText(spare)}.`,
    problem && asSentence(verdict ? `${problem} before the rest was known` : problem),
    ...warnings.map(asSentence),
  ].filter(Boolean);
}

export function showReport({ known, isRunning }, easel, look) {
  const [tone, words] = headline(known);
  Object.assign(byId("verdict").dataset, { tone, verdict: known.verdict ?? "" });
  byId("verdict").ariaBusy = isRunning;
  setText("headline", words);
  setItems(
    "details",
    "span",
    details(known).map((text) => `${text} `),
  );
  for (const item of byId("legend").children) item.hidden = !easel.keys.has(item.dataset.key);
  byId("look-rivals").disabled = known.verdict !== "multiple";
  for (const button of byId("looks").children) button.ariaPressed = button.value === look;

  const { path = [], hardest } = known;
  byId("solve").hidden = path.length === 0;
  Object.assign(byId("step"), { max: path.length });
  byId("step").value = path[look] ? look : path.length;
  setText("step-text", path[look] ? `${look + 1}. ${path[look].text}` : "");
  showReason(easel.hint, easel.board);
  const hard = [...path.keys()].filter((index) => path[index].isHardest);
  byId("to-hardest").hidden = hard.length === 0;
  byId("to-hardest").value = hard.find((index) => index > look) ?? hard[0];
  setText("to-hardest", `Hardest: ${hardest}, ${counted(hard.length, "step")}`);
}
