// Calling a player back to the table: sound, notification and the turn timer.

import { byId, find } from "./dom.js";
import { settings } from "./settings.js";

const CHIME_HZ = [523.25, 783.99];
const URGENT_SECONDS = 10;

/** @type {AudioContext | null} */
let audio = null;
let wasCalled = false;
let ticking = 0;

/** Safari lets sound start, or go on after a pause, only during a gesture. */
function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => settings.sound === "on" && wakeAudio(), { capture: true });
}

function chime() {
  const context = audio;
  if (!context) return;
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

/** Android's browsers notify only through a service worker, and all others can. */
async function notifier() {
  const registration = await navigator.serviceWorker.register(new URL("notifier.js", import.meta.url));
  const starting = registration.active ? null : (registration.installing ?? registration.waiting);
  await new Promise((resolve, reject) => {
    if (!starting) resolve(undefined);
    starting?.addEventListener("statechange", () => {
      if (starting.state === "activated") resolve(undefined);
      if (starting.state === "redundant") reject(new Error("The notifier did not start."));
    });
  });
  return registration;
}

/** @param {string | null} text null takes the notification down */
async function notify(text) {
  const tag = location.pathname;
  try {
    const registration = await notifier();
    if (text) await registration.showNotification(text, { tag });
    else for (const shown of await registration.getNotifications({ tag })) shown.close();
  } catch {
    byId("notify-refused").hidden = false;
  }
}

/** @param {string | null} call what to say, while this browser's answer is awaited */
export function callPlayer(call) {
  if (call && !wasCalled) {
    if (settings.sound === "on") chime();
    if (settings.notify === "on" && !document.hasFocus()) void notify(call);
  }
  if (!call && wasCalled && settings.notify === "on") void notify(null);
  wasCalled = call !== null;
}

/**
 * A browser grants sound and notifications only straight after a click.
 * @param {string} name
 * @param {HTMLInputElement} control
 */
export async function askPermission(name, control) {
  if (name === "sound") {
    wakeAudio();
    chime();
  }
  if (name !== "notify") return;
  const granted = "Notification" in window && (await Notification.requestPermission()) === "granted";
  control.checked = granted && (await notifier().then(Boolean, () => false));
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
