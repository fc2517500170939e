// Saved drafts, in localStorage. docs/editor.md gives the format.

const STORE_VERSION = 1;
const DRAFT_PREFIX = `loopsat-desk/${STORE_VERSION}/draft/`;

export const newDraftId = () => crypto.randomUUID().slice(0, 8);

/** The last changed comes first. A record that makes no sense is passed over, and left as it is. */
export function storedDrafts() {
  const records = [];
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX))) {
      const record = parsedRecord(localStorage[key]);
      if (record) records.push({ ...record, id: key.slice(DRAFT_PREFIX.length) });
    }
  } catch {} // storage is forbidden, which the first save reports
  return records.sort((a, b) => b.changed - a.changed);
}

function parsedRecord(text) {
  try {
    const record = JSON.parse(text);
    return record.version === STORE_VERSION && record.draft.puzzle.genre ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether that worked. Of blank boards, only the newest is kept. */
export function saveDraft(id, { draft, isBlank }) {
  const record = { version: STORE_VERSION, changed: Date.now(), blank: isBlank, draft };
  try {
    for (const other of isBlank ? storedDrafts() : []) {
      if (other.blank) localStorage.removeItem(DRAFT_PREFIX + other.id);
    }
    localStorage[DRAFT_PREFIX + id] = JSON.stringify(record);
    return true;
  } catch {
    return false;
  }
}

export function whenDraftSaved(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(DRAFT_PREFIX)) {
      listener(key.slice(DRAFT_PREFIX.length), parsedRecord(newValue)?.draft);
    }
  });
}
