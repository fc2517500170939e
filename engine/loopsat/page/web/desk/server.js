// Talking to the server. Addresses are relative, so each has the secret.

export class ServerGone extends Error {}

const listeners = [];

/** The listener is told whether the server is there, after each request. */
export const whenHeard = (listener) => listeners.push(listener);

/** `onPart` is given each line of the reply as it comes. */
export async function post(path, request, onPart, signal) {
  let rest = "";
  for await (const text of replyTo(path, JSON.stringify(request), signal)) {
    const lines = (rest + text).split("\n");
    rest = lines.pop();
    for (const line of lines) if (!signal?.aborted) onPart(JSON.parse(line));
  }
}

async function* replyTo(path, body, signal) {
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    if (!response.ok) throw new ServerGone(); // a new server has a new secret
    for (const listener of listeners) listener(true);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } catch {
    if (signal?.aborted) return;
    for (const listener of listeners) listener(false);
    throw new ServerGone();
  }
}

export const SERVER_GONE = { problem: "the server has stopped" };

/** The parts of a reply, as one. */
export async function replyOf(path, request, signal) {
  const reply = {};
  try {
    await post(path, request, (part) => Object.assign(reply, part), signal);
    return reply;
  } catch (error) {
    if (error instanceof ServerGone) return SERVER_GONE;
    throw error;
  }
}

/** One question at a time. What is `known` is only ever about the last `subject` asked of. */
export class Inquiry {
  known = {};
  isRunning = false;
  #controller;

  constructor(name, onChange) {
    Object.assign(this, { name, onChange });
  }

  /** The server drops its work too. */
  drop() {
    this.#controller?.abort();
    Object.assign(this, { known: {}, isRunning: false, subject: undefined });
  }

  async ask(subject, request) {
    if (subject === this.subject) return;
    this.drop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    Object.assign(this, { subject, isRunning: true });
    const hear = (part) => {
      Object.assign(this.known, part);
      this.onChange(part);
    };
    try {
      await post(`ask/${this.name}`, request, hear, signal);
    } catch (error) {
      if (!(error instanceof ServerGone)) throw error;
      Object.assign(this.known, SERVER_GONE);
    }
    if (signal.aborted) return;
    this.isRunning = false;
    this.onChange({});
  }
}
