// The guided game's notes, which turn like pages and light the part of the table that they explain.

import { find, findAll, hit } from "./dom.js";
import { fit } from "./fit.js";

export function spotlight() {
  document.body.dataset.spotlight = find("#guide .lesson:not([hidden])")?.dataset.spot ?? "";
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
