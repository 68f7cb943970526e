// localStorage as JSON. A browser may refuse it, and then the pad works on without.

const RECENT = "pad-recent";
const MOST_RECENT = 6;

/** @typedef {{format: 1, id: string, title: string, at: number}} RecentPad */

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

/** @param {string} id @param {string} title */
export function remember(id, title) {
  write(`${RECENT}:${id}`, { format: 1, id, title, at: Date.now() });
  for (const old of recentPads().slice(MOST_RECENT)) remove(`${RECENT}:${old.id}`);
}
