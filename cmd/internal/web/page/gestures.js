// What the pointer and the keyboard do to the picture.

import { handleWidth } from "./camera.js";

/** @import {Picture} from "./picture.js" */

/** A press that moves fewer pixels is a click. */
const clickSlack = 4;
/** So many pixels of the wheel double the size of a cell. A line of it counts as so many. */
const wheelPerDoubling = 260;
const pixelsPerLine = 30;
export const zoomStep = 1.6;
/** However small the cells of a fold are, its handle must go so many pixels for each. */
const leastDrag = 3;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
export function followPointer(canvas, picture) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  let travel = 0;
  /** @type {{x: number, width: number, scale: number} | null} */
  let folding = null;

  /** @param {PointerEvent} event */
  const isOnHandle = ({ offsetX }) => {
    const camera = picture.camera;
    return camera?.frame.layout === "fold" && offsetX >= camera.handle() && offsetX <= camera.handle() + 2 * handleWidth;
  };

  canvas.onpointerdown = (event) => {
    const camera = picture.camera;
    if (!camera || event.button !== 0) {
      return;
    }
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    travel = pressed.size > 1 ? Infinity : 0;
    folding = isOnHandle(event) ? { x: event.offsetX, width: camera.frame.width, scale: camera.scale } : null;
  };

  canvas.onpointermove = (event) => {
    const { offsetX: x, offsetY: y, pointerId } = event;
    const before = pressed.get(pointerId);
    if (!before) {
      canvas.style.cursor = isOnHandle(event) ? "ew-resize" : "crosshair";
      picture.point(picture.camera?.cellAt(x, y) ?? null);
      return;
    }
    const other = [...pressed].find(([id]) => id !== pointerId)?.[1];
    pressed.set(pointerId, [x, y]);
    travel += Math.hypot(x - before[0], y - before[1]);
    if (folding) {
      picture.fold(folding.width + Math.round((x - folding.x) / Math.max(folding.scale, leastDrag)));
    } else if (other) {
      const distance = (/** @type {number[]} */ point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
      picture.zoom(distance([x, y]) / distance(before), other);
    } else if (travel >= clickSlack) {
      canvas.style.cursor = "grabbing";
      picture.pan(x - before[0], y - before[1]);
    }
  };

  canvas.onpointerup = (event) => {
    const cell = picture.camera?.cellAt(event.offsetX, event.offsetY);
    if (pressed.delete(event.pointerId) && travel < clickSlack && cell) {
      picture.choose(cell, false);
    }
  };
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerleave = () => picture.point(null);

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine;
    if (picture.camera?.frame.layout === "fold" && !event.ctrlKey) { // a pinch on a touchpad sets ctrlKey
      picture.pan(0, -unit * event.deltaY);
      return;
    }
    picture.pan(-unit * event.deltaX, 0);
    picture.zoom(2 ** ((-unit * event.deltaY) / wheelPerDoubling), [event.offsetX, event.offsetY]);
  }, { passive: false });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
export function followKeys(canvas, picture) {
  const longStep = 10;
  canvas.onkeydown = (event) => {
    const step = event.shiftKey ? longStep : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => picture.step(-step, 0),
      ArrowRight: () => picture.step(step, 0),
      ArrowUp: () => picture.step(0, -step),
      ArrowDown: () => picture.step(0, step),
      "+": () => picture.zoom(zoomStep),
      "=": () => picture.zoom(zoomStep),
      "-": () => picture.zoom(1 / zoomStep),
      "[": () => picture.fold(picture.address.view.width - 1),
      "]": () => picture.fold(picture.address.view.width + 1),
      Home: () => picture.home(),
      Enter: () => picture.choose(picture.pinned() ?? [0, 0], true),
    };
    const action = actions[event.key];
    const isBrowsers = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
    if (action && !isBrowsers) {
      event.preventDefault();
      action();
    }
  };
}
