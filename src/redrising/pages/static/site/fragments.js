/** @type {WeakMap<HTMLElement, object>} */
const newestRequest = new WeakMap();

/** @param {HTMLElement} state @param {string | undefined} message */
export function showFailure(state, message) {
  state.className = "notice error";
  state.textContent = message ?? "";
}

/**
 * Fetches a piece of a page, while `state` says that it is coming or why it did not come.
 * Gives null on failure, and when a later request has overtaken this one.
 * @param {HTMLElement} state @param {string} address @param {RequestInit} [request]
 */
export async function fetchFragment(state, address, request = {}) {
  newestRequest.set(state, request);
  state.className = "thinking";
  state.textContent = state.dataset.thinking ?? "";
  const response = await fetch(address, request).catch(() => null);
  const html = (await response?.text().catch(() => "")) ?? "";
  if (newestRequest.get(state) !== request) return null;
  if (response?.ok && html) {
    state.textContent = "";
    return html;
  }
  const errorPage = new DOMParser().parseFromString(html, "text/html");
  showFailure(state, errorPage.querySelector(".gate-message")?.textContent ?? state.dataset.failed);
  return null;
}
