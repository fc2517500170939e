// The words under a hint: its lettered steps, its grounds, and the key to its picture.

import { byId, setItems } from "./elements.js";

export function showReason(hint, board) {
  const step = hint?.step ?? {};
  const links = (step.links ?? []).map((link) => `(${link.letter}) ${link.text}`);
  setItems("links", "li", links);
  setItems("grounds", "li", groundsOf(step));
  const keys = keysOf(hint, board);
  for (const item of byId("key").children) item.hidden = !keys.includes(item.dataset.key);
  byId("reason").hidden = !hint?.step;
}

/** What a hint takes for granted: facts from earlier, and rules. */
function groundsOf({ recalled = [], rules = [] }) {
  const known = recalled.length > 0 ? [`Already known: ${recalled.join("; ")}.`] : [];
  return [...known, ...rules.map((rule) => `Rule: ${rule}`)];
}

/** The entries of the key that a hint's picture needs. */
function keysOf(hint, board) {
  const { premises = [], clues = [], keys = [], breach } = hint?.step ?? {};
  const notes = [...premises, ...(hint?.notes ?? [])].map(
    (literal) => board.notes.get(literal)?.kind,
  );
  const others = {
    premise: premises.length > 0,
    clue: clues.length > 0,
    breach,
    new: hint?.changes.length,
  };
  return [...keys, ...notes, ...Object.keys(others).filter((key) => others[key])];
}
