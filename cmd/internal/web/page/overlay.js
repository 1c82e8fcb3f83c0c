// Drawing what lies around and over the cells: the axes, the lines of a law, and the moves of a position.

import { handleWidth } from "./camera.js";
import { clamp } from "./dom.js";
import { trace } from "./palette.js";

/** @import {Scene} from "./cells.js" */
/** @import {Cell} from "./frame.js" */
/** @import {Line, Part, Position} from "./types.js" */

const labelSize = 11;
/** Labels stand at least so many pixels apart. */
const labelGap = 14;
/** A position is outlined at least so large, and its options only if a cell has so many pixels. */
const leastOutline = 9;
/** The numbers under a line stay legible. */
const lineOpacity = 0.55;

/**
 * The least of 1, 2 or 5 times a power of ten that is at least some size.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {Scene} scene */
export function drawAxes({ context, camera, palette }) {
  const frame = camera.frame;
  const [first, last] = camera.visible();
  const [across, up = across] = frame.axes;
  const isFold = frame.layout === "fold";
  const nameOf = (/** @type {number} */ c) => frame.description.coordinates[c].name;
  /** @param {number} column */
  const columnLabel = (column) => (isFold ? `+${column}` : String(frame.origin[across] + BigInt(column)));
  const nameRoom = 22;
  context.font = `${labelSize}px ${palette.font}`;
  context.fillStyle = palette.muted;
  context.textBaseline = "middle";
  context.textAlign = "center";
  const labelWidth = context.measureText(columnLabel(last[0])).width;
  const columnStep = roundStep((labelWidth + labelGap) / camera.scale);
  const labelY = isFold ? camera.top - labelSize : camera.bottom + labelSize + 1;
  const right = camera.left + camera.width;
  for (let column = Math.ceil(first[0] / columnStep) * columnStep; column <= last[0]; column += columnStep) {
    const x = camera.xOf(column + 0.5);
    if (x >= Math.max(camera.left, labelWidth / 2) && (isFold || x + labelWidth / 2 < right - nameRoom)) {
      context.fillText(columnLabel(column), x, labelY);
    }
  }
  context.textAlign = "right";
  const labelX = camera.left - labelSize / 2;
  const rowStep = roundStep((labelSize + labelGap) / camera.rowHeight);
  for (let row = Math.ceil(first[1] / rowStep) * rowStep; row <= last[1] && frame.layout !== "strip"; row += rowStep) {
    const y = camera.yOf(row + 0.5);
    if (y <= camera.bottom && y >= camera.top + (isFold ? 0 : nameRoom)) {
      context.fillText(String(frame.origin[up] + BigInt(isFold ? row * frame.width : row)), labelX, y);
    }
  }
  context.font = `italic 600 ${labelSize + 3}px ${palette.font}`;
  context.fillStyle = palette.ink;
  context.fillText(nameOf(across), isFold ? labelX : right, labelY);
  if (frame.layout === "map") {
    context.fillText(nameOf(up), labelX, camera.top + labelSize / 2, labelX);
  }
}

/**
 * The grip at the right edge of a fold.
 * @param {Scene} scene
 */
export function drawHandle({ context, camera, palette }) {
  const [margin, gripHeight] = [3, 44];
  const x = camera.handle() + handleWidth / 2;
  const y = camera.top + camera.height / 2;
  context.fillStyle = palette.edge;
  context.fillRect(x - 1, camera.top, 2, camera.height);
  context.beginPath();
  context.roundRect(camera.handle() + margin / 2, y - gripHeight / 2, handleWidth - margin, gripHeight, margin * 2);
  context.fillStyle = palette.high;
  context.fill();
  context.fillStyle = "#ffffff";
  context.font = `${labelSize}px ${palette.font}`;
  context.textAlign = "center";
  context.fillText("↔", x, y);
}

/**
 * A line is solid if it is proved, and else dashed.
 * @param {Scene} scene
 * @param {Line[]} lines of the second heap over the first
 */
export function drawLines({ context, camera, palette }, lines) {
  const { axes, origin } = camera.frame;
  const [startX, startY] = axes.map((c) => -Number(origin[c]));
  const [padding, height] = [6, 20];
  const right = camera.left + camera.width;
  for (const line of lines) {
    const slope = axes[0] === 0 ? line.slope : 1 / line.slope;
    const [x0, y0] = camera.middleOf([startX, startY]);
    const reach = Math.min(right - x0, (y0 - camera.top) / slope);
    const [x1, y1] = [x0 + reach, y0 - slope * reach];
    context.beginPath();
    context.moveTo(x0, y0);
    context.lineTo(x1, y1);
    context.setLineDash(line.isProved ? [] : [7, 5]);
    context.strokeStyle = palette.ink;
    context.lineWidth = 1;
    context.globalAlpha = lineOpacity;
    context.stroke();
    context.globalAlpha = 1;
    context.setLineDash([]);
    if (x1 < camera.left || y1 > camera.bottom) {
      continue;
    }
    const label = line.isProved ? line.equation : `${line.equation} (observed)`;
    context.font = `${labelSize + 2}px ${palette.font}`;
    const width = context.measureText(label).width + 2 * padding;
    const clearance = padding + camera.scale; // so that it hides no losing cell
    const x = clamp(x1 - (slope > 1 ? width + clearance : 0), camera.left + 2, right - width - 2);
    const y = Math.max(y1 - (slope > 1 ? 0 : height + clearance), camera.top + 2);
    context.beginPath();
    context.roundRect(x, y, width, height, padding);
    context.fillStyle = palette.panel;
    context.fill();
    context.fillStyle = palette.ink;
    context.textAlign = "left";
    context.fillText(label, x + padding, y + height / 2);
  }
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {number} width of the stroke
 */
export function outline({ context, camera, palette }, cell, width) {
  const [x, y] = camera.middleOf(cell);
  const [across, up] = [camera.scale, camera.rowHeight].map((size) => Math.max(size, leastOutline));
  for (const [colour, own] of /** @type {const} */ ([[palette.panel, width + 2], [palette.ink, width]])) {
    context.strokeStyle = colour;
    context.lineWidth = own;
    context.strokeRect(x - across / 2, y - up / 2, across, up);
  }
}

/**
 * Outlines a position and its options, with an arrow for each of its best moves if they are to be told.
 * @param {Scene} scene
 * @param {Part} part
 * @param {boolean} showsBest
 */
export function drawMoves(scene, part, showsBest) {
  const { context, camera, palette } = scene;
  const mostArrows = 12;
  /** @param {Position} position */
  const cellOf = (position) => { // a canvas cannot draw to a point that is very far off
    const cell = camera.frame.cellOf(position);
    return cell && cell[0] < camera.frame.columns && cell[1] < camera.frame.rows ? cell : null;
  };
  const from = cellOf(part.position);
  const moves = part.options.flatMap((option) => {
    const cell = option.to.length === 1 ? cellOf(option.to[0]) : null;
    return cell ? [{ cell, isBest: option.isBest }] : [];
  });
  const [across, up] = [camera.scale, camera.rowHeight].map((size) => Math.max(size - 3, 1));
  context.beginPath();
  for (const { cell } of moves) {
    const [x, y] = camera.middleOf(cell);
    context.rect(x - across / 2, y - up / 2, across, up);
  }
  context.strokeStyle = palette.ink;
  context.lineWidth = 1;
  context.globalAlpha = 0.65;
  context.stroke();
  context.globalAlpha = 1;
  for (const { cell } of moves.filter((move) => showsBest && move.isBest).slice(0, mostArrows)) {
    drawArrow(scene, from ?? cell, cell);
  }
  if (from) {
    outline(scene, from, 2.5);
  }
}

/**
 * It bends, so as to leave the cells between its ends in sight.
 * @param {Scene} scene
 * @param {Cell} from
 * @param {Cell} to
 */
function drawArrow({ context, camera, palette }, from, to) {
  const bend = 0.2;
  const [x0, y0] = camera.middleOf(from);
  const [x1, y1] = camera.middleOf(to);
  const [bendX, bendY] = [(x0 + x1) / 2 + bend * (y0 - y1), (y0 + y1) / 2 + bend * (x1 - x0)];
  const radius = Math.max(0.62 * Math.min(camera.scale, camera.rowHeight), leastOutline * 0.7);
  /** @type {(x: number, y: number) => [number, number]} */
  const nearBend = (x, y) => {
    const distance = Math.hypot(bendX - x, bendY - y) || 1;
    return [x + ((bendX - x) * radius) / distance, y + ((bendY - y) * radius) / distance];
  };
  context.beginPath();
  context.moveTo(...nearBend(x0, y0));
  context.quadraticCurveTo(bendX, bendY, ...nearBend(x1, y1));
  trace(context, "ring", x1, y1, radius);
  for (const [colour, width] of /** @type {const} */ ([[palette.panel, 5], [palette.good, 2.5]])) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }
}
