// Which position lies in which cell of the picture.

/** @import {View} from "./address.js" */
/** @import {Description, Position} from "./types.js" */

/** A map reaches so far along each side, and one heap so far in all. */
const mostSide = 4096;
const mostHeaps = 1 << 20;
const largestNumber = 2n ** 63n - 2n;

/** @typedef {[column: number, row: number]} Cell */

/**
 * Reads a number from 0 up, as 1000, 1_000 or 1e3, or gives null.
 * @param {string} text
 */
export function readNumber(text) {
  const match = /^(\d{1,19})(?:e(\d\d?))?$/.exec(String(text).replaceAll(/[\s_]/g, ""));
  const number = match && BigInt(match[1]) * 10n ** BigInt(match[2] ?? 0);
  return number !== null && number <= largestNumber ? number : null;
}

/** A Frame is a line or a plane of positions, with the other coordinates fixed. */
export class Frame {
  /**
   * @param {Description} description
   * @param {View} view
   */
  constructor(description, view) {
    const coordinates = description.coordinates;
    this.description = description;
    this.axes = [...new Set([view.across, view.up])].filter((c) => c in coordinates);
    if (this.axes.length === 0) {
      this.axes = [0];
    }
    this.origin = coordinates.map((coordinate, c) => readNumber(view.at[c] ?? "") ?? BigInt(coordinate.start));
    /** @type {"map" | "fold" | "strip"} */
    this.layout = this.axes.length === 2 ? "map" : view.layout === "strip" ? "strip" : "fold";
    this.width = Math.max(Math.floor(view.width), 1);
    /** How far each axis may go. */
    this.limits = this.axes.map((c) =>
      Math.min(this.layout === "map" ? mostSide : mostHeaps, Number(largestNumber - this.origin[c]) + 1),
    );
    this.columns = this.layout === "fold" ? this.width : this.limits[0];
    this.rows = this.layout === "fold" ? Math.ceil(this.limits[0] / this.width) : (this.limits[1] ?? 1);
  }

  /**
   * The same positions, in the layout and at the width of a view.
   * @param {View} view
   */
  laidOutAs(view) {
    const [across, up = -1] = this.axes;
    return new Frame(this.description, { ...view, across, up, at: this.origin.map(String) });
  }

  /**
   * How far a cell lies along each axis.
   * @param {Cell} cell
   */
  offsets([column, row]) {
    return this.layout === "map" ? [column, row] : [row * this.width + column];
  }

  /**
   * @param {number[]} offsets
   * @returns {Cell}
   */
  cellAt([first, second = 0]) {
    return this.layout === "fold" ? [first % this.width, Math.floor(first / this.width)] : [first, second];
  }

  /**
   * @param {Cell} cell
   * @returns {Position}
   */
  positionAt(cell) {
    const offsets = this.offsets(cell);
    return this.origin.map((start, c) => String(start + BigInt(offsets[this.axes.indexOf(c)] ?? 0)));
  }

  /**
   * It is null for a position that is not in the frame. States are not compared, as every move may change them.
   * @param {Position} position
   */
  cellOf(position) {
    const coordinates = this.description.coordinates;
    if (position.length !== coordinates.length) {
      return null;
    }
    const offsets = position.map((text, c) => Number((readNumber(text) ?? -1n) - this.origin[c]));
    const isOff = offsets.some((offset, c) => (this.axes.includes(c) ? offset < 0 : coordinates[c].isHeap && offset !== 0));
    return isOff ? null : this.cellAt(this.axes.map((c) => offsets[c]));
  }

  /**
   * The arguments of --range for some offsets along each axis. A state at its usual value needs none.
   * @param {number[]} first
   * @param {number[]} last
   */
  ranges(first, last) {
    const along = this.axes.map((c, axis) => {
      const name = this.description.coordinates[c].name;
      return `${name}=${this.origin[c] + BigInt(first[axis])}..${this.origin[c] + BigInt(last[axis])}`;
    });
    return [...along, ...this.#fixed(true), ...this.stateRanges()];
  }

  /** The arguments of --range for the states that are not at their usual values. */
  stateRanges() {
    return this.#fixed(false);
  }

  /** @param {boolean} isHeap */
  #fixed(isHeap) {
    return this.description.coordinates.flatMap((coordinate, c) => {
      const isUsual = !isHeap && String(this.origin[c]) === coordinate.start;
      const isWanted = coordinate.isHeap === isHeap && !isUsual && !this.axes.includes(c);
      return isWanted ? [`${coordinate.name}=${this.origin[c]}`] : [];
    });
  }

  /**
   * A position as solve takes it.
   * @param {Position} position
   */
  words(position) {
    const words = position.map((value, c) => {
      const coordinate = this.description.coordinates[c];
      if (!coordinate || coordinate.isHeap) {
        return value;
      }
      return value === coordinate.start ? "" : `${coordinate.name}=${value}`;
    });
    return words.join(" ").trim();
  }
}
