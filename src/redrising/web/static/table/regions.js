// Swapping the server's HTML into the page, with focus and scroll kept.

import { byId, find, findAll, isShown } from "./dom.js";

/** The server's last word on each region, by id. */
const latest = /** @type {Map<string, string>} */ (new Map());
/** The regions whose content on the page differs from that. */
const stale = /** @type {Set<string>} */ (new Set());

/** @param {Record<string, string>} regions */
export function receive(regions) {
  for (const [id, html] of Object.entries(regions)) {
    if (latest.get(id) !== html) stale.add(id);
    latest.set(id, html);
  }
}

/**
 * Notes that an animation changed a region, so that the next `redraw` puts it right.
 * @param {Element | null} element
 */
export function touch(element) {
  const region = element?.closest("[data-region]");
  if (region) stale.add(region.id);
}

export function redraw() {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement ? focused.dataset.key : undefined;
  const wasMove = Boolean(focused?.closest("[data-option], #prompt, #curtain"));
  const scrolls = findAll("[data-scroll]").map((box) => ({
    name: box.dataset.scroll,
    top: box.scrollTop,
  }));
  for (const id of stale) {
    const html = latest.get(id);
    if (html !== undefined) byId(id).innerHTML = html;
  }
  stale.clear();
  for (const { name, top } of scrolls) {
    if (top) find(`[data-scroll="${name}"]`)?.scrollTo({ top });
  }
  if (!focused || focused.isConnected) return;
  // After a move the new question is read first; otherwise the reader keeps their place.
  const same = wasMove ? null : find(`[data-key="${key}"]`);
  (same && isShown(same) ? same : byId("question")).focus({ preventScroll: true });
}
