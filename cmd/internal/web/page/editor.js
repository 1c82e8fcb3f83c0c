// The rule's text, its faults and its warnings.

import { byId, capitalized, make, typed } from "./dom.js";

/** @import {Message} from "./types.js" */

const keywords = new Set(
  ("take move split octal first name about param let position unordered state play misere loopy stop require " +
    "range claim for in if except upto and or not xor def return else elif while").split(" "),
);

/** A longer rule is shown without colours, so that typing stays quick. */
const longestColoured = 20000;

export class Editor {
  #area = typed("rule", HTMLTextAreaElement);
  /** @type {Message | null} */
  #fault = null;

  /** @param {(rule: string) => void} onEdit */
  constructor(onEdit) {
    this.#area.oninput = () => {
      this.#fault = null;
      this.#mirror();
      onEdit(this.#area.value);
    };
  }

  /** @param {string} rule */
  show(rule) {
    this.#area.value = rule;
    this.showFault(null);
  }

  /** @param {Message | null} fault */
  showFault(fault) {
    this.#fault = fault;
    this.#area.ariaInvalid = String(fault !== null);
    byId("rule-problem").hidden = fault === null;
    byId("rule-problem").replaceChildren(...(fault ? this.#placed(fault) : []));
    this.#mirror();
  }

  /** @param {Message[]} notices */
  showNotices(notices) {
    byId("notices").hidden = notices.length === 0;
    byId("notices").replaceChildren(...notices.map((notice) => make("li", {}, ...this.#placed(notice))));
  }

  /** @param {Message} message */
  #placed(message) {
    if (message.line === 0) {
      return [capitalized(message.text)];
    }
    const place = `Line ${message.line}, column ${message.column}`;
    return [make("button", { className: "place", onclick: () => this.#goTo(message) }, place), `: ${message.text}`];
  }

  /** @param {Message} place */
  #goTo({ line, column }) {
    const lines = this.#area.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
    const offset = before.join("\n").length;
    this.#area.focus();
    this.#area.setSelectionRange(offset, offset);
  }

  #mirror() {
    const colour = this.#area.value.length > longestColoured ? (/** @type {string} */ text) => [text] : coloured;
    const lines = document.createDocumentFragment();
    this.#area.value.split("\n").forEach((text, i) => {
      const fault = this.#fault?.line === i + 1 ? this.#fault : null;
      lines.append(fault ? faultyLine(text, fault.column) : make("div", {}, ...colour(text)));
    });
    byId("mirror").replaceChildren(lines);
  }
}

/** @param {string} line */
function coloured(line) {
  const freeText = /^(\s*(?:name|about))(\s[^=].*)$/.exec(line);
  if (freeText) {
    return [make("span", { className: "keyword" }, freeText[1]), freeText[2]];
  }
  return line.split(/(#.*|\w+)/).map((word) => {
    if (word.startsWith("#")) {
      return make("span", { className: "comment" }, word);
    }
    return keywords.has(word) ? make("span", { className: "keyword" }, word) : word;
  });
}

/**
 * @param {string} line
 * @param {number} column counts characters from 1
 */
function faultyLine(line, column) {
  const characters = [...line];
  const place = Math.max(column - 1, 0);
  const mark = make("mark", {}, characters[place] ?? " ");
  const after = characters.slice(place + 1).join("");
  return make("div", { className: "is-faulty" }, characters.slice(0, place).join(""), mark, after);
}
