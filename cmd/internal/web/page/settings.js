// The controls that choose a game of the rule: its parameters and its play.

import { byId, inputById, make } from "./dom.js";

/** @import {Address} from "./address.js" */
/** @import {Description, Parameter} from "./types.js" */

/** A slider reaches at least so far, and a parameter above the largest gets none. */
const leastSliderEnd = 12;
const largestSlid = 10000;
const mostHeaps = 16;
const switches = /** @type {const} */ (["misere", "loopy", "starlark"]);

/**
 * A number with a slider beside it. The text may be any that the command line takes.
 * @param {string} name
 * @param {string} value
 * @param {{min: number, max: number} | null} slides
 * @param {(value: string) => void} onChange
 */
export function numberControl(name, value, slides, onChange) {
  const field = make("input", { value, className: slides ? "short" : "", name, ariaLabel: name, autocomplete: "off" });
  const label = make("label", { className: "grow" }, make("span", { className: "name" }, name), field);
  field.oninput = () => onChange(field.value.trim());
  if (slides) {
    const slider = make("input", { type: "range", ariaLabel: `${name}, by a slider` });
    slider.min = String(slides.min);
    slider.max = String(slides.max);
    slider.value = value;
    slider.oninput = () => {
      field.value = slider.value;
      onChange(slider.value);
    };
    field.addEventListener("input", () => (slider.value = field.value));
    field.before(slider);
  }
  return label;
}

export class Settings {
  /** @type {Parameter[]} */
  #parameters = [];
  /** What the controls were made for. They are kept while that stays, so that one in use keeps the focus. */
  #madeFor = "";

  /**
   * @param {Address} address
   * @param {() => void} onChange
   */
  constructor(address, onChange) {
    this.address = address;
    this.onChange = onChange;
    for (const name of switches) {
      inputById(name).onchange = () => {
        address.game[name] = inputById(name).checked;
        onChange();
      };
    }
  }

  /** Starts again from the address. */
  reset() {
    this.#madeFor = "";
    this.#parameters = [];
    for (const name of switches) {
      inputById(name).checked = this.address.game[name];
    }
  }

  /**
   * Drops the values of the parameters whose defaults the user has just edited, and reports whether there were any.
   * @param {Description} description
   */
  dropOverruled({ parameters }) {
    const game = this.address.game;
    const edited = parameters.filter((own) =>
      this.#parameters.some((old) => old.name === own.name && old.default !== own.default),
    );
    const count = game.sets.length;
    game.sets = game.sets.filter((set) => !edited.some((parameter) => set.startsWith(`${parameter.name}=`)));
    this.#parameters = parameters;
    return game.sets.length < count;
  }

  /** @param {Description} description */
  show({ parameters, anyLength, isMisere, isLoopy, game }) {
    for (const [id, isWritten] of /** @type {const} */ ([["misere", isMisere], ["loopy", isLoopy]])) {
      inputById(id).checked = isWritten || game[id];
      inputById(id).disabled = isWritten;
    }
    const madeFor = JSON.stringify([parameters, anyLength]);
    if (madeFor === this.#madeFor) {
      return;
    }
    this.#madeFor = madeFor;
    const controls = parameters.map((parameter) => this.#control(parameter));
    if (anyLength) {
      controls.push(numberControl("heaps", String(game.heaps), { min: 1, max: mostHeaps / 2 }, (value) => {
        this.address.game.heaps = Math.min(parseInt(value) || 0, mostHeaps);
        this.onChange();
      }));
    }
    byId("parameters").replaceChildren(...controls);
  }

  /** @param {Parameter} parameter */
  #control(parameter) {
    const prefix = `${parameter.name}=`;
    const value = this.address.game.sets.find((set) => set.startsWith(prefix))?.slice(prefix.length);
    const usual = Number(parameter.default);
    const isSlid = parameter.isNumber && usual >= 0 && usual <= largestSlid;
    const slides = isSlid ? { min: Math.min(usual, 1), max: Math.max(3 * usual, leastSliderEnd) } : null;
    return numberControl(parameter.name, value ?? parameter.default, slides, (text) => {
      const others = this.address.game.sets.filter((set) => !set.startsWith(prefix));
      this.address.game.sets = text === "" || text === parameter.default ? others : [...others, prefix + text];
      this.onChange();
    });
  }
}
