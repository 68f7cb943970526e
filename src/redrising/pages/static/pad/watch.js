const NO_SUCH_PAD = 4404;
const SHORTEST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;

/**
 * Calls back with the pad's revision now and after every change, reconnecting when it must.
 * @param {string} pad @param {(revision: number) => void} onRevision
 */
export function watchPad(pad, onRevision, waitMs = SHORTEST_WAIT_MS) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/pad/${pad}/socket`);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.type !== "document") return;
    waitMs = SHORTEST_WAIT_MS;
    onRevision(message.revision);
  });
  socket.addEventListener("close", ({ code }) => {
    if (code === NO_SUCH_PAD) location.reload();
    else setTimeout(watchPad, waitMs, pad, onRevision, Math.min(waitMs * 2, LONGEST_WAIT_MS));
  });
}
