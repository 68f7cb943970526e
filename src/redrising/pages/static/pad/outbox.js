// Changes on their way to the server. They wait in localStorage, so that neither a reload nor a
// dropped connection loses one; each has an id, so that one sent twice counts once.

import { readAll, remove, write } from "./storage.js";

/** @typedef {{op: string, id?: string, player?: number, card?: string, [field: string]: unknown}} Change */
/** @typedef {{revision: number, holders: Record<string, number>, regions: Record<string, string>, refused?: string[]}} State */

const BATCH = 12;
const SHORTEST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 4000;
const TIMEOUT_MS = 15000;
const TRY_AGAIN = [408, 429];

export class Outbox {
  #busy = false;
  #waitMs = SHORTEST_WAIT_MS;
  #timer = 0;
  #count = 0;
  /** The newest revision that the server has told of. */
  #announced = 0;

  /**
   * @param {string} pad @param {number} revision
   * @param {{state: (state: State) => void, refused: (message: string) => void, online: (online: boolean) => void}} on
   */
  constructor(pad, revision, on) {
    this.pad = pad;
    this.revision = revision;
    this.on = on;
    /** @type {Change[]} */
    this.waiting = readAll(this.#key(""));
  }

  /** @param {Change} change */
  send(change) {
    // Ids sort in the order of making, which is the order in which they are read back.
    const order = `${Date.now()}${String(this.#count++ % 1000).padStart(3, "0")}`;
    const entry = { ...change, id: `${order}-${Math.random().toString(36).slice(2, 8)}` };
    write(this.#key(entry.id), entry);
    this.waiting.push(entry);
    this.flush();
  }

  /** @param {number} revision */
  announce(revision) {
    this.#announced = Math.max(this.#announced, revision);
    this.flush();
  }

  async flush() {
    if (this.#busy || !(this.waiting.length || this.#announced > this.revision)) return;
    clearTimeout(this.#timer);
    this.#busy = true;
    const answered = await this.#exchange(this.waiting.slice(0, BATCH));
    this.#busy = false;
    this.on.online(answered);
    this.#waitMs = answered ? SHORTEST_WAIT_MS : Math.min(this.#waitMs * 2, LONGEST_WAIT_MS);
    if (answered) this.flush();
    else this.#timer = setTimeout(() => this.flush(), this.#waitMs);
  }

  /**
   * Sends the changes, or with none asks for the pad. False when it must be tried again.
   * @param {Change[]} changes
   */
  async #exchange(changes) {
    const query = `?lang=${document.documentElement.lang}`;
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const request = changes.length
      ? fetch(`/pad/${this.pad}/changes${query}`, { method: "POST", body: JSON.stringify({ changes }), signal })
      : fetch(`/pad/${this.pad}/state${query}`, { signal });
    const response = await request.catch(() => null);
    const reply = await response?.json().catch(() => null);
    // Anything but our own JSON comes from a proxy or a network's login page.
    if (!response || !reply || response.status >= 500 || TRY_AGAIN.includes(response.status)) return false;
    for (const { id } of this.waiting.splice(0, changes.length)) remove(this.#key(id ?? ""));
    if (response.ok) {
      this.revision = reply.revision;
      this.on.state(reply);
    }
    const refusals = response.ok ? reply.refused : [reply.error?.message];
    if (refusals?.length) this.on.refused([...new Set(refusals)].join(" "));
    return true;
  }

  /** @param {string} id */
  #key(id) {
    return `pad-change:${this.pad}:${id}`;
  }
}
