// Dialogs whose content the server draws on request: the banished cards, the score and so on.

import { find, findAll, hit } from "./dom.js";

/** @type {number | null} */
let seat = null;

/** @param {HTMLElement} body */
async function load(body) {
  const query = new URLSearchParams({ lang: document.documentElement.lang });
  if (seat !== null) query.set("seat", String(seat));
  const response = await fetch(`${location.pathname}/sheets/${body.dataset.sheet}?${query}`).catch(
    () => null,
  );
  if (!response?.ok) return body.replaceChildren(body.dataset.failed ?? "");
  body.innerHTML = await response.text();
}

export function listenForSheets() {
  document.addEventListener("click", (event) => {
    const dialog = hit(event, "[data-dialog]")?.dataset.dialog;
    const body = dialog && find(`#${dialog} [data-sheet]`);
    if (body) void load(body);
  });
  // On a shared screen the next person must not find what the last one looked at.
  for (const body of findAll("[data-sheet]")) {
    body.closest("dialog")?.addEventListener("close", () => body.replaceChildren());
  }
}

/** @param {number | null} shown the seat whose view the table now shows */
export function refreshSheets(shown) {
  seat = shown;
  const body = find("dialog[open] [data-sheet][data-live]");
  if (body && !body.contains(document.activeElement)) void load(body);
}
