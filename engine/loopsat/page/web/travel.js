// What the clues pass on along the lines: a direction, which no mark shows, and tallies.

import { Facts, propagate } from "./logic.js";

/**
 * The `facts` that follow if the rules which carry something hold, and the first of those rules
 * that is `broken`. A closed line is tried both ways round.
 */
export function travelled(board, known, closed) {
  const rules = board.rules.filter((rule) => rule.carries);
  const arc = closed && board.arcs.find((each) => !known.decides(each));
  const starts = arc ? [arc, -arc].map((way) => new Facts(known).add(way)) : [known];
  const [best] = starts
    .map((start) => keeping(board, rules, start))
    .sort((a, b) => b.kept - a.kept);
  return {
    facts: best.facts ?? known,
    broken: best.facts ? rules.slice(best.kept).slice(0, 1) : [],
  };
}

/** How many of the rules, from the first on, can be `kept`, and the `facts` that they lead to. */
function keeping(board, rules, start) {
  const following = (number) => {
    const counts = [...board.definitions, ...rules.slice(0, number).flatMap((rule) => rule.counts)];
    const facts = new Facts(start);
    return board.carried.size > 0 && propagate(counts, board.carried, facts) ? facts : undefined;
  };
  let [kept, tooMany] = [0, rules.length];
  const all = following(rules.length);
  if (all) return { kept: rules.length, facts: all };
  while (tooMany - kept > 1) {
    const middle = Math.floor((kept + tooMany) / 2);
    if (following(middle)) kept = middle;
    else tooMany = middle;
  }
  return { kept, facts: following(kept) };
}
