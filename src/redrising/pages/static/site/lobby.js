/** Keeps the lobby up to date, and goes to the table when the game starts. */

import { one } from "./dom.js";
import { redraw } from "./fragments.js";
import { Socket } from "../shared/socket.js";
import { showTalk, talkQuery } from "../talk/talk.js";

const table = one(document, "[data-address]").dataset.address ?? "";
let newestFetch = 0;

async function redrawLobby() {
  const fetchNumber = ++newestFetch;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok || response.redirected) return;
  const html = await response.text();
  if (fetchNumber === newestFetch) redraw(one(document, "#lobby"), html);
}

new Socket(`${table}/socket?lang=${document.documentElement.lang}&${talkQuery}`, {
  message(message) {
    const { type, status } = message;
    if (type === "talk") showTalk(message);
    else if (status === "lobby") redrawLobby();
    else if (status) location.replace(table);
  },
});
