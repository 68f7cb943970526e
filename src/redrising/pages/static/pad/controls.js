// Turns taps and typing into changes. The markup names them: `data-change` on a button,
// `data-number` on a stepper and `data-text` on a text box each hold a change as JSON.

import { one } from "../site/dom.js";

/** @typedef {import("./outbox.js").Change} Change */

/** Long enough that the "1" of "12" is not sent by itself. */
const TYPING_MS = 350;

/** @param {(change: Change) => void} send */
export function listen(send) {
  /** @type {HTMLInputElement | null} */
  let typedIn = null;
  let timer = 0;

  function sendTyped() {
    clearTimeout(timer);
    const box = typedIn;
    typedIn = null;
    if (box?.dataset.text) return send({ ...JSON.parse(box.dataset.text), value: box.value.replace(/\p{Cs}/gu, "") });
    const stepper = box?.closest("[data-number]");
    if (!box?.value || !(stepper instanceof HTMLElement)) return;
    if (box.reportValidity()) send({ ...JSON.parse(stepper.dataset.number ?? ""), value: box.valueAsNumber });
  }

  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.closest("[data-number], [data-text]")) return;
    typedIn = target;
    clearTimeout(timer);
    timer = setTimeout(sendTyped, TYPING_MS);
  });
  document.addEventListener("change", sendTyped);
  addEventListener("pagehide", sendTyped);
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "number") target.select();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const stepper = button.closest("[data-number]");
    const { change, confirm: question } = button.dataset;
    // Safari gives a tapped button no focus, and redraws go by where the focus is.
    if (stepper || change) button.focus({ preventScroll: true });
    if (stepper instanceof HTMLElement) {
      send({ ...JSON.parse(stepper.dataset.number ?? ""), value: stepped(stepper, button) });
    } else if (change && (!question || confirm(question))) {
      // A step of the walk-through cannot be taken twice, so a double tap is one tap.
      if (button.matches(".pending") && "at" in JSON.parse(change)) return;
      button.closest(".player-menu")?.removeAttribute("open");
      send(JSON.parse(change));
    }
  });
}

/** @param {HTMLElement} stepper @param {HTMLButtonElement} button */
function stepped(stepper, button) {
  if (!button.dataset.step) return Number(button.value);
  const box = /** @type {HTMLInputElement} */ (one(stepper, "input"));
  const wanted = Math.round(Number(box.value)) + Number(button.dataset.step);
  return Math.max(0, Math.min(wanted, Number(box.max)));
}
