// The controls of the picture.

import { byId, inputById, make, offerChoices, tell, typed } from "./dom.js";
import { readNumber } from "./frame.js";
import { zoomStep } from "./gestures.js";
import { numberControl } from "./settings.js";

/** @import {Frame} from "./frame.js" */
/** @import {Picture} from "./picture.js" */

/** The slider of a slice reaches so far from where the coordinate starts. */
const sliceReach = 40;
const noAxis = "(folded)";
/** A short period is repeated to fill at least so many columns. */
const leastFold = 10;

export class Toolbar {
  #layout = typed("layout", HTMLSelectElement);
  #colouring = typed("colouring", HTMLSelectElement);
  /** What the controls of the slices were made for. */
  #madeFor = "";

  /**
   * @param {Picture} picture
   * @param {() => void} onMove is for a change that needs another table
   */
  constructor(picture, onMove) {
    this.picture = picture;
    this.onMove = onMove;
    const address = picture.address;
    this.#layout.onchange = () => {
      address.view.layout = this.#layout.value;
      picture.home();
      this.#changed();
    };
    this.#colouring.onchange = () => {
      address.view.isLosingOnly = this.#colouring.value === "losing";
      this.#changed();
    };
    inputById("lines").onchange = () => {
      address.view.hasLines = inputById("lines").checked;
      this.#changed();
    };
    inputById("marks").oninput = () => {
      address.view.marks = inputById("marks").value;
      this.#changed();
    };
    inputById("from").oninput = () => {
      const text = inputById("from").value;
      this.#fix(picture.frame?.axes[0] ?? 0, text);
    };
    for (const input of [inputById("width"), inputById("width-number")]) {
      input.oninput = () => input.value !== "" && picture.fold(input.valueAsNumber);
    }
    picture.onFold = () => this.show();
    byId("zoom-in").onclick = () => picture.zoom(zoomStep);
    byId("zoom-out").onclick = () => picture.zoom(1 / zoomStep);
    byId("zoom-home").onclick = () => picture.home();
  }

  #changed() {
    this.picture.reframe();
    this.show();
  }

  /**
   * @param {number} coordinate
   * @param {string} text
   */
  #fix(coordinate, text) {
    if (text !== "" && readNumber(text) === null) {
      this.picture.work.cancel("slice");
      tell("picture-problem", `The picture has not moved: “${text}” is no number from 0 up to 9e18, such as 250 or 1e12.`);
      return;
    }
    const view = this.picture.address.view;
    view.at = Array.from({ ...view.at, length: Math.max(view.at.length, coordinate + 1) }, (value) => value ?? "");
    view.at[coordinate] = text;
    view.pin = [];
    this.onMove();
  }

  /** Starts again from the address. */
  reset() {
    this.#madeFor = "";
  }

  show() {
    const { frame, address } = this.picture;
    if (!frame) {
      return;
    }
    const view = address.view;
    const isMap = frame.layout === "map";
    this.#layout.hidden = byId("from-label").hidden = isMap;
    byId("folding").hidden = frame.layout !== "fold";
    byId("lines-label").hidden = this.picture.lines.length === 0 || !this.picture.suitsLines();
    this.#layout.value = frame.layout;
    this.#colouring.value = view.isLosingOnly ? "losing" : "values";
    inputById("lines").checked = view.hasLines;
    const width = String(view.width);
    const texts = { marks: view.marks, from: view.at[frame.axes[0]] ?? "", width, "width-number": width };
    for (const [id, text] of Object.entries(texts).filter(([id, text]) => inputById(id).value !== text)) {
      inputById(id).value = text;
    }
    const madeFor = JSON.stringify([frame.description.coordinates, frame.axes]);
    if (madeFor !== this.#madeFor) {
      this.#madeFor = madeFor;
      const focused = byId("slices").querySelector("select:focus")?.id;
      byId("slices").replaceChildren(...this.#sliceControls(frame));
      document.getElementById(focused ?? "")?.focus();
    }
  }

  /** @param {bigint} period of the values of the one heap, or 0 */
  offerPeriod(period) {
    const widest = BigInt(inputById("width-number").max);
    const button = byId("fold-at-period");
    button.hidden = period === 0n || period > widest;
    button.textContent = `Fold at the period, ${period}`;
    button.onclick = () => this.picture.fold(Number(period) * Math.ceil(leastFold / Number(period)));
  }

  /**
   * Two heaps alone, or one, need none.
   * @param {Frame} frame
   */
  #sliceControls(frame) {
    const coordinates = frame.description.coordinates;
    if (frame.axes.length === coordinates.length && coordinates.every((coordinate) => coordinate.isHeap)) {
      return [];
    }
    const fixed = coordinates.flatMap(({ name, start }, c) => {
      const slides = { min: Number(start), max: Number(start) + sliceReach };
      const control = numberControl(name, String(frame.origin[c]), slides, (text) => this.#fix(c, text));
      return frame.axes.includes(c) ? [] : [control];
    });
    return [this.#axisControl(frame, "across"), this.#axisControl(frame, "up"), ...fixed];
  }

  /**
   * @param {Frame} frame
   * @param {"across" | "up"} side
   */
  #axisControl(frame, side) {
    const names = frame.description.coordinates.map((coordinate) => coordinate.name);
    const other = side === "across" ? "up" : "across";
    const select = make("select", { id: `axis-${side}` });
    offerChoices(select, side === "up" ? [...names, noAxis] : names, names[frame.axes[side === "up" ? 1 : 0]] ?? noAxis);
    select.onchange = () => {
      const view = this.picture.address.view;
      const chosen = names.indexOf(select.value);
      if (chosen === view[other]) {
        view[other] = view[side] >= 0 ? view[side] : (chosen + 1) % names.length;
      }
      view[side] = chosen;
      view.at = view.at.map((text, c) => (c === view.across || c === view.up ? "" : text));
      this.picture.home();
      this.onMove();
    };
    return make("label", {}, side === "up" ? "Up" : "Across", select);
  }
}
