// The values of a frame, from its origin on.

/** @import {Frame} from "./frame.js" */
/** @import {TableHeader} from "./types.js" */
/** @import {Task} from "./work.js" */

/** The entry of a position that is not in the game. Those below it are places in the list of others. */
export const outside = -1;

/** A value is worth a dot from afar if at most this share of the positions has it. */
const sparseShare = 0.03;

export class Table {
  /** @type {Map<number, number[][]>} */
  #places = new Map();

  /**
   * @param {Frame} frame
   * @param {number[]} sizes along each axis
   * @param {boolean} isLosingOnly says that all wins have the entry 1
   * @param {TableHeader} header
   * @param {Int32Array} entries with the later coordinate running fastest
   */
  constructor(frame, sizes, isLosingOnly, header, entries) {
    this.sizes = sizes;
    this.isLosingOnly = isLosingOnly;
    this.header = header;
    this.entries = entries;
    const [first, second = 1] = sizes;
    this.strides = frame.axes[0] < frame.axes[1] ? [second, 1] : [1, first];
  }

  /**
   * @param {Task} task
   * @param {Frame} frame
   * @param {number[]} sizes
   * @param {"first look" | "values" | "outcomes"} content
   */
  static async fetch(task, frame, sizes, content) {
    const losing = content === "outcomes";
    const ranges = frame.ranges([0, 0], sizes.map((size) => size - 1));
    const question = { game: frame.description.game, ranges, losing, isFirstLook: content === "first look" };
    const { result, payload } = await task.ask(`Computing ${sizes.join(" × ")} positions`, "table", question);
    const entries = new Int32Array(await payload.arrayBuffer());
    task.check();
    return new Table(frame, sizes, losing, result, entries);
  }

  /**
   * It is outside for a position that has not been computed too.
   * @param {number} first
   * @param {number} second
   */
  entry(first, second = 0) {
    if (first >= this.sizes[0] || second >= (this.sizes[1] ?? 1)) {
      return outside;
    }
    return this.entries[first * this.strides[0] + second * this.strides[1]];
  }

  /** @param {number} entry below outside */
  other(entry) {
    return this.header.others[outside - 1 - entry];
  }

  /** @param {number} entry */
  symbol(entry) {
    if (entry <= outside) {
      return entry === outside ? "" : this.other(entry).symbol;
    }
    return this.isLosingOnly ? ["P", ""][entry] : String(entry);
  }

  /**
   * The offsets of the positions of a value, or none if they are too many to stand out.
   * @param {number} value
   */
  sparsePlaces(value) {
    let places = this.#places.get(value);
    if (places) {
      return places;
    }
    places = [];
    const most = Math.max(sparseShare * this.entries.length, this.sizes[0] + (this.sizes[1] ?? -Infinity));
    const [first, second = 1] = this.sizes;
    for (let i = this.entries.indexOf(value); i >= 0 && places.length <= most; i = this.entries.indexOf(value, i + 1)) {
      places.push([Math.floor(i / this.strides[0]) % first, Math.floor(i / this.strides[1]) % second]);
    }
    places = places.length > most ? [] : places;
    this.#places.set(value, places);
    return places;
  }
}
