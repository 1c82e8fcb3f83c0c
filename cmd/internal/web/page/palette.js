// The colours of the picture, which the style sheet chooses, and the shapes that say the same without them.

/** The marked values take these in turn. */
export const shapes = /** @type {const} */ (["diamond", "square", "triangle", "cross"]);

/** @typedef {typeof shapes[number] | "ring"} Shape */

/** The text and the outline on a losing or a marked cell, whose colours are light in either theme. */
export const onBright = "#1a2330";

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  return {
    panel: colour("panel"),
    ink: colour("ink"),
    muted: colour("muted"),
    edge: colour("edge"),
    good: colour("good"),
    low: colour("low"),
    high: colour("high"),
    losing: colour("losing"),
    marks: shapes.map((_, i) => colour(`mark-${i + 1}`)),
    /** For the positions that have no number. */
    outcomes: { P: colour("losing"), N: colour("won"), D: colour("drawn"), "?": colour("undecided") },
    font: getComputedStyle(document.body).fontFamily,
  };
}

/** @typedef {ReturnType<typeof readPalette>} Palette */

/** @param {string} colour as #rrggbb */
const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));

/**
 * A blend of two colours, as the four bytes of a pixel.
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function pixel(from, to = from, share = 0) {
  const opaque = 255;
  const ends = channels(to);
  const blend = channels(from).map((start, i) => Math.round(start + share * (ends[i] - start)));
  return new Uint32Array(Uint8Array.of(...blend, opaque).buffer)[0];
}

/**
 * Black or white, whichever reads better on a pixel.
 * @param {number} background
 */
export function inkOn(background) {
  const darkBelow = 125;
  const [red, green, blue] = new Uint8Array(Uint32Array.of(background).buffer);
  return (2 * red + 5 * green + blue) / 8 < darkBelow ? "#ffffff" : onBright;
}

/**
 * Adds a shape to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 * @param {number} x of its middle
 * @param {number} y
 * @param {number} radius
 */
export function trace(context, shape, x, y, radius) {
  if (shape === "ring") {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  const corners = {
    diamond: [[0, -1.1], [1.1, 0], [0, 1.1], [-1.1, 0]],
    square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    triangle: [[0, -1.1], [1.1, 0.9], [-1.1, 0.9]],
    cross: [[-1, -1], [0, -0.7], [1, -1], [0.7, 0], [1, 1], [0, 0.7], [-1, 1], [-0.7, 0]],
  }[shape];
  corners.forEach(([dx, dy], i) => context[i === 0 ? "moveTo" : "lineTo"](x + dx * radius, y + dy * radius));
  context.closePath();
}
