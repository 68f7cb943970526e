// Pages that were drawn beforehand, and so need no Python.

import { build, root } from "./site.js";
import { count, kept, read, write } from "./storage.js";

const networkFetch = fetch.bind(globalThis);
/** @type {Map<string, Promise<Record<string, string>>>} */
const bundles = new Map();

/** @param {string} language @param {string} name @param {string} path */
async function fromBundle(language, name, path) {
  const address = `${root}/${build.app}/pages/${language}/${name}.json`;
  const bundle = bundles.get(address) ?? networkFetch(address).then((response) => response.json());
  bundles.set(address, bundle);
  bundle.catch(() => bundles.delete(address));
  return (await bundle)[path]?.replaceAll("/@files@", `/${build.app}`).replaceAll("/@root@", root);
}

/** @param {string} language @param {string} path @returns {Promise<string | undefined>} */
export async function plainPage(language, path) {
  const fits = (/** @type {string} */ route) => new RegExp(`^${route.replace(/{\w+}/, "[^/]+")}$`).test(path);
  const route = Object.keys(build.bundles).find(fits);
  if (route === "/" && (await count("table").catch(() => 0))) {
    const page = await kept("first page");
    return page?.language === language ? page.html : undefined;
  }
  if (route) return fromBundle(language, build.bundles[route], path);
  const pad = /^\/pad\/([0-9a-f]{16})$/.exec(path)?.[1];
  return pad && earlyPad(language, pad);
}

/**
 * A blank pad's page takes cards while Python starts. It also serves a pad whose latest state it
 * will find on the device.
 * @param {string} language @param {string} id
 */
async function earlyPad(language, id) {
  const [item, { keptState }] = await Promise.all([read("pad", id).catch(() => null), import("../pad/storage.js")]);
  const players = item?.blank ?? (item && item.revision > 1 && keptState(id)?.revision === item.revision && "2");
  return players ? (await fromBundle(language, `blank-pad-${players}`, ""))?.replaceAll("@pad@", id) : undefined;
}

/** Stores a blank pad, as `POST /pad` would. @param {string} players @returns {Promise<string>} its address */
export async function startPad(players) {
  const id = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const now = Date.now() / 1000;
  const body = JSON.stringify({ ...build.blankPads[players], started: Math.floor(now) });
  await write({ kind: "pad", id, revision: 1, body, stored_at: now, blank: players }, 0, [JSON.stringify(id)]);
  return `${root}/pad/${id}`;
}
