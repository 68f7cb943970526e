const NO_SUCH_TABLE = 4404;
const SHORTEST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

/**
 * Calls back with the table's state now and after every change, reconnecting when it must.
 * @param {string} table @param {(scene: {status: string, rematch?: string | null}) => void} onScene
 */
export function watchTable(table, onScene, waitMs = SHORTEST_WAIT_MS) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/t/${table}/socket`);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.type !== "scene") return;
    waitMs = SHORTEST_WAIT_MS;
    onScene(message);
  });
  socket.addEventListener("close", ({ code }) => {
    if (code === NO_SUCH_TABLE) location.reload();
    else setTimeout(watchTable, waitMs, table, onScene, Math.min(waitMs * 2, LONGEST_WAIT_MS));
  });
}
