// The page's side of the worker that runs Python.

import { tell, tellOfEnd, whileStarting, withdraw } from "./notices.js";
import { install } from "./offline.js";
import { build, pathOf, requestFor, word } from "./site.js";
import { count, failureOf } from "./storage.js";

/** @typedef {{body: string, media_type: string, status: number, location: string | null, file_name: string | null}} Reply */

const REVIEW = /^\/t\/[^/]+\/review$/;
const REVIEWER_IDLE_MS = 30_000;
const LAST_WORDS_MS = 500; // for a worker that gives up to say why
const FAULT = 1011; // the closing code of a line whose Python raised an error
const AFTER_A_FAULT_MS = 4000; // before the line is tried again
// The browser's own, as Python outlives the page on show.
const [OwnWorker, later, listen] = [Worker, setTimeout.bind(window), addEventListener.bind(window)];

/** Whether a shared worker can wait for the next document, which then finds Python running. */
let outlivesDocuments = false;
try {
  const probe = Object.defineProperty({}, "extendedLifetime", { get: () => (outlivesDocuments = true) });
  new SharedWorker("https://", probe);
} catch {
  // That is no address, so the options are read and nothing starts.
}

/** @type {Promise<MessagePort | Worker> | undefined} */
let worker;
/** @type {Promise<Reply> | undefined} */
let firstAnswer;

/** A second Python, so that a review holds up nothing else. @type {{worker: Worker, busy: number, idle: number} | undefined} */
let reviewer;

addEventListener("pagehide", async ({ isTrusted }) => {
  const port = isTrusted && (await worker);
  if (port instanceof MessagePort) port.postMessage({ leaving: true });
  else if (port) port.terminate();
});

/** Starts Python, or joins the one that another tab has started. */
export function startPython() {
  // Any other shared worker ends with its document, and WebKit leaves the next one waiting for it.
  return (worker ??= install().then(() => connect(outlivesDocuments))); // so that what it downloads is kept
}

/** @param {boolean} shared @param {boolean} [watched] whether to tell the player if it ends */
function connect(shared, watched = true) {
  const address = new URL("worker.js", import.meta.url);
  const options = /** @type {WorkerOptions} */ ({ type: "module", extendedLifetime: true });
  const made = shared ? new SharedWorker(address, options) : new OwnWorker(address, options);
  const port = made instanceof OwnWorker ? made : made.port;
  let hasEnded = false;
  /** The first cause that is heard is the true one. @param {string} cause */
  function ended(cause) {
    if (hasEnded) return;
    hasEnded = true;
    (watched ? tellOfEnd : (/** @type {string} */ message) => tell(message, true))(word(cause));
    if (cause === "not_loaded" && watched) listen("online", () => location.reload());
  }
  // A browser that refuses storage refuses a shared worker too, and does not say why.
  made.onerror = () => count("pad").then(() => ended("not_loaded"), (error) => tell(word(failureOf(error))));
  port.onmessage = ({ data: { trouble, end, over, lock } }) => {
    if (trouble) tell(word(trouble), trouble !== "full");
    if (end) ended(end);
    for (const key of over ?? []) withdraw(word(key));
    // The worker holds the lock for as long as it lives.
    if (lock && watched) navigator.locks.request(lock, { mode: "shared" }, () => void later(() => ended("stopped"), LAST_WORDS_MS));
  };
  port.postMessage({ build });
  return port;
}

/** @param {object} message @param {Promise<MessagePort | Worker> | Worker} to */
function channelFor(message, to = startPython()) {
  const { port1, port2 } = new MessageChannel();
  Promise.resolve(to).then((port) => port.postMessage(message, [port2]), () => tell(word("refused"), true));
  return port1;
}

/** @param {MessagePort} port @returns {Promise<Reply>} */
const replyOn = (port) => new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));

/** @param {object} message */
async function askReviewer(message) {
  const own = (reviewer ??= { worker: /** @type {Worker} */ (connect(false, false)), busy: 0, idle: 0 });
  clearTimeout(own.idle);
  own.busy++;
  const reply = await replyOn(channelFor(message, own.worker));
  if (--own.busy) return reply;
  own.idle = later(() => {
    own.worker.terminate();
    reviewer = undefined;
  }, REVIEWER_IDLE_MS);
  return reply;
}

/**
 * @param {URL | Location} url @param {string} [method]
 * @param {{form?: object, body?: ArrayBuffer}} [content]
 * @returns {Promise<Reply>}
 */
export function askPython(url, method = "GET", { form, body = new ArrayBuffer(0) } = {}) {
  const message = { request: { ...requestFor(url), method, form }, body };
  if (REVIEW.test(pathOf(url) ?? "")) return askReviewer(message);
  const answer = replyOn(channelFor(message));
  firstAnswer ??= whileStarting(answer);
  return answer;
}

/** As much of a WebSocket as `shared/socket.js` uses. */
export class PythonSocket {
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number}) => void) | null} */
  onclose = null;
  #port;
  #heard = () => {};

  /** @param {URL} url */
  constructor(url) {
    this.#port = channelFor({ line: requestFor(url) });
    this.#port.onmessage = (event) => {
      this.#heard();
      if (typeof event.data !== "number") this.onmessage?.(event);
      else if (event.data !== FAULT) this.onclose?.({ code: event.data });
      else {
        tell(word("fault"), true);
        setTimeout(() => this.onclose?.({ code: FAULT }), AFTER_A_FAULT_MS);
      }
    };
    // A table that was drawn beforehand takes no move until its line is open.
    if (document.body.matches(".at-table")) whileStarting(new Promise((resolve) => (this.#heard = () => resolve(0))));
    this.#pong();
  }

  /** A worker that is starting or thinking cannot answer, and has not gone. */
  #pong() {
    setTimeout(() => this.onmessage?.({ data: '{"type": "pong"}' }));
  }

  /** @param {string} text */
  send(text) {
    if (JSON.parse(text).type === "ping") this.#pong();
    else this.#port.postMessage(text);
  }

  close() {
    this.#heard();
    this.#port.onmessage = null;
    this.#port.postMessage(null);
  }
}
