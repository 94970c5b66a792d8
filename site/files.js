// The user's files, as the engine sees them. `store.js` keeps them between visits.

/** @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer>, saved: number }} StoredFile */

/** @type {Map<string, StoredFile>} */
export const files = new Map();
/** The names of those that have been written or removed, and not yet stored. @type {Set<string>} */
export const changed = new Set();

/** @param {string} name */
export const readFile = (name) => files.get(name)?.bytes;
/** @param {string} name */
export const savedAt = (name) => files.get(name)?.saved ?? 0;
export const fileNames = () => [...files.keys()];

/** @param {string} name @param {Uint8Array} bytes They lie in the engine's memory, so they are copied. */
export function writeFile(name, bytes) {
  files.set(name, { name, bytes: bytes.slice(), saved: Date.now() });
  changed.add(name);
}

/** @param {string} name */
export function removeFile(name) {
  files.delete(name);
  changed.add(name);
}
