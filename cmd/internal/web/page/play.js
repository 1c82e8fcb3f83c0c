// A game against the engine. The address has its start and its moves, and the server checks each of those.

import { byId, capitalized, inputById, make, tell, typed } from "./dom.js";
import { chips } from "./position.js";
import { suggestStart } from "./start.js";

/** @import {Refusal} from "./api.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Move, Option, Part, Position, Turn} from "./types.js" */

/** The engine waits so many milliseconds, so that the user sees each of the two moves. */
const replyDelay = 450;

export class Match {
  /** @type {Turn | null} */
  #turn = null;
  #showsHint = false;

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    this.address = picture.address;
    typed("play-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.begin(inputById("play-start").value, false);
    };
    byId("play-second").onclick = () => this.begin(inputById("play-start").value, true);
    byId("play-hint").onclick = () => {
      this.#showsHint = true;
      this.#show();
    };
    byId("play-undo").onclick = () => this.#undo();
    byId("play-end").onclick = () => {
      this.end();
      inputById("play-start").focus();
    };
  }

  /** Takes up the match that the address has, if the game in the picture allows its moves. */
  resume() {
    const { start, isOn, moves } = this.address.match;
    const heaps = this.picture.frame?.description.coordinates.filter((coordinate) => coordinate.isHeap) ?? [];
    inputById("play-start").value = start || suggestStart(this.picture);
    tell("play-help", `A position (${heaps.map((heap) => heap.name).join(" ")}), or several for a sum.`);
    if (!isOn) {
      this.end();
      return;
    }
    this.#advance(moves, (refusal) => {
      this.end();
      tell("play-problem", `The game has ended, as it does not fit this rule: ${refusal.message}`);
    });
  }

  /**
   * @param {string} start
   * @param {boolean} isEngineFirst
   */
  begin(start, isEngineFirst) {
    this.end();
    inputById("play-start").value = start;
    this.address.match = { start, isEngineFirst, isOn: false, moves: [] };
    this.#advance([]);
  }

  end() {
    this.picture.work.cancel("play");
    this.address.match.isOn = false;
    this.address.match.moves = [];
    this.#turn = null;
    tell("play-problem", "");
    this.#show();
  }

  /**
   * Makes the move to a position of the picture, and reports whether there is one.
   * @param {Position} position
   */
  moveTo(position) {
    const frame = this.picture.frame;
    const cell = String(frame?.cellOf(position));
    /** @param {Option} option */
    const leadsThere = ({ to }) => to.length === 1 && String(frame?.cellOf(to[0])) === cell;
    for (const [part, { isMain, options }] of this.#isUsersTurn() ? (this.#turn?.parts.entries() ?? []) : []) {
      const option = isMain && options.find(leadsThere);
      if (option) {
        this.#play({ part, to: option.to });
        return true;
      }
    }
    return false;
  }

  /** @param {number} count of the moves so far */
  #isUsersTurn(count = this.address.match.moves.length) {
    return (count % 2 === 0) !== this.address.match.isEngineFirst;
  }

  /** @param {Move} move */
  #play(move) {
    this.#advance([...this.address.match.moves, move]);
  }

  #undo() {
    const moves = this.address.match.moves;
    this.#advance(moves.slice(0, this.#isUsersTurn() ? -2 : -1));
  }

  /**
   * Goes to the position after some moves, and lets the engine answer. If they are refused, the match stays as it was.
   * @param {Move[]} moves
   * @param {(refusal: Refusal) => void} onRefusal
   */
  #advance(moves, onRefusal = (refusal) => tell("play-problem", capitalized(refusal.message))) {
    const game = this.picture.frame?.description.game;
    if (!game) {
      return;
    }
    this.picture.work.run("play", async (task) => {
      const question = { game, start: this.address.match.start, moves, reply: false };
      const { result } = await task.ask("Solving the position", "turn", question);
      this.#take(result);
      if (result.isOver || this.#isUsersTurn()) {
        return;
      }
      const [answer] = await Promise.all([
        task.ask("Choosing a move", "turn", { ...question, reply: true }),
        new Promise((resolve) => setTimeout(resolve, replyDelay)),
      ]);
      task.check();
      this.#take(answer.result);
    }, onRefusal);
  }

  /** @param {Turn} turn */
  #take(turn) {
    const hadFocus = byId("play-panel").contains(document.activeElement);
    this.#turn = turn;
    this.#showsHint = false;
    this.address.match.isOn = true;
    this.address.match.moves = turn.moves.map(({ part, to }) => ({ part, to }));
    tell("play-problem", "");
    this.#show();
    const first = turn.parts.find((part) => part.isMain);
    if (first) {
      this.picture.reveal(first.position);
    }
    if (hadFocus && !document.activeElement?.matches("#play-undo:enabled")) { // its button has gone
      byId("play-status").focus({ preventScroll: true });
    }
  }

  #show() {
    const turn = this.#turn;
    byId("play-form").hidden = turn !== null;
    byId("match").hidden = turn === null;
    this.picture.played = { parts: turn?.parts.filter((part) => part.isMain) ?? [], showsBest: this.#showsHint };
    this.picture.redraw();
    this.address.save();
    if (!turn) {
      return;
    }
    const mayMove = this.#isUsersTurn() && !turn.isOver;
    tell("play-status", this.#status(turn));
    byId("play-status").classList.toggle("is-over", turn.isOver);
    byId("play-parts").replaceChildren(...turn.parts.map((part, i) => this.#partCard(part, i, mayMove)));
    tell("play-advice", this.#showsHint ? hint(turn) : "");
    typed("play-hint", HTMLButtonElement).disabled = !mayMove;
    typed("play-undo", HTMLButtonElement).disabled = !turn.moves.some((_, i) => this.#isUsersTurn(i));
    const log = turn.moves.map((move, i) => make("li", {}, `${this.#isUsersTurn(i) ? "You" : "Engine"}: ${move.text}`));
    byId("play-log").replaceChildren(...log.reverse());
  }

  /** @param {Turn} turn */
  #status({ isOver, outcome }) {
    const isUsers = this.#isUsersTurn();
    if (!isOver) {
      return isUsers ? "Your move. Choose an option, here or in the picture." : "The engine is moving…";
    }
    const isUsersWin = isUsers === (outcome === "N");
    const who = isUsers ? "You have" : "The engine has";
    const why = outcome === "N" ? "no move, which wins under misère play" : "no move";
    return `${isUsersWin ? "You win!" : "The engine wins."} ${who} ${why}.`;
  }

  /**
   * @param {Part} part
   * @param {number} index
   * @param {boolean} mayMove
   */
  #partCard(part, index, mayMove) {
    const name = make("span", { className: "muted" }, part.name);
    const title = make("p", {}, make("span", { className: "large" }, part.text), " ", name);
    const card = make("div", { className: "part" }, title);
    if (!mayMove || (part.options.length === 0 && !part.hasMore)) {
      return card;
    }
    const unmarked = part.options.map((option) => ({ ...option, isBest: false })).sort(largerFirst);
    const options = this.#showsHint ? part.options : unmarked;
    const list = chips(options, part.hasMore, ({ to }) => this.#play({ part: index, to }));
    card.append(list);
    if (list.textContent?.endsWith("more")) {
      card.append(this.#typedMove(part, index));
    }
    return card;
  }

  /**
   * For a part with more options than are shown.
   * @param {Part} part
   * @param {number} index
   */
  #typedMove(part, index) {
    const field = make("input", { required: true, placeholder: "Where to?", ariaLabel: `Move from ${part.text} to` });
    const form = make("form", {}, field, make("button", {}, "Move"));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#play({ part: index, to: [], typed: field.value });
    };
    return form;
  }
}

/**
 * An order that does not give the best moves away.
 * @param {Option} a
 * @param {Option} b
 */
const largerFirst = (a, b) => b.text.localeCompare(a.text, "en", { numeric: true });

/** @param {Turn} turn */
function hint({ outcome, parts }) {
  const part = parts.find(({ options }) => options[0]?.isBest);
  if (part) {
    return `${outcome === "D" ? "Keep the draw" : "Win"} by moving from ${part.text} to ${part.options[0].text}.`;
  }
  return {
    P: "Every move loses against best play. Undo goes back to where you may still have won.",
    N: "You can win, but the options are too many to find how.",
    D: "It is a draw, but no move that keeps it was found.",
    "?": "The engine could not decide this position either.",
  }[outcome];
}
