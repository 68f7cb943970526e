// Runs Python for every tab, or for one where workers cannot be shared. `device/app.py` is the other side.

import { fetchPack, filesUnder, putFiles } from "./packs.js";
import * as storage from "./storage.js";

const SITE = new URL("../../..", import.meta.url);
const BYTECODE = "/bytecode";
const IDLE_MS = 1500;
const SHARED = "onconnect" in self;

/** @typedef {import("./site.js").Build} Build */
/** @typedef {Pick<MessagePort, "postMessage" | "onmessage">} Page */

/** Each page's open lines. @type {Map<Page, Set<() => void>>} */
const pages = new Map();
/** @type {ReturnType<typeof start> | undefined} */
let started;
let idle = 0;

/** @param {{trouble?: string, over?: string[]}} message */
function tellPages(message) {
  for (const page of pages.keys()) page.postMessage(message);
}

/** @param {keyof typeof storage} action @param {string} json */
async function useStorage(action, json) {
  try {
    const value = await /** @type {Function} */ (storage[action])(...JSON.parse(json));
    if (action === "write") tellPages({ over: ["full", "refused"] });
    return JSON.stringify({ value });
  } catch (error) {
    tellPages({ trouble: storage.failureOf(error) });
    return JSON.stringify({ failure: storage.failureOf(error) });
  }
}

/** @param {Build} build */
async function start(build) {
  const folder = `${SITE}${build.python}/`;
  const files = Promise.all([fetchPack(`${folder}python.pack`), fetchPack(`${SITE}${build.app}/redrising.pack`), storage.kept("bytecode")]);
  const [{ loadPyodide }, compiled] = await Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]);
  const loading = loadPyodide({
    indexURL: folder,
    createPyodideModule: compiled.default,
    stdLibURL: `${folder}empty.zip`, // unpacked, its modules can have bytecode too
    env: { PYTHONPATH: build.library, PYTHONPYCACHEPREFIX: BYTECODE },
    async fsInit(/** @type {any} */ FS) {
      FS.mkdirTree(BYTECODE);
      for (const pack of await files) putFiles(FS, pack ?? []);
    },
  });
  // Pyodide would wait for ever for a file that does not come.
  const wasm = fetch(`${folder}pyodide.asm.wasm`, { method: "HEAD" }).then(({ ok }) => ok || Promise.reject(new Error("no wasm")));
  const [pyodide, [, , bytecode]] = await Promise.all([loading, files, wasm]);
  const { FS } = pyodide;
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");

  /** @param {string} name */
  async function load(name) {
    const pack = await fetchPack(`${folder}${name}.pack`).catch(() => null);
    if (pack) putFiles(FS, pack);
    tellPages(pack ? { over: ["not_loaded"] } : { trouble: "not_loaded" });
    return pack !== null;
  }

  const compiler = pyodide.pyimport("redrising.hosts.pocket.device.bytecode");
  let keptFiles = bytecode?.length ?? 0;
  async function keepBytecode() {
    if (filesUnder(FS, BYTECODE).length === keptFiles) return;
    compiler.compile_early_modules();
    const paths = filesUnder(FS, BYTECODE);
    keptFiles = paths.length;
    await storage.keep("bytecode", paths.map((path) => [path, FS.readFile(path)]));
  }

  const { App } = pyodide.pyimport("redrising.hosts.pocket.device.app");
  const app = App({ storage: useStorage, load }, SITE.origin, SITE.pathname, `/${build.app}`, build.photoReader);
  compiler.cache_templates();
  storage.news.onmessage = ({ data }) => app.changed_elsewhere(...data);
  return { app, keepBytecode };
}

/** The next page starts a fresh worker. @param {string} trouble @param {unknown} error */
function giveUp(trouble, error) {
  console.warn(error);
  tellPages({ trouble });
  close();
}

/** @param {(app: any) => Promise<void> | void} work */
async function withApp(work) {
  const python = await started?.catch((error) => giveUp("not_loaded", error));
  if (!python) return;
  try {
    await work(python.app);
  } catch (error) {
    giveUp("stopped", error);
  }
  clearTimeout(idle);
  idle = setTimeout(python.keepBytecode, IDLE_MS);
}

/** @param {any} app @param {object} request @param {ArrayBuffer} body @param {MessagePort} port */
async function answer(app, request, body, port) {
  const reply = JSON.parse(await app.answer(JSON.stringify(request), body));
  if (reply.location && !SHARED) await (await started)?.keepBytecode(); // this worker ends with the page
  port.postMessage(reply);
}

/** @param {object} request @param {MessagePort} port @param {Set<() => void>} lines the page's */
function openLine(request, port, lines) {
  /** @type {any} */
  let line;
  const hangUp = () => lines.delete(hangUp) && withApp(() => line?.close());
  lines.add(hangUp);
  withApp((app) => (line = app.connect(JSON.stringify(request), (/** @type {string} */ text) => port.postMessage(text))) && undefined);
  port.onmessage = ({ data }) => (data === null ? hangUp() : withApp(() => line.receive(data)));
}

const lock = `redrising worker ${Math.random()}`;
const locked = new Promise((resolve) => navigator.locks?.request(lock, () => new Promise(resolve)));

/** @param {Page} page */
function welcome(page) {
  const lines = /** @type {Set<() => void>} */ (new Set());
  pages.set(page, lines);
  locked.then(() => page.postMessage({ lock }));
  page.onmessage = ({ data: { build, request, body, line, leaving }, ports: [port] }) => {
    if (build) {
      started ??= start(build);
      withApp(() => {});
    }
    if (request) withApp((app) => answer(app, request, body, port));
    if (line) openLine(line, port, lines);
    if (leaving && pages.delete(page)) for (const hangUp of lines) hangUp();
  };
}

if (SHARED) /** @type {any} */ (self).onconnect = (/** @type {MessageEvent} */ { ports }) => welcome(ports[0]);
else welcome(/** @type {any} */ (self));
