// The coach's hint. It stays, and its arrow moves on, for as long as the player follows it.

import { byId, find } from "./dom.js";
import { fit } from "./fit.js";
import { touch } from "./regions.js";

/** The answers of the best play that are still to be given. @type {string[]} */
let steps = [];
let following = false;

/** @param {string} html */
export function showHint(html) {
  const hint = byId("hint");
  if (!html && !hint.hasChildNodes()) return;
  hint.innerHTML = html;
  steps = find("[data-best]", hint)?.dataset.best?.split(" ") ?? [];
  point();
  fit();
  if (html) hint.parentElement?.scrollTo({ top: hint.offsetTop });
}

/** @param {string} option the answer being given */
export function noteAnswer(option) {
  following = option === steps.shift() && steps.length > 0;
}

/** Call when a new question is on show. */
export function advanceHint() {
  if (following) point();
  else showHint("");
  following = false;
}

function point() {
  const target = find(`:is(.felt, .answers, .tray) button[data-option="${steps[0]}"]`);
  (target?.closest(".piece, .location, .seat") ?? target)?.classList.add("suggested");
  touch(target);
}
