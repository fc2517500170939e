// The size of the board on the screen: whole if it can be played so, and else larger and scrolling.

import { MARGIN } from "./view.js";

// Pixels for one cell.
const LARGEST = 96;
const COMFORTABLE = 40;
const smallestPlayable = () => (matchMedia("(pointer: coarse)").matches ? 30 : 22);

export class Zoom {
  #chosen;

  constructor(svg, board) {
    this.svg = svg;
    this.extent = [board.width + 2 * MARGIN, board.height + 2 * MARGIN];
  }

  /** The size of a cell at which the whole board shows. */
  get #fitting() {
    const frame = this.svg.parentElement;
    const height = Number.parseFloat(getComputedStyle(frame).maxHeight);
    const width = frame.getBoundingClientRect().width;
    return Math.min((width - 2) / this.extent[0], (height - 2) / this.extent[1], LARGEST);
  }

  get #cell() {
    return Math.max(this.#chosen ?? smallestPlayable(), this.#fitting);
  }

  get isUseful() {
    return this.#fitting < COMFORTABLE;
  }

  get overflows() {
    return this.#cell > this.#fitting;
  }

  /** What is in the middle of the frame stays there. */
  scaleBy(factor) {
    const frame = this.svg.parentElement;
    const before = this.#cell;
    const [x, y] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const [left, top] = [frame.scrollLeft + x, frame.scrollTop + y];
    this.#chosen = Math.min(before * factor, LARGEST);
    this.apply();
    const growth = this.#cell / before;
    frame.scrollTo(left * growth - x, top * growth - y);
  }

  apply() {
    const [width, height] = this.extent.map((side) => Math.floor(side * this.#cell));
    this.svg.setAttribute("width", width);
    this.svg.setAttribute("height", height);
  }
}
