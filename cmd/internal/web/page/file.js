// The file that the command named. It is written only on Save, and only if the page has seen its present text.

import { ask, Refusal } from "./api.js";
import { byId, capitalized, tell, typed } from "./dom.js";

/** @import {Address} from "./address.js" */
/** @import {StoredRule} from "./types.js" */

/** The file is looked at every so many milliseconds, which also works on a network drive. */
const pollInterval = 1000;
const gone = "gone";

export class RuleFile {
  #button = typed("save", HTMLButtonElement);
  /** @type {StoredRule | null} */
  #stored = null;
  /** Looks and saves take turns, so that an old look never follows a save. */
  #queue = Promise.resolve();

  /**
   * @param {string} name
   * @param {Address} address
   * @param {(rule: string) => void} onLoad
   */
  constructor(name, address, onLoad) {
    this.name = name;
    this.address = address;
    this.onLoad = onLoad;
    this.#button.hidden = false;
    this.#button.onclick = () => this.#save();
    byId("file-load").onclick = () => {
      tell("file-problem", "");
      address.remember();
      this.#adopt();
    };
    byId("file-keep").onclick = () => {
      tell("file-problem", "");
      address.file.version = this.#stored?.version ?? "";
      this.show();
    };
    addEventListener("keydown", (event) => {
      if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.#save();
      }
    });
    this.#poll();
  }

  /** Follows an edit of the rule. */
  show() {
    const { file, game } = this.address;
    const stored = this.#stored;
    if (!stored) {
      file.isClean = false;
      return;
    }
    const isSaved = stored.version !== gone && stored.text === game.rule;
    if (isSaved) {
      file.version = stored.version;
    }
    const hasChanged = stored.version !== file.version;
    file.isClean = isSaved;
    this.#button.disabled = isSaved;
    byId("file-name").textContent = isSaved ? this.name : `${this.name} (not saved)`;
    byId("file-changed").hidden = !hasChanged;
    byId("file-load").hidden = stored.version === gone;
    const what = stored.version === gone ? "has been removed" : "has been changed outside this page";
    tell("file-changed-text", `${this.name} ${what}. If you keep your text, Save will write it there.`);
    this.address.save();
  }

  #adopt() {
    if (this.#stored) {
      this.address.file.version = this.#stored.version;
      this.onLoad(this.#stored.text);
    }
  }

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    this.#queue = this.#queue.then(step).catch((error) => {
      if (!(error instanceof Refusal)) {
        reportError(error);
      }
      tell("file-problem", capitalized(error.message));
    });
    return this.#queue;
  }

  async #poll() {
    await this.#enqueue(async () => {
      const { result } = await ask("file", {});
      const { file, game } = this.address;
      const isNew = result.version !== this.#stored?.version;
      this.#stored = result;
      if (file.isClean && result.version !== gone && result.text !== game.rule) {
        this.#adopt();
      } else if (isNew) {
        this.show();
      }
    });
    setTimeout(() => this.#poll(), pollInterval);
  }

  #save() {
    this.#enqueue(async () => {
      tell("file-problem", "");
      const { result } = await ask("save", { game: this.address.game, version: this.address.file.version });
      this.#stored = result;
      this.address.file.version = result.version;
      this.show();
    });
  }
}
