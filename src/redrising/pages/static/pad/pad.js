// The score pad's page: its tabs, its hand picker, and the wiring between the other modules.

import { all, one } from "../site/dom.js";
import { listen } from "./controls.js";
import { offerChoosing, offerInvitations } from "./dialogs.js";
import { Outbox } from "./outbox.js";
import { CARDS, Picker } from "./picker.js";
import { holdersAfter, preview } from "./preview.js";
import { onRedraw, receive } from "./regions.js";
import { remember } from "./storage.js";
import { Socket } from "../shared/socket.js";

const RESULT = "result";
const REFUSAL_MS = 7000;

const pad = one(document, "#pad");
const id = pad.dataset.id ?? "";
const refusal = one(document, "#refusal");
let confirmed = JSON.parse(pad.dataset.holders ?? "{}");
let tab = new URLSearchParams(location.search).get("tab");
let refusalTimer = 0;

const outbox = new Outbox(id, Number(pad.dataset.revision), {
  state({ holders, regions }) {
    confirmed = holders;
    receive(regions);
  },
  refused(message) {
    one(refusal, "span").textContent = message;
    refusal.hidden = false;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => (refusal.hidden = true), REFUSAL_MS);
  },
  online(online) {
    one(document, "#offline").hidden = online;
    pad.classList.toggle("behind", !online);
  },
});

const picker = new Picker(one(document, "#hand-picker"), holderOf, (card) => {
  send({ op: "add_card", player: Number(tab), card });
  const name = CARDS.find((other) => other.id === card)?.name;
  one(document, "#announcement").textContent = `${pad.dataset.added} ${name}`;
});

/** @param {import("./outbox.js").Change} change */
function send(change) {
  refusal.hidden = true;
  outbox.send(change);
  draw();
}

function tabs() {
  return all(document, "#tabs [data-tab]");
}

/** @param {string} card the name of whoever holds it; null for a free card */
function holderOf(card) {
  const holder = holdersAfter(confirmed, outbox.waiting).get(card);
  if (holder === undefined) return null;
  return tabs().find((button) => button.dataset.tab === String(holder))?.dataset.name ?? "";
}

/** All that the page adds to the server's HTML. */
function draw() {
  const current = tabs().find((button) => button.dataset.tab === tab) ?? tabs()[0];
  tab = current.dataset.tab ?? RESULT;
  const showsResult = tab === RESULT;
  for (const button of tabs()) button.ariaCurrent = button === current ? "true" : null;
  pad.classList.toggle("shows-result", showsResult);
  one(pad, "#entry").hidden = showsResult;
  for (const part of all(pad, "[data-result]")) part.hidden = !showsResult;
  for (const part of all(pad, "[data-seat]")) {
    part.hidden = showsResult ? !part.firstElementChild : part.dataset.seat !== current.dataset.place;
  }
  pad.toggleAttribute("data-saving", outbox.waiting.length > 0);
  preview(outbox.waiting);
  picker.refresh();
}

/** @param {HTMLElement} button */
function open(button) {
  tab = button.dataset.tab ?? RESULT;
  const address = new URL(location.href);
  address.searchParams.set("tab", tab);
  history.replaceState(null, "", address);
  picker.reset();
  orderResult();
  draw();
  if (pad.getBoundingClientRect().top < 0) pad.scrollIntoView();
  if (!("onward" in button.dataset)) return;
  if (tab === RESULT) one(document, "#tabs [aria-current]").focus({ preventScroll: true });
  else picker.box.focus();
}

/** A finished result goes above its questions, but never while they are being answered. */
function orderResult() {
  const [questions, standings] = [one(pad, ".pad-questions"), one(pad, "#standings")];
  if (standings.querySelector(".complete")) questions.before(standings);
  else questions.after(standings);
}

function rememberPad() {
  if (!Object.keys(confirmed).length) return;
  const players = tabs().filter((button) => button.dataset.name);
  remember(id, players.map((button) => `${button.dataset.name} ${one(button, "b").textContent}`).join(" · "));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  const button = target.closest("[data-tab]");
  if (button instanceof HTMLElement) open(button);
  for (const menu of all(pad, ".player-menu[open]")) if (!menu.contains(target)) menu.removeAttribute("open");
  // A link or a download made now would lack the entries that are still on their way.
  if (outbox.waiting.length && target.closest("[data-needs-saving]")) event.preventDefault();
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLElement && target.dataset.text) picker.box.focus();
});
// On a phone, the results and the hand must fit above the keyboard.
picker.box.addEventListener("focus", () => matchMedia("(pointer: coarse)").matches && pad.scrollIntoView());
addEventListener("online", () => outbox.flush());

listen(send);
offerChoosing(send, holderOf);
offerInvitations(id);
onRedraw(() => {
  draw();
  rememberPad();
});
orderResult();
draw();
rememberPad();
outbox.flush();
new Socket(`/pad/${id}/socket`, {
  message: ({ type, revision }) => type === "document" && outbox.announce(revision),
});
if (tab !== RESULT && !document.querySelector(`[data-hand="${tab}"] li`)) picker.box.focus();
