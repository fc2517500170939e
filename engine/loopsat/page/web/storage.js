// Saved play, in localStorage. docs/play.md gives the format.

const VERSION = 1;
const PREFIX = `loopsat-play/${VERSION}/`;

/** What could not be stored, so that it lasts at least until the page is left. */
const unsaved = new Map();

export const savingWorks = () => unsaved.size === 0;

function readRecord(key) {
  try {
    const record = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key));
    return record?.version === VERSION ? record : {};
  } catch {
    return {};
  }
}

function writeRecord(key, fields) {
  const text = JSON.stringify({ version: VERSION, ...fields });
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

const asAmount = (value) => (Number.isSafeInteger(value) && value >= 0 ? value : null);

/** Whatever in the record makes no sense is left out. */
export function loadProgress(board) {
  const record = readRecord(`board/${board.key}`);
  const fits = ([name, mark]) => board.spots.get(name)?.marks.includes(mark);
  return {
    marks: new Map(Object.entries(record.marks ?? {}).filter(fits)),
    milliseconds: asAmount(record.milliseconds) ?? 0,
    hints: asAmount(record.hints) ?? 0,
  };
}

export function whenSavedElsewhere(listener) {
  addEventListener("storage", ({ key }) => listener(key?.replace(`${PREFIX}board/`, "")));
}

export function saveProgress(board, { marks, milliseconds, hints }) {
  writeRecord(`board/${board.key}`, { marks: Object.fromEntries(marks), milliseconds, hints });
}

/** `subject` is one board's key, or a kind of board such as its genre and size. */
export function bestTime(subject) {
  return asAmount(readRecord(`best/${subject}`).milliseconds);
}

export function offerTime(subject, milliseconds) {
  if (milliseconds < (bestTime(subject) ?? Infinity)) {
    writeRecord(`best/${subject}`, { milliseconds });
  }
}
