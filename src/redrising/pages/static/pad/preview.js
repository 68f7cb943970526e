// Shows at once the changes that the server has not confirmed yet.

import { all, one } from "../site/dom.js";
import { CARDS } from "./picker.js";
import { touch } from "./regions.js";

/** @typedef {import("./outbox.js").Change} Change */

const ONE_OF_SEVERAL = ["fact", "done", "role", "wild"];

/**
 * Who holds which card, once these changes are made.
 * @param {Record<string, number>} confirmed @param {Change[]} changes
 */
export function holdersAfter(confirmed, changes) {
  const holders = new Map(Object.entries(confirmed));
  for (const { op, card = "", player = 0 } of changes) {
    if (op === "add_card" && !holders.has(card)) holders.set(card, player);
    if (op === "remove_card" && holders.get(card) === player) holders.delete(card);
  }
  return holders;
}

/** @param {Change[]} changes */
export function preview(changes) {
  for (const change of changes) {
    if (change.op === "add_card" || change.op === "remove_card") previewHand(change);
    else if (change.op === "name") previewName(change);
    else if (!previewNumber(change)) previewButton(change);
  }
}

/** @param {Change} change */
function previewHand({ op, player, card }) {
  const hand = document.querySelector(`[data-hand="${player}"]`);
  const held = hand?.querySelector(`[data-held="${card}"]`);
  const found = CARDS.find(({ id }) => id === card);
  if (!hand || !found) return;
  touch(hand);
  if (op === "remove_card") return held?.remove();
  if (held) return;
  const strip = Object.assign(document.createElement("span"), { className: found.button.className });
  strip.append(...found.button.cloneNode(true).childNodes);
  strip.querySelector("small")?.remove();
  const remove = Object.assign(document.createElement("button"), { type: "button", textContent: "×" });
  remove.dataset.change = JSON.stringify({ op: "remove_card", player, card });
  remove.ariaLabel = `${one(document, "#pad").dataset.remove}${found.name}`;
  const item = document.createElement("li");
  item.dataset.held = card;
  item.append(strip, remove);
  hand.append(item);
}

/** @param {Change} change */
function previewName({ player, value }) {
  const box = document.querySelector(`[data-key="name-${player}"]`);
  if (!(box instanceof HTMLInputElement)) return;
  touch(box);
  if (box !== document.activeElement) box.value = String(value);
}

/** @param {Change} change */
function previewNumber({ op, track, player, fact, value }) {
  const stepper = document.querySelector(`[data-field="${op === "track" ? `${track}-${player}` : fact}"]`);
  if (!stepper) return false;
  touch(stepper);
  stepper.classList.remove("unset");
  const box = /** @type {HTMLInputElement} */ (one(stepper, "input"));
  if (box !== document.activeElement) box.value = String(value);
  for (const pick of all(stepper, ".stepper-picks button")) {
    pick.ariaPressed = String(pick.getAttribute("value") === String(value));
  }
  return true;
}

/** @param {Change} change */
function previewButton(change) {
  const sent = JSON.stringify({ ...change, id: undefined });
  for (const button of all(document, "[data-change]")) {
    if (JSON.stringify(JSON.parse(button.dataset.change ?? "")) !== sent) continue;
    touch(button);
    button.classList.add("pending");
    if (!ONE_OF_SEVERAL.includes(change.op) || change.player === null) continue;
    for (const other of all(button.parentElement ?? button, "[aria-pressed]")) other.ariaPressed = String(other === button);
  }
}
