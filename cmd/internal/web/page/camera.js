// Where the cells of a frame lie on the canvas.

import { clamp } from "./dom.js";

/** @import {View} from "./address.js" */
/** @import {Cell, Frame} from "./frame.js" */

/** These are in pixels. */
const largestCell = 90;
const stripHeight = 30;
const labelHeight = 24;
const digitWidth = 7;
const labelGap = 14;
const edgeRoom = 8;
export const handleWidth = 18;

export class Camera {
  /**
   * It brings the view back within the frame.
   * @param {Frame} frame
   * @param {View} view
   * @param {number} width of the canvas
   * @param {number} height
   */
  constructor(frame, view, width, height) {
    this.frame = frame;
    const isFold = frame.layout === "fold";
    const largestLabel = frame.origin[frame.axes.at(-1) ?? 0] + BigInt(frame.limits.at(-1) ?? 0);
    const digits = frame.layout === "strip" ? 2 : String(largestLabel).length;
    this.left = digits * digitWidth + labelGap;
    this.top = isFold ? labelHeight : edgeRoom;
    this.width = Math.max(width - this.left - (isFold ? handleWidth + 2 : edgeRoom), 1);
    this.height = Math.max(height - labelHeight - edgeRoom, 1);
    this.bottom = this.top + this.height;

    const fillsHeight = frame.layout === "map" ? this.height / frame.rows : 0;
    const leastScale = isFold ? 1 : Math.max(this.width / frame.columns, fillsHeight);
    view.scale = clamp(view.scale, Math.min(leastScale, 1), largestCell);
    this.scale = isFold ? Math.min(view.scale, this.width / frame.width) : view.scale;
    this.rowHeight = frame.layout === "strip" ? stripHeight : this.scale;
    view.x = clamp(view.x, 0, frame.columns - this.width / this.scale);
    view.y = clamp(view.y, 0, frame.rows - this.height / this.rowHeight);
    this.x = view.x;
    this.y = view.y;
    /** Rows run down in a fold, as lines of text do, and else up. */
    this.direction = isFold ? 1 : -1;
  }

  /** @param {number} column may lie between two edges */
  xOf(column) {
    return this.left + (column - this.x) * this.scale;
  }

  /** @param {number} row */
  yOf(row) {
    return (this.direction > 0 ? this.top : this.bottom) + this.direction * (row - this.y) * this.rowHeight;
  }

  /**
   * @param {Cell} cell
   * @returns {[number, number]}
   */
  middleOf([column, row]) {
    return [this.xOf(column + 0.5), this.yOf(row + 0.5)];
  }

  /**
   * The column and the row at a pixel, with their fractions.
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    return [this.x + (x - this.left) / this.scale, this.y + (this.direction * (y - this.yOf(this.y))) / this.rowHeight];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell | null}
   */
  cellAt(x, y) {
    const [column, row] = this.pointAt(x, y).map(Math.floor);
    const isInside = x >= this.left && x < this.left + this.width && y >= this.top && y < this.bottom;
    if (this.frame.layout === "strip") {
      return isInside ? [column, 0] : null;
    }
    return isInside && column < this.frame.columns && row < this.frame.rows ? [column, row] : null;
  }

  /**
   * The first and the last cell that show.
   * @returns {[Cell, Cell]}
   */
  visible() {
    const lastColumn = Math.min(Math.ceil(this.x + this.width / this.scale), this.frame.columns) - 1;
    const lastRow = Math.min(Math.ceil(this.y + this.height / this.rowHeight), this.frame.rows) - 1;
    return [[Math.floor(this.x), Math.floor(this.y)], [lastColumn, lastRow]];
  }

  /** The left edge of the handle by which a fold is dragged. */
  handle() {
    return this.xOf(this.frame.columns);
  }
}
