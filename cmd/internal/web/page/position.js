// What there is to say of the position that is pointed at, or else of the one that was chosen.

import { byId, capitalized, make } from "./dom.js";

/** @import {Picture} from "./picture.js" */
/** @import {Option, Position, Turn} from "./types.js" */

/** A pointer that only passes over a cell, in fewer milliseconds, asks nothing. */
const restDelay = 35;
const mostChips = 60;

const verdicts = {
  P: "The player to move loses.",
  N: "The player to move wins.",
  D: "It is a draw.",
  "?": "The effort did not decide who wins.",
};

/**
 * A button for each of some options.
 * @param {Option[]} options
 * @param {boolean} hasMore
 * @param {(option: Option) => void} onChoose
 */
export function chips(options, hasMore, onChoose) {
  const buttons = options.slice(0, mostChips).map((option) =>
    make("button", { className: option.isBest ? "is-best" : "", onclick: () => onChoose(option) }, option.text),
  );
  const left = options.length - buttons.length;
  const rest = hasMore ? "and more" : left > 0 ? `and ${left} more` : "";
  return make("div", { className: "chips" }, ...buttons, make("span", { className: "muted" }, rest));
}

export class Inspector {
  #timer = 0;
  /** @type {(start: string) => void} */
  onPlay = () => {};

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
  }

  /** @param {Position | null} pointed */
  look(pointed) {
    const { address, work, frame } = this.picture;
    const position = pointed ?? address.view.pin;
    clearTimeout(this.#timer);
    work.cancel("position");
    if (!frame || position.length === 0) {
      this.#say("Point at a cell for its value, its options and its winning moves. Click to keep it here.");
      return;
    }
    if (this.picture.isOutside(position)) {
      this.#say(`${frame.words(position)} is not a position of this game.`);
      return;
    }
    const start = frame.words(position);
    const question = { game: frame.description.game, start, moves: [], reply: false };
    this.#timer = setTimeout(() => work.run("position", async (task) => {
      const { result } = await task.ask("Solving the position", "turn", question);
      this.#show(result, start);
    }, (refusal) => this.#say(capitalized(refusal.message))), restDelay);
  }

  /** @param {string} text */
  #say(text) {
    this.picture.inspected = null;
    this.picture.redraw();
    byId("position").replaceChildren(make("p", { className: "muted" }, text));
  }

  /**
   * @param {Turn} turn
   * @param {string} start
   */
  #show(turn, start) {
    const [part] = turn.parts;
    this.picture.inspected = part;
    this.picture.redraw();
    const value = turn.symbol === turn.outcome ? "Its value is not known." : `Its value is ${turn.symbol} (${turn.basis}).`;
    const content = [
      make("p", { className: "large" }, part.text),
      make("p", {}, make("b", {}, verdicts[turn.outcome]), ` ${value}`),
    ];
    const play = make("button", { onclick: () => this.onPlay(start) }, "Play from here");
    content.push(turn.isOver ? make("p", { className: "muted" }, "There is no move.") : make("div", {}, play));
    const best = part.options.filter((option) => option.isBest);
    const others = part.options.filter((option) => !option.isBest);
    const goTo = (/** @type {Option} */ option) => this.#goTo(option);
    if (best.length > 0) {
      const title = turn.outcome === "D" ? "Drawing moves" : "Winning moves";
      content.push(make("h3", {}, title), chips(best, !turn.hasAllBest, goTo));
    }
    if (others.length > 0) {
      content.push(make("h3", {}, best.length > 0 ? "Other options" : "Options"), chips(others, part.hasMore, goTo));
    }
    byId("position").replaceChildren(...content);
  }

  /**
   * Of a split it takes the largest part.
   * @param {Option} option
   */
  #goTo({ to }) {
    if (to.length > 0) {
      this.picture.address.view.pin = to[0];
      this.picture.reveal(to[0]);
      this.look(null);
      byId("picture").focus({ preventScroll: true });
    }
  }
}
