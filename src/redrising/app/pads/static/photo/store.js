// The reader's files are downloaded once, and kept under their own addresses in the browser's Cache
// Storage. A page on plain http has none; there the HTTP cache keeps them. A service worker must leave
// this cache alone.

const CACHE = "photo-reader";
const FILES = ["runtime.wasm", "detector.onnx", "recogniser.onnx", "runtime.js"];

/** Whether the reader needs no network. @param {string} parts the folder's address */
export async function isStored(parts) {
  const kept = ["sizes.json", ...FILES].map((name) => globalThis.caches?.match(parts + name, { cacheName: CACHE }).catch(() => undefined));
  return (await Promise.all(kept)).every(Boolean);
}

/** The runtime, the detector and the recogniser. @param {string} parts @param {(share: number) => void} onProgress */
export async function storedFiles(parts, onProgress) {
  /** @type {Record<string, number>} */
  const sizes = await new Response(await storedFile(parts, "sizes.json", () => {})).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  return Promise.all(FILES.map((name) => storedFile(parts, name, (bytes) => onProgress((loaded += bytes) / total))));
}

/**
 * @param {string} parts the folder's address @param {string} name
 * @param {(bytes: number) => void} onDownload
 */
async function storedFile(parts, name, onDownload) {
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(parts + name);
  if (kept) return kept.arrayBuffer();

  const response = await fetch(parts + name);
  // A hotel's or a café's network answers anything with its login page.
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (!response.ok || isPage) throw new Error(`Cannot load ${parts}${name}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onDownload(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  if (cache) {
    await dropOtherVersions(cache, parts);
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    // With the storage full, the reader still works for this visit.
    await cache.put(parts + name, new Response(bytes, { headers })).catch(console.warn);
  }
  return bytes;
}

/** Another copy of the site may share this origin, so only this folder's siblings go. @param {Cache} cache @param {string} parts */
async function dropOtherVersions(cache, parts) {
  const site = new URL("..", parts).href;
  for (const { url } of await cache.keys()) {
    if (new URL("..", url).href === site && !url.startsWith(parts)) await cache.delete(url);
  }
}
