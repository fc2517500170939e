// Judging the engine's constraints when only some literals are known.
// A count is [literals, low, high, when]: if `when` is true, so are `low` to `high` of them.

const SEARCH_STEPS = 2000;

/** True literals, on top of those of an optional `base`. Marks that clash make both signs true. */
export class Facts {
  #own = new Set();

  constructor(base) {
    this.base = base;
  }

  add(literal) {
    this.#own.add(literal);
    return this;
  }

  has(literal) {
    return this.#own.has(literal) || (this.base?.has(literal) ?? false);
  }

  decides(literal) {
    return this.has(literal) || this.has(-literal);
  }
}

function tally(literals, facts) {
  let [certain, possible] = [0, 0];
  for (const literal of literals) {
    if (facts.has(literal)) certain += 1;
    if (!facts.has(-literal)) possible += 1;
  }
  return { certain, possible };
}

function countFails([literals, low, high, when], facts) {
  const { certain, possible } = tally(literals, facts);
  return facts.has(when) && (certain > high || possible < low);
}

export function countHolds([literals, low, high, when], facts) {
  const { certain } = tally(literals, facts);
  return facts.has(-when) || (low <= certain && certain <= high);
}

function forcedBy([literals, low, high, when], facts) {
  const { certain, possible } = tally(literals, facts);
  if (!facts.has(when)) return certain > high || possible < low ? [-when] : [];
  if (possible === low) return literals;
  return certain === high ? literals.map((literal) => -literal) : [];
}

/** Add to `facts` whatever the counts force on some `variables`. Says whether all can still hold. */
export function propagate(counts, variables, facts) {
  if (variables.size === 0) return true;
  const watchers = new Map([...variables].map((variable) => [variable, []]));
  for (const count of counts) {
    for (const literal of [...count[0], count[3]]) watchers.get(Math.abs(literal))?.push(count);
  }
  const waiting = new Set(counts);
  for (const count of waiting) {
    waiting.delete(count);
    for (const literal of forcedBy(count, facts)) {
      if (!variables.has(Math.abs(literal)) || facts.decides(literal)) continue;
      facts.add(literal);
      for (const other of watchers.get(Math.abs(literal))) waiting.add(other);
    }
  }
  return !counts.some((count) => countFails(count, facts));
}

/** Whether some values of a rule's own variables pass a test; undefined if that took too long. */
function canChoose(rule, facts, passes) {
  const own = rule.own ?? [];
  let steps = SEARCH_STEPS;
  const search = (chosen) => {
    if (steps-- <= 0) return false;
    propagate(rule.counts, new Set(own), chosen);
    if (rule.counts.some((count) => countFails(count, chosen))) return false;
    const next = own.find((variable) => !chosen.decides(variable));
    if (next === undefined) return passes(chosen);
    return [next, -next].some((literal) => search(new Facts(chosen).add(literal)));
  };
  const found = search(new Facts(facts));
  return found || steps > 0 ? found : undefined;
}

/** The known literals that make some count of a rule fail. */
export function culprits(rule, facts) {
  return rule.counts
    .filter((count) => countFails(count, facts))
    .flatMap(([literals, , high]) => {
      const sign = tally(literals, facts).certain > high ? 1 : -1;
      return literals.map((literal) => sign * literal).filter((literal) => facts.has(literal));
    });
}

export function ruleFails(rule, facts) {
  return canChoose(rule, facts, () => true) === false;
}

export function ruleHolds(rule, facts) {
  const passes = (chosen) => rule.counts.every((count) => countHolds(count, chosen));
  return canChoose(rule, facts, passes) === true;
}
