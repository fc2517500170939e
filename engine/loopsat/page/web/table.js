// The page round the board: which board is on it, the tool in hand, and the message.

import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { asSentence, byId, setItems, setText, sizeText } from "./elements.js";
import { Game } from "./game.js";
import { nextHint, outlook, restOf } from "./hints.js";
import { describePosition } from "./keyboard.js";
import { showReason } from "./reason.js";
import { drawRulers } from "./rulers.js";
import { bestScore, loadTool, loadView, saveTool, saveView, savingWorks } from "./storage.js";
import { Stroke } from "./stroke.js";
import { View } from "./view.js";
import { bestLabel, choiceText, clockText, creditText, statusOf } from "./wording.js";

export class Table {
  #games = new Map();
  #refreshDue = false;
  /** Its `text` and `tone`, and perhaps its `point`, an `offer`, and a `hint` to the marks `before`. */
  #message = {};

  constructor(boards) {
    this.boards = boards;
    this.svg = byId("board");
    setItems("choice", "option", boards.map(choiceText));
    byId("chooser").hidden = boards.length === 1;
    byId("tool-shaded").hidden = boards.every((board) => board.shading.length === 0);
  }

  open(index) {
    this.game?.save();
    this.#showChoice(this.index);
    this.#load(index);
  }

  /** So that a second tab on the same board does not write its older marks over the newer. */
  catchUp(key) {
    if (key === this.game.board.key) this.#load(this.index);
    this.#showChoice(this.boards.findIndex((board) => board.key === key));
  }

  #showChoice(index) {
    if (index >= 0)
      byId("choice").options[index].textContent = choiceText(this.boards[index], index);
  }

  #load(index) {
    const board = new Board(this.boards[index]);
    this.index = index;
    this.game?.setShown(false);
    this.game = new Game(board, () => this.#refreshSoon(), this.#games.get(board.key));
    this.#games.set(board.key, this.game);
    this.view = new View(this.svg, board);
    this.camera = new Camera(this.svg, board, () => this.#showCamera(), loadView(board));
    this.cursor = [0, 0];
    this.view.showCursor(this.cursor);

    document.title = board.title || `${board.genre} ${sizeText(board)}`;
    setText("genre", board.genre);
    setText("credit", creditText(board));
    setItems("rules", "li", board.ruleSheet);
    setItems("notices", "p", board.notices.map(asSentence));
    byId("choice").selectedIndex = index;
    byId("previous").disabled = index === 0;
    byId("next").disabled = index === this.boards.length - 1;
    const shades = board.cells.length > 0;
    for (const part of document.querySelectorAll(".for-shading")) part.hidden = !shades;
    byId("tool-shaded").disabled = !shades;
    const tool = this.tool ?? loadTool();
    const isUsable = byId(`tool-${tool}`)?.disabled === false;
    this.chooseTool(isUsable ? tool : "line");
    this.#message = {};
    this.resize();
    this.#refresh();
    if (tool === "shaded" && !isUsable) {
      this.#say({
        text: "Nothing is shaded in this puzzle, so the tool is now Line.",
        tone: "hint",
      });
    }
  }

  resize() {
    this.camera.apply();
    this.watchClock();
  }

  zoomBy(factor) {
    this.camera.scaleBy(factor);
    this.keepView();
  }

  keepView() {
    saveView(this.game.board, this.camera);
  }

  /** None, if the press is to move the board. */
  strokeAt(point, isSecondary) {
    const mark = isSecondary ? "cross" : this.tool;
    if (mark === "move" || this.game.solved) return undefined;
    return new Stroke(this.game, mark, point, this.camera);
  }

  /** On a small screen the rules cover the board. */
  showRules(shown) {
    byId("rules-toggle").setAttribute("aria-pressed", shown);
    byId("help").classList.toggle("open", shown);
    this.watchClock();
  }

  get isCovered() {
    return byId("help").classList.contains("open") && byId("rules-toggle").offsetWidth > 0;
  }

  watchClock() {
    this.game.setShown(!document.hidden && !this.isCovered);
  }

  chooseTool(tool) {
    if (tool !== loadTool()) saveTool(tool);
    this.tool = tool;
    this.svg.dataset.tool = tool;
    for (const button of byId("tools").children) {
      button.setAttribute("aria-pressed", button.value === tool);
    }
  }

  moveCursor(position) {
    this.cursor = position;
    this.view.showCursor(position);
    this.#reveal([this.game.board.point(position)]);
    setText("position", describePosition(this.game, position));
  }

  askForHint() {
    const { game } = this;
    if (game.solved) return;
    const hint = nextHint(game);
    const follow = () => {
      for (const [name, mark] of hint.changes) game.put(name, mark);
      game.commit();
    };
    const label = hint.changes[0]?.[1] ? "Mark it" : "Rub it out";
    const noting = hint.notes?.length > 0 && { label: "Note it", action: () => this.dismiss() };
    const offer = hint.changes.length > 0 ? { label, action: follow } : noting;
    const before = new Map(game.marks);
    this.#reveal(hint.points);
    this.view.showNotes(outlook(game).notes, game);
    this.#say({ text: hint.text, tone: "hint", point: hint.points[0], hint, offer, before });
    if (offer) game.takeHint(hint.name);
    byId("restart").disabled = !game.isBegun;
  }

  askToRestart() {
    const offer = { label: "Clear", action: () => this.game.restart(), canCancel: true };
    if (this.game.solved) offer.action();
    else this.#say({ text: "Clear the board and the clock?", tone: "hint", offer });
  }

  acceptOffer() {
    const hadFocus = document.activeElement === byId("offer");
    this.#offer?.action();
    if (hadFocus) this.svg.focus(); // the button is about to go
  }

  dismiss() {
    if (document.activeElement === byId("cancel")) this.svg.focus();
    this.#message = {};
    this.#refresh();
  }

  showTime() {
    setText("time", clockText(this.game.milliseconds));
    byId("unsaved").hidden = savingWorks();
  }

  /** A fault is not brought into view unasked, since the next tap would then land elsewhere. */
  get #offer() {
    const { offer, point } = this.#message;
    const isOutOfSight = point && !this.camera.shows(point);
    return offer || (isOutOfSight && { label: "Show", action: () => this.#reveal([point]) });
  }

  #reveal(points) {
    const { zoom, centre } = this.camera;
    this.camera.reveal(points);
    if (zoom !== this.camera.zoom || centre !== this.camera.centre) this.keepView();
  }

  #say(message) {
    const { text, tone = "", hint, point } = message;
    if (text !== this.#message.text) byId("words").scrollTop = 0;
    this.#message = message;
    setText("status", text);
    byId("message").dataset.tone = tone;
    showReason(hint, this.game.board);
    this.view.showHint(hint, this.game.marks);
    this.view.showPlace(hint?.changes.length || hint?.step ? undefined : point);
    this.#showCamera();
  }

  /** A sign that the message goes on below what shows. */
  showMore() {
    const { scrollHeight, scrollTop, clientHeight } = byId("words");
    byId("more").hidden = scrollHeight - scrollTop - clientHeight < 4;
  }

  #showCamera() {
    const offer = this.#offer;
    drawRulers(byId("rulers"), this.camera, this.#message.point);
    byId("zoom-out").disabled = this.camera.zoom < 1.001;
    byId("zoom-in").disabled = !this.camera.canZoomIn;
    byId("offer").hidden = !offer;
    byId("cancel").hidden = !offer?.canCancel;
    setText("offer", offer?.label ?? "");
    this.showMore();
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
    const best = bestScore(game.board.kind);
    this.view.show(game);
    this.view.showNotes(outlook(game).notes, game);
    const { hint, before } = this.#message;
    const rest = hint && !game.solved && restOf(hint, before, game);
    if (rest) this.#say({ ...this.#message, hint: rest });
    else this.#say(statusOf(game, this.camera.cell / this.camera.zoom));
    this.showTime();
    setText("best-label", bestLabel(game.board, best));
    setText("best", best ? clockText(best.milliseconds) : "–");
    this.#showChoice(index);
    byId("next").classList.toggle("foremost", game.solved);
    byId("undo").disabled = !game.canUndo;
    byId("redo").disabled = !game.canRedo;
    byId("restart").disabled = !game.isBegun;
    byId("hint").disabled = game.solved;
  }
}
