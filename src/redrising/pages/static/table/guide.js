// The guided game's notes, which turn like pages and light the part of the table that they explain.

import { find, findAll, hit } from "./dom.js";
import { fit } from "./fit.js";

export function spotlight() {
  const lesson = find("#guide .lesson:not([hidden])");
  document.body.dataset.spotlight = lesson?.dataset.spot ?? "";
  // The arrow belongs to the last page.
  document.body.toggleAttribute("data-reading", Boolean(lesson?.nextElementSibling));
}

export function listenToGuide() {
  document.addEventListener("click", (event) => {
    const turn = hit(event, "[data-lesson]");
    if (!turn) return;
    const lessons = findAll("#guide .lesson");
    lessons.forEach((lesson, page) => (lesson.hidden = page !== Number(turn.dataset.lesson)));
    find("#guide .lesson:not([hidden]) h2")?.focus();
    spotlight();
    fit();
  });
}
