// The page round the board: which board is on it, the tool in hand, and the status line.

import { Board } from "./board.js";
import { Game } from "./game.js";
import { nextHint } from "./hints.js";
import { describePosition } from "./keyboard.js";
import { bestTime, savingWorks } from "./storage.js";
import { View } from "./view.js";
import { asSentence, choiceText, clockText, creditText, sizeText, statusOf } from "./wording.js";
import { Zoom } from "./zoom.js";

export const byId = (id) => document.getElementById(id);

/** Writing the same text again would make a screen reader say it again. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function setItems(id, tag, texts) {
  const item = (textContent) => Object.assign(document.createElement(tag), { textContent });
  byId(id).replaceChildren(...texts.map(item));
}

export class Table {
  tool = "line";
  #offer;
  #hint;
  #refreshDue = false;

  constructor(boards) {
    this.boards = boards;
    this.svg = byId("board");
    setItems("choice", "option", boards.map(choiceText));
    byId("chooser").hidden = boards.length === 1;
  }

  open(index) {
    this.game?.save();
    this.#load(index);
  }

  /** So that a second tab on the same board does not write its older marks over the newer. */
  catchUp(key) {
    if (key === this.game.board.key) this.#load(this.index);
  }

  #load(index) {
    const board = new Board(this.boards[index]);
    this.index = index;
    this.game = new Game(board, () => this.#refreshSoon());
    this.view = new View(this.svg, board);
    this.zoom = new Zoom(this.svg, board);
    this.cursor = [0, 0];
    this.view.showCursor(this.cursor);
    this.game.runClock(!document.hidden);

    document.title = board.title || `${board.genre} ${sizeText(board)}`;
    setText("genre", board.genre);
    setText("credit", creditText(board));
    setText("best-label", `Best ${sizeText(board)}`);
    setItems("rules", "li", board.ruleSheet);
    setItems("notices", "p", board.notices.map(asSentence));
    byId("choice").selectedIndex = index;
    byId("previous").disabled = index === 0;
    byId("next").disabled = index === this.boards.length - 1;
    for (const part of document.querySelectorAll(".for-shading")) {
      part.hidden = board.cells.length === 0;
    }
    this.resize();
    this.chooseTool("line");
    this.#refresh();
  }

  resize(factor) {
    if (factor) this.zoom.scaleBy(factor);
    else this.zoom.apply();
    byId("zoom").hidden = !this.zoom.isUseful;
    byId("zoom-out").disabled = !this.zoom.overflows;
    byId("tool-move").hidden = !this.zoom.overflows;
    if (this.tool === "move" && !this.zoom.overflows) this.chooseTool("line");
  }

  chooseTool(tool) {
    if (byId(`tool-${tool}`).hidden) return;
    this.tool = tool;
    this.svg.dataset.tool = tool;
    for (const button of byId("tools").children) {
      button.setAttribute("aria-pressed", button.value === tool);
    }
  }

  moveCursor(position) {
    this.cursor = position;
    this.svg.classList.add("keyed");
    this.view.showCursor(position);
    setText("position", describePosition(this.game, position));
  }

  askForHint() {
    const { game } = this;
    if (game.solved || this.#hint) return;
    const hint = nextHint(game.board, game.marks, game.verdict);
    const follow = () => {
      for (const [name, mark] of hint.changes) game.put(name, mark);
      game.commit();
    };
    const label = hint.changes[0]?.[1] ? "Mark it" : "Rub it out";
    this.#say(hint.text, "hint", hint.changes.length > 0 && [label, follow]);
    this.view.showHint(hint, game.marks);
    setItems("links", "li", hint.step?.links ?? []);
    byId("message").scrollIntoView({ block: "nearest" });
    this.#hint = hint;
    game.hints += Number(hint.changes.length > 0);
    game.save();
  }

  askToRestart() {
    const restart = () => this.game.restart();
    if (this.game.solved || this.game.marks.size === 0) restart();
    else this.#say("Clear the board and the clock?", "hint", ["Clear", restart]);
  }

  acceptOffer() {
    const hadFocus = document.activeElement === byId("offer");
    this.#offer?.();
    if (hadFocus) this.svg.focus({ preventScroll: true }); // the button is about to go
  }

  showTime() {
    setText("time", clockText(this.game.milliseconds));
    byId("unsaved").hidden = savingWorks();
  }

  #say(text, tone, offer) {
    setText("status", text);
    byId("message").dataset.tone = tone;
    byId("offer").hidden = !offer;
    setText("offer", offer ? offer[0] : "");
    this.#offer = offer ? offer[1] : undefined;
    this.#hint = undefined;
    this.view.showHint();
    setItems("links", "li", []);
  }

  /** One event may change many marks, and they are judged once. */
  #refreshSoon() {
    if (this.#refreshDue) return;
    this.#refreshDue = true;
    queueMicrotask(() => {
      this.#refreshDue = false;
      this.#refresh();
    });
  }

  #refresh() {
    const { game, index } = this;
    const best = bestTime(game.board.kind);
    const onward = game.solved && index + 1 < this.boards.length;
    this.view.show(game);
    this.#say(...statusOf(game), onward && ["Next board", () => byId("next").click()]);
    this.showTime();
    setText("best", best === null ? "–" : clockText(best));
    byId("choice").options[index].textContent = choiceText(game.board, index);
    byId("undo").disabled = !game.canUndo;
    byId("redo").disabled = !game.canRedo;
    byId("hint").disabled = game.solved;
  }
}
