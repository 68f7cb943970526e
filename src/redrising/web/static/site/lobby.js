/** Keeps the lobby's seats up to date, and goes to the table when the game starts. */

const NO_SUCH_TABLE = 4404;
const LONGEST_WAIT_MS = 5000;

const table = document.querySelector("[data-table]")?.getAttribute("data-table");
let waitMs = 250;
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

function connect() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/t/${table}/socket`);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.type !== "scene") return;
    waitMs = 250;
    if (message.status === "lobby") redrawSeats();
    else location.replace(`/t/${table}`);
  });
  socket.addEventListener("close", ({ code }) => {
    if (code === NO_SUCH_TABLE) return location.reload();
    setTimeout(connect, waitMs);
    waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS);
  });
}

connect();
