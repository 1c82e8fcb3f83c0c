// Taking things away, each with the command that makes it again.

import { byId, capitalized, offerChoices, tell, typed } from "./dom.js";
import { wholeGame } from "./law.js";

/** @import {Refusal} from "./api.js" */
/** @import {Picture} from "./picture.js" */
/** @import {About, Offer, Wish} from "./types.js" */

/** The browser has so many milliseconds to start reading a download. */
const downloadPatience = 60000;

/** @type {Record<string, string>} */
const explanations = {
  figure: "A chart for print, of the positions that are on screen.",
  table: "The values of the positions that are on screen.",
  report: "A write-up with the rules, the laws, a table and charts.",
  code: "The law as functions that are exact up to 10^18.",
  proof: "The theorem with its automaton, a drawing of that, or files with which Walnut checks it.",
  rule: "The rule's text, which every command takes. What the controls and switches change is in the flags below.",
};

/**
 * @param {Blob} blob
 * @param {string} name
 */
function download(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadPatience);
  tell("export-done", `Downloaded ${name}.`);
}

export class Exports {
  #dialog = typed("export", HTMLDialogElement);
  #kind = typed("export-kind", HTMLSelectElement);
  #format = typed("export-format", HTMLSelectElement);
  #preview = typed("export-preview", HTMLImageElement);
  #button = typed("export-download", HTMLButtonElement);
  #what = "figure";

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    byId("open-export").onclick = () => {
      this.#dialog.showModal();
      this.#offer(this.#kindOnScreen());
    };
    byId("export-what").onchange = ({ target }) => {
      this.#what = target instanceof HTMLInputElement ? target.value : this.#what;
      this.#format.value = "";
      this.#offer(this.#kind.value);
    };
    this.#kind.onchange = this.#format.onchange = () => this.#offer(this.#kind.value);
    this.#button.onclick = () => this.#download();
    this.#dialog.onclose = () => picture.work.cancel("offer", "download");
    byId("export-copy").onclick = async () => {
      await navigator.clipboard.writeText(byId("export-command").textContent ?? "");
      tell("export-done", "The command is copied.");
    };
  }

  /** The kind of chart that is most like the picture, or "" for the usual one. */
  #kindOnScreen() {
    const { frame, lines, address: { view } } = this.picture;
    const isOfPositions = view.isLosingOnly || this.picture.marks().length > 0 || (view.hasLines && lines.length > 0);
    if (frame?.layout === "map") {
      return isOfPositions ? "losing" : "heatmap";
    }
    return frame?.layout === "fold" ? "fold" : "";
  }

  /**
   * @param {string} kind of chart
   * @returns {About & Wish | null}
   */
  #question(kind) {
    const { frame, address } = this.picture;
    const what = this.#what;
    if (what === "rule") {
      return { game: address.game, what, kind, format: "", wrap: 0, values: [], losing: false };
    }
    if (!frame) {
      return null;
    }
    const isOfTheLaw = what === "code" || what === "proof";
    return {
      game: isOfTheLaw ? wholeGame(frame.description) : frame.description.game,
      ranges: isOfTheLaw ? frame.stateRanges() : this.picture.visibleRanges(),
      what,
      kind,
      format: this.#format.value,
      wrap: frame.layout === "fold" ? frame.width : 0,
      values: this.picture.marks().length > 0 ? ["0", ...this.picture.marks().map(String)] : [],
      losing: address.view.isLosingOnly,
    };
  }

  /** @param {Refusal} refusal */
  #refused = (refusal) => {
    tell("export-done", "");
    tell("export-problem", capitalized(refusal.message));
  };

  /** @param {string} kind */
  #offer(kind) {
    const isRule = this.#what === "rule";
    const question = this.#question(kind);
    this.picture.work.cancel("offer", "download");
    tell("export-about", explanations[this.#what]);
    tell("export-problem", question ? "" : "There is no result yet: mend the rule first.");
    byId("export-stale").hidden = isRule || !document.body.classList.contains("is-stale");
    tell("export-done", "");
    byId("export-kind-label").hidden = this.#what !== "figure";
    byId("export-format-label").hidden = isRule;
    this.#preview.hidden ||= this.#what !== "figure";
    if (!question) {
      byId("export-command").textContent = "";
      return;
    }
    this.picture.work.run("offer", async (task) => {
      const { result } = await task.ask("Preparing", "offer", question);
      this.#showOffer(result);
      if (question.what === "figure") {
        const { payload } = await task.ask("Drawing the figure", "export", { ...question, format: "png" });
        URL.revokeObjectURL(this.#preview.src);
        this.#preview.src = URL.createObjectURL(payload);
        this.#preview.hidden = false;
      }
    }, (refusal) => {
      this.#preview.hidden = true;
      this.#refused(refusal);
    });
  }

  /** @param {Offer} offer */
  #showOffer({ formats, format, kinds, kind, command, needsRule }) {
    offerChoices(this.#format, formats, format);
    if (kinds.length > 0) {
      offerChoices(this.#kind, kinds, kind);
    }
    const reminder = needsRule ? `# with the rule downloaded as ${this.#ruleFile()}\n` : "";
    byId("export-command").textContent = reminder + command;
  }

  #ruleFile() {
    return this.picture.address.game.starlark ? "game.star" : "game.rule";
  }

  #download() {
    const question = this.#question(this.#kind.value);
    if (this.#what === "rule") { // as it stands in the editor, faults and all
      download(new Blob([this.picture.address.game.rule.replace(/\n?$/, "\n")]), this.#ruleFile());
    } else if (question) {
      tell("export-problem", "");
      tell("export-done", "Making the file… Closing this window stops that.");
      this.picture.work.run("download", async (task) => {
        const { result, payload } = await task.ask("Making the file", "export", question);
        download(payload, result.file);
      }, this.#refused);
    }
  }
}
