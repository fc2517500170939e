// What is asked about the draft, and when the screen is drawn anew.

import { asSentence, byId, setText } from "../elements.js";
import { showCandidates, showControls, showFixes } from "./controls.js";
import { Easel } from "./easel.js";
import { Hand } from "./hand.js";
import { showReport } from "./report.js";
import { Inquiry } from "./server.js";
import { Workbench } from "./workbench.js";

const LULL = 200; // milliseconds

export class Studio {
  /** What the board shows besides its clues: see `Easel.show`. */
  #look = "forced";
  #lull;

  constructor(setting) {
    this.setting = setting;
    const complain = (problem) => this.say(asSentence(problem), "bad");
    const showBusy = (ariaBusy) => Object.assign(byId("frame"), { ariaBusy });
    this.bench = new Workbench(setting.opening, () => this.refresh(), complain, showBusy);
    this.easel = new Easel(byId("board"));
    this.hand = new Hand(this.bench, this.easel, () => this.#showCursor());
    this.findings = new Inquiry("findings", () => this.#showFindings());
    this.candidates = new Inquiry("candidates", () => this.#showCursor());
    this.fixes = new Inquiry("fixes", () => this.#showFixes());
  }

  say(text = "", tone = "", offer = undefined) {
    setText("status", text);
    Object.assign(byId("message"), { hidden: !text }).dataset.tone = tone;
    Object.assign(byId("offer"), { hidden: !offer, onclick: offer?.action });
    setText("offer", offer?.label ?? "");
  }

  /** What was known goes in the same moment as the board that it was about. */
  refresh() {
    const { draft, hasWalls } = this.bench.scene;
    const level = byId("solver").value;
    const problem = JSON.stringify({ ...draft.puzzle, title: "", author: "" });
    if (problem !== this.problem && Number.isInteger(this.#look)) this.#look = "forced";
    this.problem = problem;
    this.findings.ask(`${level} ${problem}`, { draft, level });
    if (this.fixes.subject?.draft !== draft) this.fixes.drop();
    byId("link").hidden = true;
    this.say();
    showControls(this.bench, this.setting);
    if (this.hand.tool === "wall" && !hasWalls) this.chooseTool("clue");
    this.#showFindings();
    this.#showFixes();
  }

  /** After an edit was refused. */
  restoreControls() {
    showControls(this.bench, this.setting);
  }

  chooseTool(tool) {
    this.hand.tool = tool;
    for (const button of byId("tools").children) button.ariaPressed = button.value === tool;
    for (const advice of byId("advice").children) advice.hidden = advice.dataset.tool !== tool;
  }

  /** The number of a step past the last stands for the whole answer. */
  lookAt(look) {
    this.#look = look === this.findings.known.path?.length ? "forced" : look;
    this.#showFindings();
  }

  askForFixes(onlyAdds) {
    const { draft } = this.bench.scene;
    this.fixes.ask({ draft }, { draft, level: byId("level").value || null, only_adds: onlyAdds });
    this.#showFixes();
  }

  dropFixes() {
    this.fixes.drop();
    this.#showFixes();
  }

  #showFixes() {
    showFixes(this.fixes, this.bench.scene.picture);
  }

  #showFindings() {
    const { known } = this.findings;
    const isMoot =
      this.#look === "rivals"
        ? known.verdict !== "multiple"
        : Number.isInteger(this.#look) && !known.path;
    const look = isMoot ? "forced" : this.#look;
    this.easel.show(this.bench.scene, known, look);
    showReport(this.findings, this.easel, look);
    this.hand.moveTo(this.hand.cursor);
  }

  /** The cell waits for the board and for a lull, so that a verdict has a core to itself. */
  #showCursor() {
    const { draft } = this.bench.scene;
    const { cursor } = this.hand;
    const subject = `${cursor} ${draft.symmetry} ${this.problem}`;
    if (subject !== this.candidates.subject) this.candidates.drop();
    const isWaiting = this.candidates.subject === undefined;
    clearTimeout(this.#lull);
    if (isWaiting && !this.findings.isRunning) {
      this.#lull = setTimeout(() => this.candidates.ask(subject, { draft, at: cursor }), LULL);
    }
    this.easel.showCursor(cursor);
    showCandidates(this.candidates, cursor, isWaiting);
  }
}
