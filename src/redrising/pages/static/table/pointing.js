// Moving about the lit targets by keyboard, and showing which hand cards a card works with.

import { byId, find, findAll, hit, isShown } from "./dom.js";

/** @type {Record<string, number>} */
const STEP = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** @param {number} step */
function focusNextTarget(step) {
  const targets = findAll(".table button[data-option], .answers > :not([data-option])").filter(isShown);
  const at = targets.findIndex((target) => target === document.activeElement);
  targets.at(at < 0 ? Math.min(step, 0) : (at + step) % targets.length)?.focus();
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || find("dialog[open]")) return;
    const shortcut = findAll("[aria-keyshortcuts]").find(
      (control) =>
        control.getAttribute("aria-keyshortcuts") === event.key.toUpperCase() && isShown(control),
    );
    if (event.key in STEP && !hit(event, "#log-box")) focusNextTarget(STEP[event.key]);
    else if (shortcut && !event.repeat) shortcut.click();
    // A held Enter must not answer the next question too.
    else if (!(event.repeat && event.key === "Enter")) return;
    event.preventDefault();
  });
}

export function showPartners() {
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, (event) => {
      const partners = hit(event, "[data-with]")?.dataset.with?.split(" ") ?? [];
      for (const piece of findAll("[data-piece]", byId("hand"))) {
        piece.classList.toggle("partner", partners.includes(piece.dataset.piece ?? ""));
      }
    });
  }
}

/** Scrolls as little as it takes for a lit target to be in sight. */
export function revealTargets() {
  const targets = findAll(".felt button[data-option]");
  const inSight = targets.some((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  if (!inSight && !find("dialog[open]")) targets[0]?.scrollIntoView({ block: "nearest" });
}
