// No text is cut off: a box that overflows shows less detail, step by step, and scrolls at last.
// `data-fit` gives the number of steps, and the style sheets say what each `data-density` drops.

import { findAll } from "./dom.js";

/** @param {HTMLElement[]} boxes */
function tighten(boxes) {
  while (boxes.length) {
    // All reads come before all writes, so that a step costs one layout.
    boxes = boxes.filter(
      (box) =>
        box.scrollHeight > box.clientHeight + 1 &&
        Number(box.dataset.density ?? 0) < Number(box.dataset.fit),
    );
    for (const box of boxes) box.dataset.density = String(Number(box.dataset.density ?? 0) + 1);
  }
}

export function fit() {
  // Where the board scrolls as a whole, as on a phone, it is fitted as a whole.
  const boxes = findAll("[data-fit]").filter(
    (box) => getComputedStyle(box).getPropertyValue("--fitted").trim() === "1",
  );
  const scrolls = boxes.map((box) => box.scrollTop);
  for (const box of findAll("[data-density]")) delete box.dataset.density;
  tighten(boxes);
  boxes.forEach((box, index) => {
    if (scrolls[index]) box.scrollTop = scrolls[index];
  });
}
