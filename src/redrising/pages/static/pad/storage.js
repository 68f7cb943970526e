// localStorage as JSON. A browser may refuse it, and then the pad works on without.

const RECENT = "pad-recent";

/** @typedef {{id: string, title: string, started: number | null, shared: boolean}} Listing */
/** @typedef {{format: 1, id: string, title: string, at: number, shared?: boolean}} RecentPad */

/** @param {string} key @param {unknown} value */
export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Full, or switched off.
  }
}

/** @param {string} key */
export function remove(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Switched off.
  }
}

/**
 * The values whose keys begin so, in the order of their keys.
 * @param {string} prefix @returns {any[]}
 */
export function readAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.sort().map((key) => JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return [];
  }
}

/** @returns {RecentPad[]} the newest first */
export function recentPads() {
  return readAll(`${RECENT}:`).sort((one, other) => other.at - one.at);
}

/** @param {number} at in milliseconds */
export function dateOf(at) {
  return new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }).format(at);
}

/** @param {Listing | null} listing */
export function remember(listing) {
  if (!listing) return;
  const { id, title, started, shared } = listing;
  // A pad from before pads had dates keeps the earliest that is known.
  const at = Math.min(started ? started * 1000 : Date.now(), readAll(`${RECENT}:${id}`)[0]?.at ?? Infinity);
  write(`${RECENT}:${id}`, { format: 1, id, title, at, shared });
}
