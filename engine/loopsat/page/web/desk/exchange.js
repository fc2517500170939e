// Puzzles in and out: pasted, dropped, copied and saved.

import { asSentence, byId, made } from "../elements.js";
import { newDraftId } from "./drafts.js";
import { replyOf } from "./server.js";

function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function download(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  made("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Exchange {
  /** `say` takes a text, a tone, and perhaps an offer with a `label` and an `action`. */
  constructor(bench, say, largestFile) {
    Object.assign(this, { bench, say, largestFile });
  }

  /** Nothing comes of it if the draft has changed meanwhile. */
  async #errand(name, request) {
    const { draft } = this.bench.scene;
    byId("exchange").ariaBusy = true;
    const reply = await replyOf(`ask/${name}`, { draft, ...request });
    byId("exchange").ariaBusy = false;
    const isStale = name === "export" && draft !== this.bench.scene.draft;
    const problem = isStale ? "the board has changed since you asked: ask again" : reply.problem;
    if (problem) this.say(asSentence(problem), "bad");
    return problem ? undefined : reply;
  }

  /** It becomes a new draft, and the one in hand is kept. */
  async open(blob, name) {
    if (blob.size > this.largestFile) {
      return this.say(`That is over the limit of ${this.largestFile / 1e6} MB.`, "bad");
    }
    byId("exchange").ariaBusy = true;
    const data = await inBase64(blob).catch(() => ""); // a folder, say, which then has no puzzle
    const { draft, doubts, remarks } = (await this.#errand("open", { data, name })) ?? {};
    const action = async () => {
      if ((await this.bench.edit("show", { draft }, { id: newDraftId() })) && remarks.length > 0)
        this.say(remarks.map(asSentence).join(" "), "hint");
    };
    if (doubts?.length > 0) {
      this.say(doubts.map(asSentence).join(" "), "hint", { label: "Open it as read", action });
    } else if (draft) action();
  }

  async copy(to) {
    const reply = await this.#errand("export", { to });
    if (!reply) return;
    Object.assign(byId("link"), { value: reply.text, hidden: false }).select();
    const copying = navigator.clipboard.writeText(reply.text);
    const done = await copying.then(
      () => "Copied.",
      () => "The link is selected: copy it from there.",
    );
    this.say(
      [done, ...reply.warnings.map(asSentence)].join(" "),
      reply.warnings.length ? "hint" : "good",
    );
  }

  /** JSON needs no server, so that work can be saved whatever happens. */
  async save(to) {
    const { puzzle } = this.bench.scene.draft;
    const name = `${puzzle.title || `${puzzle.genre}-${puzzle.width}x${puzzle.height}`}.${to}`;
    const reply =
      to === "json"
        ? { text: `${JSON.stringify(puzzle)}\n` }
        : await this.#errand("export", { to });
    if (reply) download(reply.text, reply.name ?? name);
  }
}
