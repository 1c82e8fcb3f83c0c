// The workbench. An edit cancels all work on the old game, and then the picture, the law and the play follow the new one.
// Until the new one has a table, they keep the last good result.

import { Address, usualView } from "./address.js";
import { byId, tell } from "./dom.js";
import { Editor } from "./editor.js";
import { Exports } from "./export.js";
import { RuleFile } from "./file.js";
import { Law } from "./law.js";
import { offerCatalog, offerGuide } from "./library.js";
import { Picture } from "./picture.js";
import { Match } from "./play.js";
import { Inspector } from "./position.js";
import { Settings } from "./settings.js";
import { offerThemes } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { Work } from "./work.js";

/** @import {Refusal} from "./api.js" */
/** @import {Description, Message} from "./types.js" */
/** @import {Task} from "./work.js" */

/** Keys that follow each other within so many milliseconds are one edit. */
const typingPause = 50;
/** If a rule takes more milliseconds to show, what is on the page is marked as old. */
const staleDelay = 400;

class Workbench {
  address = new Address();
  work = new Work();
  editor = new Editor((rule) => {
    this.address.game.rule = rule;
    this.#edited();
  });
  settings = new Settings(this.address, () => this.#edited());
  picture = new Picture(this.address, this.work);
  toolbar = new Toolbar(this.picture, () => this.#moved());
  law = new Law(this.work);
  inspector = new Inspector(this.picture);
  match = new Match(this.picture);
  exports = new Exports(this.picture);
  /** @type {RuleFile | null} */
  file = null;

  #timer = 0;
  #staleTimer = 0;
  /** The game and the states whose law is shown. */
  #lawOf = "";

  constructor() {
    const { picture, toolbar, inspector, match } = this;
    picture.onPoint = (position) => inspector.look(position);
    picture.onChoose = (position, isByKey) => {
      if (match.moveTo(position)) {
        return;
      }
      this.address.view.pin = position;
      inspector.look(null);
      if (isByKey && !this.address.match.isOn) {
        match.begin(picture.frame?.words(position) ?? "", false);
      }
    };
    inspector.onPlay = (start) => match.begin(start, false);
    this.law.onFound = (lines, period) => {
      picture.lines = lines;
      picture.redraw();
      toolbar.offerPeriod(period);
      toolbar.show();
    };
    offerThemes(() => picture.redraw());
    offerCatalog((rule, starlark) => this.#replace(rule, starlark));
    offerGuide((rule, starlark) => this.#replace(rule, starlark));
    addEventListener("popstate", () => this.address.read() && this.#restore());
  }

  start() {
    const hasRule = this.address.read();
    this.editor.show(this.address.game.rule);
    this.work.run("opening", async (task) => {
      const { result } = await task.ask("Opening", "opening", {});
      if (!hasRule) {
        this.address.game = result.game;
        this.address.file.isClean = true;
      }
      this.#restore();
      if (result.file !== "") {
        this.file = new RuleFile(result.file, this.address, (rule) => {
          this.address.game.rule = rule;
          this.address.game.starlark = result.game.starlark;
          this.editor.show(rule);
          this.settings.reset();
          this.#edited();
        });
      }
    }, (refusal) => this.#markStale(refusal.place));
  }

  /** Shows what the address has. */
  #restore() {
    this.editor.show(this.address.game.rule);
    this.settings.reset();
    this.toolbar.reset();
    this.file?.show();
    this.#refresh();
  }

  /**
   * @param {string} rule
   * @param {boolean} starlark
   */
  #replace(rule, starlark) {
    this.address.remember();
    this.address.game = { rule, starlark, sets: [], misere: false, loopy: false, heaps: 0 };
    this.address.view = usualView();
    this.address.match.start = "";
    this.match.end();
    this.#restore();
  }

  #edited() {
    this.work.cancel("game", "law", "position", "play");
    this.file?.show();
    this.address.save();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), typingPause);
  }

  /** Follows a change of the slice. */
  #moved() {
    const description = this.picture.frame?.description;
    if (this.work.has("game")) { // which has asked for the old slice
      this.#refresh();
    } else if (description) {
      this.work.cancel("table");
      const onRefusal = (/** @type {Refusal} */ refusal) => tell("picture-problem", refusal.message);
      this.work.run("slice", (task) => this.#show(task, description), onRefusal);
    }
  }

  #refresh() {
    clearTimeout(this.#staleTimer);
    this.#staleTimer = setTimeout(() => this.#markStale(null), staleDelay);
    this.work.cancel("slice", "table", "law", "position", "play");
    this.#lawOf = "";
    this.work.run("game", async (task) => {
      /** @type {Message[]} */
      const notices = [];
      task.onNotice = (notice) => notices.push(notice);
      const describe = async () => (await task.ask("Reading the rule", "describe", { game: this.address.game })).result;
      let description = await describe();
      if (this.settings.dropOverruled(description)) {
        description = await describe();
      }
      this.settings.show(description);
      const before = this.address.view.of;
      await this.#show(task, description);
      clearTimeout(this.#staleTimer);
      this.editor.showFault(null);
      this.editor.showNotices(notices);
      document.body.classList.remove("is-stale");
      if (before !== this.address.view.of) {
        this.address.match.isOn = false;
        this.address.match.start = "";
      }
      this.match.resume();
    }, (refusal) => this.#markStale(refusal.place)).then(() => this.picture.redraw());
  }

  /**
   * @param {Task} task
   * @param {Description} description
   */
  async #show(task, description) {
    await this.picture.open(task, description);
    const name = description.name || "The game";
    const play = description.game.misere && !description.isMisere ? ", under misère play" : "";
    byId("game-name").textContent = name + play;
    document.title = `${name} – sprague`;
    tell("about", description.about);
    this.toolbar.show();
    this.inspector.look(null);
    const ranges = this.picture.frame?.stateRanges() ?? [];
    const lawOf = JSON.stringify([description.game, ranges]);
    if (lawOf !== this.#lawOf) {
      this.#lawOf = lawOf;
      this.law.seek(description, ranges);
    }
  }

  /** @param {Message | null} fault */
  #markStale(fault) {
    clearTimeout(this.#staleTimer);
    this.editor.showFault(fault);
    this.editor.showNotices([]);
    document.body.classList.toggle("is-stale", this.picture.table !== null);
  }
}

new Workbench().start();
