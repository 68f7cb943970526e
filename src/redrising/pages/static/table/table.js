// The live table: clicks become messages to the server, and its frames become the picture.

import { askPermission, callPlayer, runTimer } from "./attention.js";
import { Socket } from "../shared/socket.js";
import { afterPaint, byId, find, hit } from "./dom.js";
import { fit, fitAfresh } from "./fit.js";
import { listenToGuide, spotlight } from "./guide.js";
import { advanceHint, noteAnswer, showHint } from "./hint.js";
import { followReader, rememberLanguages } from "./language.js";
import { speak } from "./log.js";
import { Playback } from "./playback.js";
import { listenToKeys, revealTargets, showPartners } from "./pointing.js";
import { bindSettings } from "./settings.js";
import { listenForSheets, refreshSheets } from "./sheets.js";

/** @typedef {import("./protocol.js").Frame} Frame */

const OFFLINE_NOTICE_MS = 800;
const REFUSAL_MS = 7000;

const page = document.body.dataset;
/** The frame on show, which is the one that a click answers. @type {Frame | null} */
let shown = null;
/** The hand card to pick once the first pick has been taken back. @type {string | null} */
let instead = null;
/** The seat to ask for again after a reconnection. @type {number | null} */
let uncovered = null;
let answered = false;
let readingCard = false;
let offlineTimer = 0;
let refusalTimer = 0;

const playback = new Playback(onShown);
const connection = new Socket(
  `${location.pathname}/socket?lang=${document.documentElement.lang}`,
  { message: onMessage, live: onOnline },
);

/** @param {boolean} online */
function onOnline(online) {
  if (online) {
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    byId("offline").hidden = true;
    if (uncovered !== null) connection.send({ type: "show", seat: uncovered });
  } else {
    offlineTimer ||= setTimeout(() => (byId("offline").hidden = false), OFFLINE_NOTICE_MS);
  }
}

/** @param {import("./protocol.js").Message} message */
function onMessage(message) {
  if (message.type === "scene") {
    // The title and the clock follow the server at once, however far behind the picture is.
    document.title = message.title;
    runTimer(message.seconds);
    callPlayer(message.call);
    uncovered = message.seat;
    playback.add(message);
  } else if (message.type === "hint") {
    if (message.version === shown?.version) showHint(message.html);
  } else if (message.type === "error") {
    instead = null;
    if ("sending" in page) byId("question").focus({ preventScroll: true });
    delete page.sending;
    showHint("");
    byId("refusal").textContent = message.message;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => byId("refusal").replaceChildren(), REFUSAL_MS);
  }
}

/** @param {Frame} frame */
function onShown(frame) {
  const isNew = frame.version !== shown?.version || frame.seat !== shown.seat;
  // Nothing of one person's turn may linger when a shared screen passes to the next.
  if (shown && frame.seat !== shown.seat) {
    showHint("");
    byId("spoken").replaceChildren();
  }
  shown = frame;
  page.version = String(frame.version);
  delete page.sending;
  refreshSheets(frame.seat);
  followReader(frame);
  spotlight();
  if (!isNew) return;
  advanceHint();
  afterPaint(revealTargets);
  const question = byId("question");
  const asksReader = frame.call || frame.status === "over";
  // Focus that moves to the question has it read out. Others' moves leave the focus alone.
  if (answered && document.activeElement !== question) question.focus({ preventScroll: true });
  else if (asksReader) speak(question.textContent ?? "");
  answered = false;
  if (instead) answer(instead);
  instead = null;
}

/** @param {{type: string, seat?: number, option?: string}} move */
function play(move) {
  if (!shown || "sending" in page || "playing" in page) return;
  noteAnswer(move.option ?? "");
  page.sending = "";
  answered = true;
  connection.deliver({ seat: shown.seat, version: shown.version, ...move });
  // Removing an element that has the focus would cost the next picture two more layouts.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.id !== "question") focused.blur();
}

/** @param {string} option */
function answer(option) {
  play({ type: "move", option });
}

/** @param {HTMLElement} control */
function command(control) {
  const { send: type, seat, instead: card } = control.dataset;
  if (type === "undo") {
    instead = card ?? null;
    return play({ type, seat: Number(seat) });
  }
  if (type === "hint") showHint(byId("hint-pending").innerHTML);
  connection.send({ type, seat: Number(seat) });
  control.closest("dialog")?.close();
}

document.addEventListener("pointerdown", (event) => {
  // The tap that puts an open card away must not also be a move, nor a tap on a magnifier.
  readingCard = event.pointerType === "touch" && !!find(".card-popup.pinned:popover-open");
  hit(event, ".face")?.toggleAttribute("data-open", hit(event, ".magnify") !== null);
});

document.addEventListener("click", (event) => {
  const byPointer = event.detail > 0;
  if (byPointer && hit(event, readingCard ? ".felt, .tray" : ".magnify")) return;
  const option = hit(event, "[data-option]")?.dataset.option;
  const control = hit(event, "[data-send]");
  // The second half of a double click would land on the next question.
  if (event.detail > 1 && (option || control)) return;
  if (hit(event, "#skip")) playback.skipToOwnMove();
  else if (control) command(control);
  else if (option) answer(option);
  else if (hit(event, "[data-dismiss]")) dismiss(hit(event, ".note"));
  else if (hit(event, "[data-toggle-log]")) toggleLog();
});

/** @param {HTMLElement | null} note */
function dismiss(note) {
  note?.remove();
  byId("question").focus();
  fit();
}

function toggleLog() {
  const open = document.body.classList.toggle("log-open");
  byId("log-toggle").setAttribute("aria-expanded", String(open));
  byId(open ? "log-box" : "log-toggle").focus();
}

addEventListener("resize", fitAfresh);
document.fonts.addEventListener("loadingdone", fitAfresh);
bindSettings(askPermission);
listenToKeys();
listenToGuide();
listenForSheets();
rememberLanguages();
showPartners();
fit();
