// What the colours and the shapes of the picture mean.

import { standouts } from "./cells.js";
import { byId, make } from "./dom.js";
import { onBright, trace } from "./palette.js";
import { outside } from "./table.js";

/** @import {Scene} from "./cells.js" */
/** @import {Shape} from "./palette.js" */

const meanings = { P: "loss", N: "win", D: "draw", "?": "not decided" };

/**
 * @param {string} colour
 * @param {Shape | null} shape
 */
function swatch(colour, shape) {
  const size = 32; // twice that on the page, for a sharp screen
  const canvas = make("canvas", { width: size, height: size });
  const context = canvas.getContext("2d");
  if (context) {
    context.fillStyle = colour;
    context.fillRect(0, 0, size, size);
  }
  if (context && shape) {
    trace(context, shape, size / 2, size / 2, size / 3);
    context.strokeStyle = onBright;
    context.lineWidth = 2.5;
    context.stroke();
  }
  return canvas;
}

/**
 * @param {Scene} scene
 * @param {{least: number, most: number, others: Set<number>, entries: Int32Array}} shown
 */
export function showLegend(scene, { least, most, others, entries }) {
  if (entries.every((entry) => entry === outside)) {
    byId("legend").replaceChildren("No position of the game shows here: zoom out, or move the view.");
    return;
  }
  const { table, palette, isLosingOnly } = scene;
  const items = standouts(scene).toSorted((a, b) => a.value - b.value).map(({ value, shape, colour }) =>
    make("span", {}, swatch(colour, shape), value === 0 ? "losing" : `value ${value}`),
  );
  const showsValues = most > 0 && !isLosingOnly && !table.isLosingOnly;
  if (showsValues && least === most) {
    items.push(make("span", {}, swatch(palette.low, null), `value ${most}`));
  } else if (showsValues) {
    items.push(make("span", {}, `values ${least}`, make("span", { className: "ramp" }), String(most)));
  }
  for (const outcome of new Set([...others].map((entry) => table.other(entry).outcome).sort())) {
    items.push(make("span", {}, swatch(palette.outcomes[outcome], null), meanings[outcome]));
  }
  items.push(make("span", { className: "push", title: `By ${table.header.method}` }, table.header.basis));
  byId("legend").replaceChildren(...items);
}
