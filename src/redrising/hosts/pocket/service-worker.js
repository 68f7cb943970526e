// Serves one version's files with the network off. The builder puts `self.BUILD` above this.
// Every page's address is answered with the shell.

const worker = /** @type {any} */ (self);
/** @type {{sections: string[], shell: string, files: Record<string, [integrity: string, bytes: number]>}} */
const { sections, shell, files } = worker.BUILD;

const SCOPE = new URL(".", location.href);
// Other sites may share the origin, and with it the caches.
const PREFIX = `redrising ${SCOPE.pathname} `;
const AT_ONCE = 4;
const FIRST_SCRIPT = /^app-\w+\/static\/pocket\/open\.js$/;
const IMPORT = /(from |import |import\()"(\.[^"]+\.js)"/g;
const HOSTS_OWN = /\/static\/pocket\/[^/]+$/; // these run once for all pages

/** A folder that two versions share is fetched once. @param {string} name */
const cacheOf = (name) => PREFIX + name.split("/")[0];

/** @type {Map<string, Promise<Response>>} */
const coming = new Map();
/** @type {Map<string, string>} */
const sources = new Map();

/** The bytes so far of the files that are coming. @type {Map<string, number>} */
const received = new Map();
/** Each hears of every piece that arrives. @type {Set<() => void>} */
const watchers = new Set();

/** With `integrity`, fetch would give nothing until all has come. @param {string} name @param {Response} fetched */
async function checkedBody(name, fetched) {
  let bytes = 0;
  const counter = new TransformStream({
    transform(piece, stream) {
      received.set(name, (bytes += piece.length));
      for (const watcher of watchers) watcher();
      stream.enqueue(piece);
    },
  });
  const body = await new Response(fetched.body?.pipeThrough(counter)).arrayBuffer();
  const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", body))));
  // The digest turns away a café's login page, and a file of a site that is half replaced.
  if (`sha256-${digest}` !== files[name][0]) throw new TypeError(`${name} is not this version's`);
  return body;
}

/** @param {string} name */
async function download(name) {
  const fetched = await fetch(SCOPE + name);
  const type = name.endsWith(".wasm") ? "application/wasm" : fetched.headers.get("Content-Type");
  const response = new Response(await checkedBody(name, fetched), { headers: { "Content-Type": type ?? "", "Cache-Control": "max-age=31536000, immutable" } });
  // With the storage full, the site still works while there is a network.
  await (await caches.open(cacheOf(name))).put(SCOPE + name, response.clone()).catch(console.warn);
  return response;
}

/** @param {string} name */
async function file(name) {
  const kept = await caches.match(SCOPE + name, { cacheName: cacheOf(name) });
  if (kept) return kept;
  const response = coming.get(name) ?? download(name).finally(() => coming.delete(name));
  coming.set(name, response);
  return (await response).clone();
}

async function missing() {
  const names = Object.keys(files);
  const folders = [...new Set(names.map(cacheOf))];
  const lists = await Promise.all(folders.map(async (folder) => (await caches.open(folder)).keys()));
  const kept = new Set(lists.flat().map((request) => request.url));
  return names.filter((name) => !kept.has(SCOPE + name));
}

/** @param {string[]} names */
const bytesOf = (names) => names.reduce((sum, name) => sum + files[name][1], 0);

/**
 * Fetches whatever is not kept yet. It rejects unless all is kept in the end.
 * @param {(percent: number) => void} [onProgress]
 */
async function fill(onProgress) {
  const [left, total] = [await missing(), bytesOf(Object.keys(files))];
  if (!left.length) return;
  const [wanted, kept] = [[...left], total - bytesOf(left)];
  let told = -1;
  function watcher() {
    const percent = Math.floor((100 * wanted.reduce((sum, name) => sum + (received.get(name) ?? 0), kept)) / total);
    if (percent > told) onProgress?.((told = Math.min(percent, 99)));
  }
  async function takeTurns() {
    for (let name; (name = left.shift()); ) await file(name);
  }
  watchers.add(watcher);
  watcher();
  await Promise.all(Array.from({ length: AT_ONCE }, takeTurns)).finally(() => watchers.delete(watcher));
  if ((await missing()).length) throw new DOMException("", "QuotaExceededError");
  // No service worker may answer for the address without its closing slash. But the browser keeps
  // the host's redirect from there, once it has seen it.
  if (SCOPE.pathname !== "/") await fetch(SCOPE.href.slice(0, -1), { redirect: "manual" }).catch(() => {});
}

// The first version must not keep its visitor waiting. A later one takes over only when it is whole.
worker.oninstall = (/** @type {any} */ event) => worker.registration.active && event.waitUntil(fill());

worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());

async function takeOver() {
  const own = Object.keys(files).map(cacheOf);
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !own.includes(name)) await caches.delete(name);
  }
  await worker.clients.claim();
}

worker.onmessage = (/** @type {any} */ event) => event.waitUntil(obey(event.data, event.ports[0]));

/** @param {"fill" | "take over"} order @param {MessagePort} port */
async function obey(order, port) {
  if (order === "fill") {
    const filled = fill((percent) => port.postMessage(percent));
    return port.postMessage(await filled.then(() => "ready", ({ name }) => (name === "QuotaExceededError" ? "no_room" : "unready")));
  }
  /** @type {{url: string}[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => isPage(new URL(url))).length > 1) port.postMessage("others are open");
  else await worker.skipWaiting();
}

/**
 * A page's module under the page's number, which makes it run afresh. Its imports get the number too.
 * @param {string} name @param {URL} url
 */
async function numbered(name, url) {
  const source = sources.get(name) ?? (await (await file(name)).text());
  sources.set(name, source);
  const text = source.replace(IMPORT, (whole, before, path) => (HOSTS_OWN.test(new URL(path, url).pathname) ? whole : `${before}"${path}${url.search}"`));
  return new Response(text, { headers: { "Content-Type": "text/javascript" } });
}

/** @param {URL} url */
function isPage({ pathname }) {
  const [section] = pathname.slice(SCOPE.pathname.length).split("/");
  return pathname.startsWith(SCOPE.pathname) && [...sections, "index.html"].includes(section);
}

worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const url = new URL(request.url);
  const name = url.pathname.slice(SCOPE.pathname.length);
  if (!url.href.startsWith(SCOPE.href)) return;
  if (Object.hasOwn(files, name)) event.respondWith(url.searchParams.has("page") ? numbered(name, url) : file(name));
  else if (FIRST_SCRIPT.test(name)) {
    // The version before sent this page, and gave way before the page could start.
    event.respondWith(new Response("location.reload();", { headers: { "Content-Type": "text/javascript" } }));
  } else if (name.startsWith("photo-")) {
    // The photo reader keeps its own files, on first use.
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && isPage(url)) {
    const html = shell.replaceAll("/@root@/", SCOPE.pathname);
    event.respondWith(new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  }
};
