// The draft in hand and its history. The server makes each edit, and replies with a `scene`.

import { newDraftId, saveDraft } from "./drafts.js";
import { replyOf } from "./server.js";

const textOf = (value) => JSON.stringify(value);

function contentOf({ clues, regions, inner_walls, given, large_cells }) {
  const hasWalls = Boolean(inner_walls || regions?.flat().some(Boolean));
  return [clues.length, hasWalls, Boolean(given), Boolean(large_cells)].join();
}

export class Workbench {
  isSaved = true;
  pending = 0;
  /** Edits of one gesture, such as a drag, are each made on the draft from before it. */
  gesture;
  #begun;
  #past = [];
  #future = [];
  #queue = Promise.resolve();

  constructor(scene, onChange, onProblem, onBusy) {
    Object.assign(this, { scene, onChange, onProblem, onBusy });
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** In the order asked, however quickly that is. */
  #inTurn(work, gesture) {
    this.gesture = gesture;
    this.onBusy(++this.pending > 0);
    const turn = this.#queue.then(work).finally(() => this.onBusy(--this.pending > 0));
    this.#queue = turn.catch(reportError);
    return turn;
  }

  /** Resolves to whether it was made. With an `id`, the result is another draft than this. */
  edit(name, request = {}, { gesture, id, isQuiet } = {}) {
    return this.#inTurn(async () => {
      const { draft } = this.#continues(gesture) ? this.#past.at(-1).scene : this.scene;
      const scene = await replyOf(`edit/${name}`, { draft, ...request });
      if (scene.problem) {
        if (!isQuiet) this.onProblem(scene.problem);
        return false;
      }
      // What another genre has no place for stays in the old draft.
      const loses = name === "genre" && contentOf(scene.draft.puzzle) !== contentOf(draft.puzzle);
      this.#take({ id: id ?? (loses ? newDraftId() : this.id), scene }, gesture);
      if (draft.symmetry && !scene.draft.symmetry && ["resize", "extend"].includes(name)) {
        this.onProblem(`${draft.symmetry} symmetry needs a square board, so it is now off`);
      }
      return true;
    }, gesture);
  }

  /** The title or the author, which the server need not see. */
  credit(field, text) {
    const gesture = `credit ${field}`;
    this.#inTurn(() => {
      const draft = { ...this.scene.draft, puzzle: { ...this.scene.draft.puzzle, [field]: text } };
      this.#take({ id: this.id, scene: { ...this.scene, draft, isBlank: false } }, gesture);
    }, gesture);
  }

  #continues(gesture) {
    return gesture !== undefined && gesture === this.#begun;
  }

  #take(state, gesture) {
    const isSame = state.id === this.id && textOf(state.scene.draft) === textOf(this.scene.draft);
    if (isSame) return this.onChange();
    if (this.id && !this.#continues(gesture)) this.#past.push({ id: this.id, scene: this.scene });
    this.#future = [];
    this.#settle(state, gesture);
  }

  #settle({ id, scene }, gesture) {
    Object.assign(this, { id, scene, isSaved: saveDraft(id, scene) });
    this.#begun = gesture;
    if (location.hash !== `#${id}`) history.replaceState(null, "", `#${id}`);
    this.onChange();
  }

  #travel(from, to) {
    if (from.length === 0) return;
    to.push({ id: this.id, scene: this.scene });
    this.#settle(from.pop());
  }

  undo() {
    this.#inTurn(() => this.#travel(this.#past, this.#future));
  }

  redo() {
    this.#inTurn(() => this.#travel(this.#future, this.#past));
  }

  cancel(gesture) {
    this.#inTurn(() => this.#continues(gesture) && this.#travel(this.#past, []));
  }

  /** So that a second tab does not write its older draft over the newer. */
  catchUp(id, draft) {
    this.#inTurn(async () => {
      if (id !== this.id) {
        this.#past = this.#past.filter((state) => state.id !== id);
        this.#future = this.#future.filter((state) => state.id !== id);
        this.#begun = undefined;
      }
      const isNews = id === this.id && draft && textOf(draft) !== textOf(this.scene.draft);
      const scene = isNews && (await replyOf("edit/show", { draft }));
      if (scene?.draft) {
        this.#past.push({ id, scene: this.scene });
        this.#begun = undefined;
        this.scene = scene;
      }
      this.onChange();
    });
  }
}
