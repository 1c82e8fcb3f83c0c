// The laws of the game. A first look shows soon, and the full search and the proof follow.

import { Refusal } from "./api.js";
import { byId, capitalized, make } from "./dom.js";

/** @import {Analysis, Description, Finding, Game, Line, Proof} from "./types.js" */
/** @import {Task, Work} from "./work.js" */

/** The panel has these parts, from the top. */
const parts = /** @type {const} */ (["laws", "length", "period", "claim", "proof", "quotient", "facts"]);

/**
 * The game whose law is wanted: one of any length has a law for all lengths.
 * @param {Description} description
 * @returns {Game}
 */
export const wholeGame = ({ game }) => ({ ...game, heaps: 0 });

export class Law {
  /** @type {Map<typeof parts[number], HTMLElement[]>} */
  #shown = new Map();
  /** @type {(lines: Line[], period: bigint) => void} */
  onFound = () => {};

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
  }

  /**
   * @param {Description} description
   * @param {string[]} ranges of the states
   */
  seek(description, ranges) {
    this.#shown.clear();
    this.onFound([], 0n);
    this.#show("laws", [
      make("p", { className: "muted while-seeking" }, "Looking for a law…"),
      make("p", { className: "muted once-stopped" }, "The search for a law has stopped."),
    ]);
    this.work.run("law", (task) => this.#seek(task, description, ranges), (refusal) =>
      this.#show("laws", [note(capitalized(refusal.message))]),
    );
  }

  /**
   * @param {Task} task
   * @param {Description} description
   * @param {string[]} ranges
   */
  async #seek(task, description, ranges) {
    const about = { game: wholeGame(description), ranges };
    const look = async (/** @type {boolean} */ isFirstLook) => {
      const { result } = await task.ask("Looking for a law", "analyze", { ...about, isFirstLook });
      this.#showAnalysis(result);
      return result;
    };
    const first = await look(true).catch(unlessRefused);
    const analysis = await look(false).catch((error) => first ? (unlessRefused(error) ?? first) : Promise.reject(error));
    const isProved = analysis.findings.some((finding) => finding.basis === "proved");
    /** @type {(command: string, label: string) => Promise<{text: string, period: string} | null>} */
    const say = (command, label) =>
      task.ask(label, "say", { ...about, command }).then(({ result }) => result, unlessRefused);

    const proof = await task.ask("Looking for a proof", "prove", about).catch(unlessRefused);
    if (proof && (proof.result.reason === "" || !isProved)) {
      this.#show("proof", [proofCard(proof.result)]);
    }
    const verdict = description.hasClaim && !description.game.misere && (await say("check", "Checking the claim"));
    if (verdict) {
      this.#show("claim", [wordsCard("The rule's claim", verdict.text)]);
    }
    if (description.anyLength && analysis.findings.every((finding) => finding.kind === "none")) {
      await this.#seekAtLength(task, description.game);
    }
    if (description.anyLength || description.coordinates.length > 1) {
      return;
    }
    const quotient = (description.isMisere || description.game.misere) && (await say("quotient", "Finding the quotient"));
    if (quotient) {
      this.#show("quotient", [details("The misère quotient", make("pre", { tabIndex: 0 }, quotient.text))]);
    }
    const isLoopy = description.isLoopy || description.game.loopy; // then it would reach no further
    const period = !isProved && !isLoopy && (await say("period", "Looking further for a period"));
    if (period) {
      this.#show("period", [wordsCard("A longer search", period.text)]);
      this.onFound([], BigInt(period.period) || BigInt(analysis.period));
    }
  }

  /**
   * A game with no law for all lengths may have one for the length in the picture.
   * @param {Task} task
   * @param {Game} game
   */
  async #seekAtLength(task, game) {
    const answer = await task.ask("Looking for a law", "analyze", { game, isFirstLook: false }).catch(unlessRefused);
    if (answer) {
      const laws = answer.result.findings.filter((finding) => finding.basis !== "computed");
      this.#show("length", [make("h3", {}, `For positions of length ${game.heaps}`), ...laws.map(findingCard)]);
      this.onFound(answer.result.lines, BigInt(answer.result.period));
    }
  }

  /** @param {Analysis} analysis */
  #showAnalysis({ findings, scope, lines, period }) {
    const facts = findings.filter((finding) => finding.basis === "computed");
    const laws = findings.filter((finding) => finding.basis !== "computed");
    const list = make("ul", {}, ...facts.map((fact) => make("li", {}, fact.text)));
    this.#show("facts", facts.length > 0 ? [details("Facts about the table", note(`For ${scope}:`), list)] : []);
    this.#show("laws", laws.map(findingCard));
    this.onFound(lines, BigInt(period));
  }

  /**
   * Leaves the other parts in place, so that one that the user has opened stays open.
   * @param {typeof parts[number]} part
   * @param {HTMLElement[]} elements
   */
  #show(part, elements) {
    this.#shown.set(part, elements);
    byId("law").replaceChildren(...parts.flatMap((name) => this.#shown.get(name) ?? []));
  }
}

/**
 * For a step that the others can do without.
 * @param {unknown} error
 */
function unlessRefused(error) {
  if (error instanceof Refusal) {
    return null;
  }
  throw error;
}

/** @param {string} text */
const note = (text) => make("p", { className: "muted" }, text);

/**
 * @param {string} summary
 * @param {...HTMLElement} content
 */
const details = (summary, ...content) => make("details", {}, make("summary", {}, summary), ...content);

/** @param {boolean} isProved */
const badge = (isProved) =>
  make("span", { className: isProved ? "badge proved" : "badge observed" }, isProved ? "✓ Proved" : "Observed");

/** @param {Finding} finding */
function findingCard({ kind, text, formula, proof, basis, checkedTo }) {
  if (kind === "none") {
    return note(`${text} Searched up to ${checkedTo}.`);
  }
  const isProved = basis === "proved";
  const card = make("div", { className: isProved ? "finding is-proved" : "finding" });
  card.append(make("p", {}, badge(isProved), " ", text));
  if (formula !== "") {
    card.append(make("p", { className: "formula" }, formula));
  }
  card.append(note(isProved ? capitalized(proof) : `It holds up to ${checkedTo}. That is not a proof.`));
  return card;
}

/** @param {Proof} proof */
function proofCard({ reason, states, theorem, digits, proof, conditions }) {
  if (reason !== "") {
    return note(`No proof was found: ${reason}.`);
  }
  const card = details(
    `The proof, by an automaton of ${states} state${states === 1 ? "" : "s"}`,
    make("p", {}, make("b", {}, "Theorem. "), theorem),
    note(digits),
    make("p", {}, make("b", {}, "Proof. "), proof),
    make("ol", {}, ...conditions.map((condition) => make("li", {}, condition))),
  );
  card.id = "proof";
  return card;
}

/**
 * @param {string} title
 * @param {string} text
 */
const wordsCard = (title, text) =>
  make("div", { className: "finding" }, make("h3", {}, title), make("p", { className: "words" }, text.trim()));
