// Calling a player back to the table: sound, notification and the turn timer.

import { byId, find } from "./dom.js";
import { settings } from "./settings.js";

const CHIME_HZ = [523.25, 783.99];
const URGENT_SECONDS = 10;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Notification | null} */
let notification = null;
let wasCalled = false;
let ticking = 0;

function chime() {
  const context = (audio ??= new AudioContext());
  void context.resume();
  CHIME_HZ.forEach((frequency, index) => {
    const start = context.currentTime + index * 0.13;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

/** @param {string} text */
function notify(text) {
  try {
    notification = new Notification(text, { tag: location.pathname });
    notification.onclick = () => focus();
  } catch {
    // Some phones allow notifications from service workers only; the title still calls.
  }
}

/** @param {string | null} call what to say, while this browser's answer is awaited */
export function callPlayer(call) {
  if (call && !wasCalled) {
    if (settings.sound === "on") chime();
    if (settings.notify === "on" && !document.hasFocus()) notify(call);
  }
  if (!call) notification?.close();
  wasCalled = call !== null;
}

/**
 * A browser grants sound and notifications only straight after a click.
 * @param {string} name
 * @param {HTMLInputElement} control
 */
export async function askPermission(name, control) {
  if (name === "sound") chime();
  if (name !== "notify") return;
  control.checked =
    "Notification" in window && (await Notification.requestPermission()) === "granted";
  byId("notify-refused").hidden = control.checked;
}

/** @param {number | null} seconds */
export function runTimer(seconds) {
  const timer = byId("timer");
  clearInterval(ticking);
  timer.hidden = seconds === null;
  if (seconds === null) return;
  const deadline = performance.now() + seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    const [hours, minutes, rest] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
    const parts = hours ? [hours, minutes, rest] : [minutes, rest];
    const text = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
    find("b", timer)?.replaceChildren(text);
    timer.classList.toggle("urgent", left <= URGENT_SECONDS);
  };
  tick();
  ticking = setInterval(tick, 500);
}
