// "Next game", beside the question, while this table waits for others and another waits for you.

import { callApi } from "../shared/api.js";
import { find } from "./dom.js";
import { fit } from "./fit.js";
import { unsettle } from "./taps.js";

const RECHECK_MS = 30_000;

const link = find("#next-game");
let idle = false;
let othersWait = false;
let checkedAt = -Infinity;

function draw() {
  if (!link || link.hidden !== (idle && othersWait)) return;
  link.hidden = !link.hidden;
  unsettle();
  fit();
}

async function check() {
  if (!idle || document.hidden || performance.now() - checkedAt < RECHECK_MS) return;
  checkedAt = performance.now();
  othersWait = await callApi(link?.dataset.api ?? "").then(({ table }) => table !== null, () => false);
  draw();
}

/** @param {import("./protocol.js").Frame} frame the one on show */
export function offerNextGame(frame) {
  if (!link) return;
  idle = frame.status === "playing" && !frame.call && !find("#prompt .answers");
  draw();
  void check();
}

if (link) {
  setInterval(check, RECHECK_MS / 6);
  // The second half of a double click on the turn's last answer.
  link.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
}
