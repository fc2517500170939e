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
    hinted: Array.isArray(record.hinted) ? record.hinted : [],
  };
}

export const hasMarks = (key) => Object.keys(readRecord(`board/${key}`).marks ?? {}).length > 0;

export function whenSavedElsewhere(listener) {
  addEventListener("storage", ({ key }) => listener(key?.replace(`${PREFIX}board/`, "")));
}

export function saveProgress(board, marks, score) {
  writeRecord(`board/${board.key}`, { marks: Object.fromEntries(marks), ...score });
}

/** `subject` is one board's key, or a kind of board such as its genre and size. */
export function bestScore(subject) {
  const { milliseconds, hints } = readRecord(`best/${subject}`);
  return asAmount(milliseconds) === null ? null : { milliseconds, hints: asAmount(hints) ?? 0 };
}

/** Fewer hints are better, whatever the time. */
export function offerScore(board, { milliseconds, hints }) {
  for (const subject of [board.key, board.kind]) {
    const best = bestScore(subject);
    if (!best || (hints - best.hints || milliseconds - best.milliseconds) < 0) {
      writeRecord(`best/${subject}`, { milliseconds, hints });
    }
  }
}

export function loadView(board) {
  const { zoom, x, y } = readRecord(`view/${board.key}`);
  return [zoom, x, y].every(Number.isFinite) ? { zoom, centre: [x, y] } : undefined;
}

export function saveView(board, { zoom, centre: [x, y] }) {
  writeRecord(`view/${board.key}`, { zoom, x, y });
}

/** The tool lasts over a reload, but a player who comes back another day expects Line. */
export const loadTool = () => history.state?.tool;

export const saveTool = (tool) => history.replaceState({ tool }, "");
