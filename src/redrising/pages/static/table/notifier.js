// A service worker that serves nothing. Android shows notifications only through one.

const worker = /** @type {any} */ (self);

/** @param {string} address */
async function bringUp(address) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const table = pages.find((/** @type {{url: string}} */ page) => new URL(page.url).pathname === address);
  await (table ? table.focus() : worker.clients.openWindow(address));
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.tag));
});
