// The work that is under way. Each kind has one task at a time, so a new one cancels the old.

import { ask, Refusal } from "./api.js";
import { byId, typed } from "./dom.js";

/** @import {Api, Message} from "./types.js" */

/** Work that takes fewer milliseconds shows no bar. */
const barDelay = 300;

export class Task {
  controller = new AbortController();
  label = "";
  /** @type {number | null} */
  share = null;
  isSlow = false;
  /** @type {(notice: Message) => void} */
  onNotice = () => {};

  /**
   * @param {() => void} onChange
   * @param {() => void} again starts the same task anew
   */
  constructor(onChange, again) {
    this.onChange = onChange;
    this.again = again;
  }

  /**
   * @template {keyof Api} Name
   * @param {string} label says what is being done, if it takes a while
   * @param {Name} name
   * @param {Api[Name][0]} question
   */
  ask(label, name, question) {
    /** @param {number | null} share */
    const onProgress = (share) => {
      this.share = share;
      this.onChange();
    };
    this.label = label;
    onProgress(null);
    return ask(name, question, { signal: this.controller.signal, onProgress, onNotice: this.onNotice });
  }

  /** Ends the task here if it has been cancelled. */
  check() {
    this.controller.signal.throwIfAborted();
  }
}

export class Work {
  /** @type {Map<string, Task>} */
  #running = new Map();
  /** @type {Map<string, Task>} */
  #stopped = new Map();

  constructor() {
    byId("work-stop").onclick = () => this.stop();
    byId("work-resume").onclick = () => [...this.#stopped.values()].forEach((task) => task.again());
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) {
        this.stop();
      }
    });
  }

  /**
   * @param {string} kind
   * @param {(task: Task) => Promise<void>} job
   * @param {(refusal: Refusal) => void} onRefusal
   */
  async run(kind, job, onRefusal) {
    this.cancel(kind);
    const task = new Task(() => this.#show(), () => this.run(kind, job, onRefusal));
    this.#running.set(kind, task);
    const timer = setTimeout(() => {
      task.isSlow = true;
      this.#show();
    }, barDelay);
    try {
      await job(task);
    } catch (error) {
      if (task.controller.signal.aborted) {
        return;
      }
      if (!(error instanceof Refusal)) {
        throw error;
      }
      onRefusal(error);
    } finally {
      clearTimeout(timer);
      if (this.#running.get(kind) === task) {
        this.#running.delete(kind);
      }
      this.#show();
    }
  }

  /** @param {...string} kinds */
  cancel(...kinds) {
    for (const kind of kinds) {
      this.#running.get(kind)?.controller.abort();
      this.#running.delete(kind);
      this.#stopped.delete(kind);
    }
    this.#show();
  }

  /**
   * Reports whether a kind of work is running, or waits for the user to go on.
   * @param {string} kind
   */
  has(kind) {
    return this.#running.has(kind) || this.#stopped.has(kind);
  }

  stop() {
    for (const [kind, task] of [...this.#running]) {
      this.cancel(kind);
      this.#stopped.set(kind, task);
    }
    this.#show();
  }

  #show() {
    const slow = [...this.#running.values()].find((task) => task.isSlow);
    document.body.dataset.running = [...this.#running.keys()].join(" ");
    byId("work").hidden = !slow;
    byId("stopped").hidden = this.#stopped.size === 0 || Boolean(slow);
    if (!slow) {
      return;
    }
    if (byId("work-label").textContent !== slow.label) {
      byId("work-label").textContent = slow.label;
    }
    const bar = typed("work-progress", HTMLProgressElement);
    if (slow.share === null) {
      bar.removeAttribute("value");
    } else {
      bar.value = slow.share;
    }
  }
}
