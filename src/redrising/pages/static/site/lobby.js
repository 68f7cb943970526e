/** Keeps the lobby's seats up to date, and goes to the table when the game starts. */

import { one } from "./dom.js";
import { Socket } from "../shared/socket.js";

const table = one(document, "[data-table]").dataset.table ?? "";
let newestFetch = 0;

async function redrawSeats() {
  const fetchNumber = ++newestFetch;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok || response.redirected) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (fetchNumber !== newestFetch) return;
  for (const id of ["seats", "seats-left"]) {
    const [shown, wanted] = [document.getElementById(id), fresh.getElementById(id)];
    // What has not changed keeps its focus and its chosen level.
    if (shown && wanted && shown.innerHTML !== wanted.innerHTML) shown.replaceChildren(...wanted.childNodes);
  }
}

new Socket(`/t/${table}/socket`, {
  message({ status }) {
    if (status === "lobby") redrawSeats();
    else if (status) location.replace(`/t/${table}`);
  },
});
