// The worker's file system: packs from the builder, and the bytecode that Python has compiled.

const BLOCK = 512;
/** Bytecode counts only for a source of the same age. */
const AGE_MS = 1e12;

/** @typedef {[path: string, data: Uint8Array][]} Files */

/** A gzipped USTAR archive. @param {string} address */
export async function fetchPack(address) {
  const response = await fetch(address);
  const tar = await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const decoder = new TextDecoder();
  /** @param {number} at @param {number} length */
  const text = (at, length) => decoder.decode(new Uint8Array(tar, at, length)).split("\0", 1)[0];
  /** @type {Files} */
  const files = [];
  for (let at = 0, name; (name = text(at, 100)); ) {
    const [folder, size] = [text(at + 345, 155), parseInt(text(at + 124, 12), 8)];
    files.push([folder ? `/${folder}/${name}` : `/${name}`, new Uint8Array(tar, at + BLOCK, size)]);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

/** @param {any} FS Emscripten's @param {Files} files */
export function putFiles(FS, files) {
  const made = new Set();
  for (const [path, data] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    FS.writeFile(path, data, { canOwn: true });
    FS.utime(path, AGE_MS, AGE_MS);
  }
}

/** @param {any} FS @param {string} folder @returns {string[]} */
export function filesUnder(FS, folder) {
  /** @type {string[]} */
  const names = FS.readdir(folder).filter((/** @type {string} */ name) => name[0] !== ".");
  return names.map((name) => `${folder}/${name}`).flatMap((path) => (FS.isDir(FS.stat(path).mode) ? filesUnder(FS, path) : path));
}
