// Asking the server. An answer is lines of JSON, and after the last of them any bytes of the result.

/** @import {Api, Message} from "./types.js" */

const token = new URLSearchParams(location.search).get("token") ?? "";
const lineFeed = 10;

/** A Refusal has a line and a column if it is about a place in the rule. */
export class Refusal extends Error {
  /** @param {Message} message */
  constructor(message) {
    super(message.text);
    this.place = message;
  }
}

/** @param {string} text */
export const refusal = (text) => new Refusal({ text, line: 0, column: 0 });

/**
 * @typedef {object} Listener
 * @property {AbortSignal} [signal] ends the work on the server too
 * @property {(share: number | null) => void} [onProgress] gets null if the total is not known
 * @property {(notice: Message) => void} [onNotice]
 */

/**
 * @template {keyof Api} Name
 * @param {Name} name
 * @param {Api[Name][0]} question
 * @param {Listener} listener
 * @returns {Promise<{result: Api[Name][1], payload: Blob}>}
 */
export async function ask(name, question, listener = {}) {
  const request = { method: "POST", headers: { "X-Token": token }, body: JSON.stringify(question) };
  try {
    const response = await fetch(`api/${name}`, { ...request, signal: listener.signal });
    if (!response.ok || !response.body) {
      throw refusal(await response.text());
    }
    const { json, payload } = await readAnswer(response.body.getReader(), listener);
    listener.signal?.throwIfAborted();
    return { result: JSON.parse(json).result, payload };
  } catch (error) {
    if (error instanceof TypeError) { // which is how fetch says that the connection failed
      throw refusal("The workbench has stopped. Your rule is still here, and in the address of this page.");
    }
    throw error;
  }
}

/**
 * Passes on the lines before the result.
 * @param {ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>} reader
 * @param {Listener} listener
 */
async function readAnswer(reader, listener) {
  const decoder = new TextDecoder();
  let json = "";
  let hasResult = false;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const rest = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    let chunk = read.value;
    while (!hasResult && chunk.length > 0) {
      const end = chunk.indexOf(lineFeed) + 1 || chunk.length;
      json += decoder.decode(chunk.subarray(0, end), { stream: true });
      chunk = chunk.subarray(end);
      hasResult = json.endsWith("\n") && json.startsWith('{"result"');
      if (json.endsWith("\n") && !hasResult) {
        passOn(JSON.parse(json), listener);
        json = "";
      }
    }
    rest.push(chunk);
  }
  if (!hasResult) {
    throw refusal("The answer broke off.");
  }
  return { json, payload: new Blob(rest) };
}

/**
 * @param {{error?: Message, notice?: Message, progress?: {done: number, total: number}}} line
 * @param {Listener} listener
 */
function passOn({ error, notice, progress }, listener) {
  if (error) {
    throw new Refusal(error);
  }
  if (notice) {
    listener.onNotice?.(notice);
  }
  if (progress) {
    listener.onProgress?.(progress.total > 0 ? progress.done / progress.total : null);
  }
}
