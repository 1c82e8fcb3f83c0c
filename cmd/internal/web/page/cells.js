// Drawing the cells: an image of their colours, and over it as much detail as their size allows.

import { inkOn, onBright, pixel, shapes, trace } from "./palette.js";
import { outside } from "./table.js";

/** @import {Camera} from "./camera.js" */
/** @import {Palette, Shape} from "./palette.js" */
/** @import {Table} from "./table.js" */

/** From so many pixels a cell has a shape if it loses or is marked, then a border, and then its number. */
const shapedFrom = 7;
const borderedFrom = 12;
const numberedFrom = 17;
const dotRadius = 2.3;
const shades = 64;

/**
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 * @property {Table} table
 * @property {Palette} palette
 * @property {number[]} marks the values that stand out
 * @property {boolean} isLosingOnly
 */

/** A Sample has the entries that show, with at most about one for each pixel. */
class Sample {
  /** @param {Scene} scene */
  constructor({ camera, table }) {
    const [first, last] = camera.visible();
    const frame = camera.frame;
    this.stride = Math.max(Math.floor(1 / camera.scale), 1);
    // The same cells are taken wherever the view starts, so that panning does not shimmer.
    this.first = first.map((start) => start - (start % this.stride));
    this.columns = Math.floor((last[0] - this.first[0]) / this.stride) + 1;
    this.rows = Math.floor((last[1] - this.first[1]) / this.stride) + 1;
    this.entries = new Int32Array(this.columns * this.rows);
    /** The entries that show and are no small numbers. */
    this.others = new Set(/** @type {number[]} */ ([]));
    this.least = Infinity;
    this.most = 0;
    for (let i = 0, row = this.first[1]; row <= last[1]; row += this.stride) {
      for (let column = this.first[0]; column <= last[0]; column += this.stride) {
        const entry = frame.layout === "map" ? table.entry(column, row) : table.entry(row * frame.width + column);
        this.entries[i++] = entry;
        if (entry > 0) {
          this.least = Math.min(this.least, entry);
          this.most = Math.max(this.most, entry);
        } else if (entry < outside) {
          this.others.add(entry);
        }
      }
    }
  }

  /**
   * @param {number} i
   * @returns {[number, number]}
   */
  cell(i) {
    return [this.first[0] + (i % this.columns) * this.stride, this.first[1] + Math.floor(i / this.columns) * this.stride];
  }
}

/**
 * Draws them, and gives the sample for the legend.
 * @param {Scene} scene
 */
export function drawCells(scene) {
  const { camera } = scene;
  const sample = new Sample(scene);
  const colourOf = colouring(scene, sample);
  drawImage(scene, sample, colourOf);
  if (camera.frame.layout === "strip") {
    drawBars(scene, sample);
  }
  if (camera.scale >= borderedFrom) {
    drawBorders(scene, sample);
  }
  if (camera.scale >= shapedFrom) {
    drawShapes(scene, sample);
  } else {
    drawDots(scene);
  }
  if (camera.scale >= numberedFrom) {
    drawNumbers(scene, sample, colourOf);
  }
  return sample;
}

/**
 * @param {Scene} scene
 * @param {Sample} sample
 * @returns {(entry: number) => number}
 */
function colouring({ palette, table, marks, isLosingOnly }, { least, most }) {
  const ramp = Uint32Array.from({ length: shades + 1 }, (_, i) =>
    isLosingOnly ? pixel(palette.low) : pixel(palette.low, palette.high, i / shades),
  );
  const losing = pixel(palette.losing);
  const marked = palette.marks.map((colour) => pixel(colour));
  const outcomes = new Map(Object.entries(palette.outcomes).map(([outcome, colour]) => [outcome, pixel(colour)]));
  const perValue = shades / Math.max(most - least, 1);
  const clear = 0;
  return (entry) => {
    if (entry > 0) {
      const mark = marks.length > 0 ? marks.indexOf(entry) : -1;
      return mark >= 0 ? marked[mark] : ramp[Math.round((entry - least) * perValue)];
    }
    if (entry < outside) {
      return outcomes.get(table.other(entry).outcome) ?? clear;
    }
    return entry === 0 ? losing : clear;
  };
}

/**
 * @param {Scene} scene
 * @param {Sample} sample
 * @param {(entry: number) => number} colourOf
 */
function drawImage({ context, camera }, { columns, rows, entries, first, stride }, colourOf) {
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < entries.length; i++) {
    pixels[i] = colourOf(entries[i]);
  }
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  context.save();
  context.translate(camera.xOf(first[0]), camera.yOf(first[1]));
  context.scale(camera.scale * stride, camera.direction * camera.rowHeight * (rows > 1 ? stride : 1));
  context.imageSmoothingEnabled = camera.scale * stride < 2 && rows > 1;
  context.drawImage(canvas, 0, 0);
  context.restore();
}

/**
 * Above a strip, each value is the height of a bar.
 * @param {Scene} scene
 * @param {Sample} sample
 */
function drawBars({ context, camera, palette, table }, sample) {
  const gap = 6;
  const base = camera.yOf(1) - gap;
  const unit = Math.min((base - camera.top) / Math.max(sample.most, 1), camera.rowHeight * 2);
  const width = camera.scale * sample.stride;
  const margin = width >= shapedFrom ? width / 8 : 0;
  context.beginPath();
  sample.entries.forEach((entry, i) => {
    if (entry > 0 && !table.isLosingOnly) {
      context.rect(camera.xOf(sample.cell(i)[0]) + margin, base, width - 2 * margin, -entry * unit);
    }
  });
  context.fillStyle = palette.high;
  context.fill();
}

/**
 * @param {Scene} scene
 * @param {Sample} sample
 */
function drawBorders({ context, camera, palette }, { first, columns, rows }) {
  context.beginPath();
  for (let column = first[0]; column <= first[0] + columns; column++) {
    context.moveTo(camera.xOf(column), camera.yOf(first[1]));
    context.lineTo(camera.xOf(column), camera.yOf(first[1] + rows));
  }
  for (let row = first[1]; row <= first[1] + rows; row++) {
    context.moveTo(camera.xOf(first[0]), camera.yOf(row));
    context.lineTo(camera.xOf(first[0] + columns), camera.yOf(row));
  }
  context.strokeStyle = palette.panel;
  context.lineWidth = 1;
  context.stroke();
}

/**
 * The values that stand out, with the look of each.
 * @param {Pick<Scene, "marks" | "palette">} scene
 * @returns {{value: number, shape: Shape, colour: string}[]}
 */
export function standouts({ marks, palette }) {
  const marked = marks.map((value, i) => ({ value, shape: shapes[i], colour: palette.marks[i] }));
  return [...marked, { value: 0, shape: "ring", colour: palette.losing }];
}

/**
 * @param {Scene} scene
 * @param {Sample} sample
 */
function drawShapes(scene, sample) {
  const { context, camera } = scene;
  const radius = 0.41 * Math.min(camera.scale, camera.rowHeight);
  context.strokeStyle = onBright;
  context.lineWidth = camera.scale >= numberedFrom ? 1.3 : 0.9;
  for (const { value, shape } of standouts(scene)) {
    context.beginPath();
    sample.entries.forEach((entry, i) => {
      if (entry === value) {
        trace(context, shape, ...camera.middleOf(sample.cell(i)), radius);
      }
    });
    context.stroke();
  }
}

/**
 * Keeps a rare value in sight, however small the cells are.
 * @param {Scene} scene
 */
function drawDots(scene) {
  const { context, camera, table } = scene;
  const [first, last] = camera.visible();
  for (const { value, shape, colour } of standouts(scene)) {
    context.beginPath();
    let drawn = [-Infinity, -Infinity];
    for (const offsets of table.sparsePlaces(value)) {
      const cell = camera.frame.cellAt(offsets);
      const middle = camera.middleOf(cell);
      const isVisible = cell[0] >= first[0] && cell[0] <= last[0] && cell[1] >= first[1] && cell[1] <= last[1];
      if (isVisible && Math.hypot(middle[0] - drawn[0], middle[1] - drawn[1]) >= 1) {
        trace(context, shape, ...middle, Math.max(dotRadius, camera.scale / 2));
        drawn = middle;
      }
    }
    context.strokeStyle = onBright;
    context.lineWidth = 1;
    context.stroke();
    context.fillStyle = colour;
    context.fill();
  }
}

/**
 * A symbol that is too long for its cell shows only its start or its end.
 * @param {Scene} scene
 * @param {Sample} sample
 * @param {(entry: number) => number} colourOf
 */
function drawNumbers({ context, camera, table, palette }, sample, colourOf) {
  const [largestSize, leastSize, digitShare] = [17, 8, 0.6];
  const size = Math.min(0.46 * camera.scale, largestSize);
  const fitting = Math.max(Math.floor((camera.scale - 2) / (digitShare * leastSize)), 2);
  context.textAlign = "center";
  context.textBaseline = "middle";
  let font = "";
  sample.entries.forEach((entry, i) => {
    let text = table.symbol(entry);
    if (text.length > fitting) {
      text = text.startsWith("∞") ? "∞" : `…${text.slice(1 - fitting)}`;
    }
    const own = Math.floor(Math.min(size, (camera.scale - 2) / (digitShare * text.length)));
    const wanted = `${entry === 0 ? "700 " : ""}${own}px ${palette.font}`;
    if (text !== "" && wanted !== font) {
      context.font = font = wanted;
    }
    const [x, y] = camera.middleOf(sample.cell(i));
    context.fillStyle = inkOn(colourOf(entry));
    context.fillText(text, x, y + 0.5);
  });
}
