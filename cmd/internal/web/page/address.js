// All that the user has chosen. It lives in the address after the #, which is never sent anywhere.

/** @import {Game, Move} from "./types.js" */

/** Browsers refuse to have the address changed much more often than every so many milliseconds. */
const writeInterval = 350;

export function usualView() {
  return {
    /** The names of the coordinates that this view was made for. */
    of: "",
    /** The coordinates along the two sides, by their number. With no second one, the first is folded. */
    across: 0,
    up: -1,
    /** The value of each coordinate, or for one along a side, where that starts. */
    at: /** @type {string[]} */ ([]),
    layout: "fold",
    width: 20,
    /** The cell in the corner, and the pixels for one cell. */
    x: 0,
    y: 0,
    scale: 26,
    isLosingOnly: false,
    hasLines: true,
    marks: "",
    /** The position that was chosen last, or none. */
    pin: /** @type {string[]} */ ([]),
  };
}

function usualGame() {
  return { starlark: false, sets: /** @type {string[]} */ ([]), misere: false, loopy: false, heaps: 0 };
}

function usualMatch() {
  return { start: "", isOn: false, isEngineFirst: false, moves: /** @type {Move[]} */ ([]) };
}

/** The version of the rule's file that the page has seen, and whether the rule is still that text. */
function usualFile() {
  return { version: "", isClean: false };
}

/** @typedef {ReturnType<typeof usualView>} View */

export class Address {
  /** @type {Game} */
  game = { rule: "", ...usualGame() };
  view = usualView();
  match = usualMatch();
  file = usualFile();
  #timer = 0;

  constructor() {
    addEventListener("beforeunload", () => this.#write());
  }

  /** Reports whether the address has a rule. */
  read() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const fields = new URLSearchParams(location.hash.slice(1));
    this.game = { ...merged(usualGame(), fields.get("game")), rule: fields.get("rule") ?? "" };
    this.view = merged(usualView(), fields.get("view"));
    this.match = merged(usualMatch(), fields.get("match"));
    this.file = merged(usualFile(), fields.get("file"));
    return fields.has("rule");
  }

  /** Puts the present state in the address, now or very soon. */
  save() {
    this.#timer ||= setTimeout(() => this.#write(), writeInterval);
  }

  /** Keeps the present state for the browser's Back. */
  remember() {
    this.#write();
    history.pushState(null, "", location.href);
  }

  #write() {
    if (this.#timer === 0) {
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
    const fields = new URLSearchParams({ rule: this.game.rule });
    const changes = {
      game: changed(usualGame(), this.game),
      view: changed(usualView(), this.view),
      match: changed(usualMatch(), this.match),
      file: changed(usualFile(), this.file),
    };
    for (const [name, json] of Object.entries(changes).filter(([, json]) => json !== "{}")) {
      fields.set(name, json);
    }
    history.replaceState(null, "", `#${fields}`);
  }
}

/**
 * @param {Record<string, unknown>} usual
 * @param {Record<string, unknown>} own
 */
function changed(usual, own) {
  const names = Object.keys(usual).filter((name) => JSON.stringify(usual[name]) !== JSON.stringify(own[name]));
  return JSON.stringify(Object.fromEntries(names.map((name) => [name, own[name]])));
}

/**
 * Takes the fields that have the right type, as an address may have been cut short or edited.
 * @template {Record<string, unknown>} T
 * @param {T} usual
 * @param {string | null} json
 * @returns {T}
 */
function merged(usual, json) {
  try {
    /** @param {[string, unknown]} field */
    const fits = ([name, value]) =>
      typeof value === typeof usual[name] && Array.isArray(value) === Array.isArray(usual[name]);
    return { ...usual, ...Object.fromEntries(Object.entries(JSON.parse(json ?? "{}")).filter(fits)) };
  } catch {
    return usual;
  }
}
