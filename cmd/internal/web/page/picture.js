// The picture of the table. It computes more of that as the view moves out.

import { usualView } from "./address.js";
import { Camera } from "./camera.js";
import { drawCells } from "./cells.js";
import { clamp, tell, typed } from "./dom.js";
import { Frame } from "./frame.js";
import { followKeys, followPointer } from "./gestures.js";
import { showLegend } from "./legend.js";
import { drawAxes, drawHandle, drawLines, drawMoves, outline } from "./overlay.js";
import { readPalette, shapes } from "./palette.js";
import { outside, Table } from "./table.js";

/** @import {Address} from "./address.js" */
/** @import {Cell} from "./frame.js" */
/** @import {Description, Line, Part, Position} from "./types.js" */
/** @import {Task, Work} from "./work.js" */

/** The first table is small, so that even a slow rule shows something at once. Each next one is so many times as long. */
const firstSize = 32;
const growth = 4;
const widestFold = 2000;

export class Picture {
  #canvas = typed("picture", HTMLCanvasElement);
  #isDue = false;
  /** Set once a larger table has been refused, so that it is not asked for again. */
  #isAtLimit = false;
  /** @type {Frame | null} */
  frame = null;
  /** @type {Table | null} */
  table = null;
  /** @type {Camera | null} */
  camera = null;
  /** @type {Line[]} */
  lines = [];
  /** @type {Cell | null} */
  pointed = null;
  /** The positions whose moves are drawn: those being played, or else the one being looked at. */
  played = { parts: /** @type {Part[]} */ ([]), showsBest: false };
  /** @type {Part | null} */
  inspected = null;

  /** @type {(position: Position | null) => void} */
  onPoint = () => {};
  /** @type {(position: Position, isByKey: boolean) => void} */
  onChoose = () => {};
  onFold = () => {};

  /**
   * @param {Address} address
   * @param {Work} work
   */
  constructor(address, work) {
    this.address = address;
    this.work = work;
    followPointer(this.#canvas, this);
    followKeys(this.#canvas, this);
    new ResizeObserver(() => this.redraw()).observe(this.#canvas);
  }

  /**
   * Shows a game. If its first table is refused, the picture stays as it was.
   * @param {Task} task
   * @param {Description} description
   */
  async open(task, description) {
    const of = description.coordinates.map((coordinate) => coordinate.name).join();
    const up = description.coordinates[1]?.isHeap ? 1 : -1;
    const view = this.address.view.of === of ? this.address.view : { ...usualView(), of, up };
    const frame = new Frame(description, view);
    const sizes = frame.limits.map((limit) => Math.min(limit, firstSize));
    this.table = await Table.fetch(task, frame, sizes, "first look");
    this.work.cancel("table");
    this.address.view = view;
    this.frame = frame.laidOutAs(view); // which may have changed in the meantime
    this.pointed = null;
    this.#isAtLimit = false;
    tell("picture-problem", "");
    this.#draw();
  }

  /** Follows a change of the view that keeps the same table. */
  reframe() {
    this.frame &&= this.frame.laidOutAs(this.address.view);
    this.point(null);
    this.redraw();
  }

  redraw() {
    if (!this.#isDue) {
      this.#isDue = true;
      requestAnimationFrame(() => this.#draw());
    }
  }

  /** The values that are to stand out. */
  marks() {
    const values = this.address.view.marks.match(/\d+/g)?.map(Number) ?? [];
    return [...new Set(values)].filter((value) => value > 0).slice(0, shapes.length);
  }

  #aim() {
    const { clientWidth, clientHeight } = this.#canvas;
    this.camera = this.frame && new Camera(this.frame, this.address.view, clientWidth, clientHeight);
    return this.camera;
  }

  #draw() {
    this.#isDue = false;
    const camera = this.#aim();
    const context = this.#canvas.getContext("2d");
    if (!camera || !context || !this.table) {
      return;
    }
    const { isLosingOnly, hasLines } = this.address.view;
    const marks = this.table.isLosingOnly ? [] : this.marks();
    const scene = { context, camera, table: this.table, palette: readPalette(), marks, isLosingOnly };
    this.#canvas.width = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    this.#canvas.height = Math.round(this.#canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    drawAxes(scene);
    if (camera.frame.layout === "fold") {
      drawHandle(scene);
    }
    context.beginPath();
    context.rect(camera.left, camera.top, camera.width, camera.height);
    context.clip();
    showLegend(scene, drawCells(scene));
    if (hasLines && this.suitsLines()) {
      drawLines(scene, this.lines);
    }
    const isPlaying = this.played.parts.length > 0;
    for (const part of isPlaying || !this.inspected ? this.played.parts : [this.inspected]) {
      drawMoves(scene, part, !isPlaying || this.played.showsBest);
    }
    for (const cell of [this.pinned(), this.pointed].filter((cell) => cell !== null)) {
      outline(scene, cell, 1.5);
    }
    this.address.save();
    this.#grow(camera, this.table);
  }

  /** Lines are those of two heaps. */
  suitsLines() {
    return this.frame?.layout === "map" && this.frame.axes.every((c) => c < 2);
  }

  /**
   * Asks for the next larger table, if the view needs one, or for a better one than a first look gave.
   * @param {Camera} camera
   * @param {Table} table
   */
  #grow(camera, table) {
    const frame = camera.frame;
    const needed = frame.offsets(camera.visible()[1]).map((offset, axis) => Math.min(offset + 1, frame.limits[axis]));
    const isLosingOnly = this.address.view.isLosingOnly && this.marks().length === 0;
    const isLargeEnough = table.sizes.every((size, axis) => size >= needed[axis]);
    const isEnough = isLargeEnough && !table.header.isRough && (isLosingOnly || !table.isLosingOnly);
    if (isEnough || this.#isAtLimit || this.work.has("table") || this.work.has("game")) {
      return;
    }
    const sizes = needed.map((size, axis) => {
      const rounded = Math.max(2 ** Math.ceil(Math.log2(size)), firstSize);
      const isFromLosing = table.isLosingOnly && !isLosingOnly; // values may be far slower
      const wanted = isFromLosing ? firstSize : clamp(rounded, table.sizes[axis], growth * table.sizes[axis]);
      return Math.min(wanted, frame.limits[axis]);
    });
    const fetched = this.work.run("table", async (task) => {
      this.table = await Table.fetch(task, frame, sizes, isLosingOnly ? "outcomes" : "values");
      this.redraw();
    }, (refusal) => {
      this.#isAtLimit = true;
      tell("picture-problem", `The picture ends here: ${refusal.message}`);
    });
    fetched.then(() => this.redraw());
  }

  /** The arguments of --range for what shows and has been computed. */
  visibleRanges() {
    const { camera, table } = this;
    if (!camera || !table) {
      return [];
    }
    const [first, last] = camera.visible().map((cell) => camera.frame.offsets(cell));
    const ends = last.map((offset, axis) => Math.min(offset, table.sizes[axis] - 1));
    return camera.frame.ranges(first.map((offset, axis) => (offset < ends[axis] ? offset : 0)), ends);
  }

  /**
   * @param {number} dx in pixels
   * @param {number} dy
   */
  pan(dx, dy) {
    const camera = this.#aim();
    if (camera) {
      this.address.view.x -= dx / camera.scale;
      this.address.view.y -= (camera.direction * dy) / camera.rowHeight;
      this.redraw();
    }
  }

  /**
   * @param {number} factor
   * @param {number[]} [pixel] stays where it is. Without one that is the chosen cell, or else the corner.
   */
  zoom(factor, pixel) {
    const before = this.#aim();
    if (!before) {
      return;
    }
    const pinned = this.pinned();
    const middle = pinned && before.middleOf(pinned);
    const [x, y] = pixel ?? (middle && before.cellAt(...middle) ? middle : [before.left, before.yOf(before.y)]);
    const view = this.address.view;
    view.scale = before.scale * factor;
    const after = this.#aim() ?? before;
    view.x += before.pointAt(x, y)[0] - after.pointAt(x, y)[0];
    view.y += before.pointAt(x, y)[1] - after.pointAt(x, y)[1];
    this.redraw();
  }

  home() {
    const { x, y, scale } = usualView();
    Object.assign(this.address.view, { x, y, scale });
    this.redraw();
  }

  /**
   * Keeps the heap at the top where it is.
   * @param {number} width
   */
  fold(width) {
    const view = this.address.view;
    const clamped = clamp(Math.round(width) || 1, 1, widestFold);
    view.y *= view.width / clamped;
    view.width = clamped;
    this.reframe();
    this.onFold();
  }

  /** @param {Cell | null} cell */
  point(cell) {
    if (String(cell) !== String(this.pointed)) {
      this.pointed = cell;
      this.onPoint(cell && this.frame && this.frame.positionAt(cell));
      this.redraw();
    }
  }

  pinned() {
    return this.frame?.cellOf(this.address.view.pin) ?? null;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isByKey
   */
  choose(cell, isByKey) {
    if (this.frame) {
      this.onChoose(this.frame.positionAt(cell), isByKey);
    }
  }

  /**
   * Moves the chosen position.
   * @param {number} right
   * @param {number} down
   */
  step(right, down) {
    const camera = this.#aim();
    if (!camera) {
      return;
    }
    const [column, row] = this.pinned() ?? camera.visible()[0];
    /** @type {Cell} */
    const cell = [
      clamp(column + right, 0, camera.frame.columns - 1),
      clamp(row + camera.direction * down, 0, camera.frame.rows - 1),
    ];
    this.address.view.pin = camera.frame.positionAt(cell);
    this.reveal(this.address.view.pin);
    this.pointed = null;
    this.onPoint(null);
  }

  /**
   * Pans as little as brings a position into view, if the frame reaches it.
   * @param {Position} position
   */
  reveal(position) {
    const camera = this.#aim();
    const cell = camera?.frame.cellOf(position);
    if (camera && cell && cell[0] < camera.frame.columns && cell[1] < camera.frame.rows) {
      const view = this.address.view;
      view.x = clamp(view.x, cell[0] + 1 - camera.width / camera.scale, cell[0]);
      view.y = clamp(view.y, cell[1] + 1 - camera.height / camera.rowHeight, cell[1]);
    }
    this.redraw();
  }

  /**
   * Reports whether the table has a position, as one that is not in the game.
   * @param {Position} position
   */
  isOutside(position) {
    const cell = this.frame?.cellOf(position);
    const offsets = cell && this.frame?.offsets(cell);
    const table = this.table;
    return Boolean(table && offsets?.every((offset, axis) => offset < table.sizes[axis]) &&
      table.entry(offsets[0], offsets[1]) === outside);
  }
}
