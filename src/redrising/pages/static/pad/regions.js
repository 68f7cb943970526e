// Puts the server's HTML into the page without disturbing a finger, a caret or the focus.

import { all, one } from "../site/dom.js";

/** How long after a finger lifts its click may still be on the way. */
const CLICK_MS = 120;

const latest = /** @type {Map<string, string>} */ (new Map());
const stale = /** @type {Set<string>} */ (new Set());
let pressed = false;
let release = 0;
let afterRedraw = () => {};

/** @param {() => void} callback */
export function onRedraw(callback) {
  afterRedraw = callback;
}

/** @param {Record<string, string>} regions */
export function receive(regions) {
  for (const [id, html] of Object.entries(regions)) {
    if (latest.get(id) !== html) stale.add(id);
    latest.set(id, html);
  }
  redraw();
}

/**
 * Notes that the page changed a region ahead of the server, which may yet disagree.
 * @param {Element} element
 */
export function touch(element) {
  latest.delete(element.closest("[data-region]")?.id ?? "");
}

/** @param {Element} element what tells it from its fellows, before and after a redraw */
function keyOf(element) {
  const names = ["data-key", "data-change", "data-choose", "data-card"];
  return names.map((name) => element.getAttribute(name)).find(Boolean);
}

function redraw() {
  if (pressed) return;
  const focused = document.activeElement;
  for (const id of stale) {
    const [region, html] = [one(document, `#${id}`), latest.get(id)];
    const hasFocus = focused !== null && region.contains(focused);
    if (html === undefined || (hasFocus && focused instanceof HTMLInputElement)) continue;
    const open = all(region, "details[open]").map(keyOf);
    region.innerHTML = html;
    for (const details of all(region, "details")) if (open.includes(keyOf(details))) details.setAttribute("open", "");
    stale.delete(id);
    if (hasFocus) refocus(region, keyOf(focused));
  }
  afterRedraw();
}

/** @param {HTMLElement} region @param {string | null | undefined} key */
function refocus(region, key) {
  const same = key ? all(region, "button, summary, a, [tabindex]").find((other) => keyOf(other) === key) : null;
  const step = region.querySelector("[data-key=step]");
  if (same && !same.closest("details:not([open]) > :not(summary)")) same.focus({ preventScroll: true });
  else if (step instanceof HTMLElement) step.focus();
  else {
    region.tabIndex = -1;
    region.focus({ preventScroll: true });
  }
}

document.addEventListener("pointerdown", () => {
  clearTimeout(release);
  pressed = true;
});

for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(type, () => {
    clearTimeout(release);
    release = setTimeout(() => {
      pressed = false;
      redraw();
    }, CLICK_MS);
  });
}

document.addEventListener("click", () => {
  pressed = false;
  setTimeout(redraw);
});
document.addEventListener("focusout", ({ target }) => target instanceof HTMLInputElement && setTimeout(redraw));
