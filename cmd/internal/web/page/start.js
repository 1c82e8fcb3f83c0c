// Where a game against the engine may start, if the user has no position in mind.

import { outside } from "./table.js";

/** @import {Picture} from "./picture.js" */

/** These give a game of a few moves, for one heap, two, and more. */
const usualHeaps = [[21], [9, 12], [5, 7, 9]];

/**
 * It is empty if no position is known to be in the game.
 * @param {Picture} picture
 */
export function suggestStart({ frame, table }) {
  if (!frame || !table) {
    return "";
  }
  const heaps = frame.description.coordinates.filter((coordinate) => coordinate.isHeap);
  if (!table.entries.includes(outside) && heaps.every((heap) => heap.start === "0")) {
    const sizes = usualHeaps[Math.min(heaps.length, usualHeaps.length) - 1] ?? [];
    return heaps.map((_, i) => sizes[i % sizes.length]).join(" ");
  }
  // Not every position is in the game, so take the nearest of the table that is not lost.
  const [first, second = 0] = usualHeaps[table.sizes.length - 1];
  let nearest = { distance: Infinity, words: "" };
  for (let x = 0; x < table.sizes[0]; x++) {
    for (let y = 0; y < (table.sizes[1] ?? 1); y++) {
      const distance = Math.hypot(x - first, y - second);
      if (distance < nearest.distance && ![outside, 0].includes(table.entry(x, y))) {
        nearest = { distance, words: frame.words(frame.positionAt(frame.cellAt([x, y]))) };
      }
    }
  }
  return nearest.words;
}
