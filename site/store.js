// Keeps the files in IndexedDB. Each request is one transaction, so tabs take turns and each sees
// what the others have saved. Users' games are stored under these names: never change them.

import { changed, files } from "./files.js";

const DATABASE = "bellwether";
const FILES = "files";
/** It has the `revision` of the files, and the `bookmark` of what was last open. */
const NOTES = "notes";

/** @type {IDBDatabase | undefined} */
let database;
/** That of the files in memory. @type {number | undefined} */
let revision;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(FILES, { keyPath: "name" });
    request.result.createObjectStore(NOTES);
  };
  return result(request);
}

/** Brings the files up to date. No other tab can change them until `finish`, which must follow at once. */
export async function begin() {
  try {
    database ??= await open();
    const transaction = database.transaction([FILES, NOTES], "readwrite");
    const notes = transaction.objectStore(NOTES);
    const [newest = 0, bookmark = ""] = await Promise.all(["revision", "bookmark"].map((key) => result(notes.get(key))));
    if (newest !== revision) {
      const stored = await result(transaction.objectStore(FILES).getAll());
      for (const name of files.keys()) if (!changed.has(name)) files.delete(name);
      for (const file of stored) if (!changed.has(file.name)) files.set(file.name, file);
      revision = newest;
    }
    return { transaction, bookmark: String(bookmark) };
  } catch {
    // The browser may have closed it, so the next request opens it again.
    database = undefined;
    return null;
  }
}

/**
 * Says whether all is stored. What is not is tried again with the next request.
 * @param {IDBTransaction} transaction
 * @param {string} bookmark
 */
export async function finish(transaction, bookmark) {
  try {
    const next = (revision ?? 0) + Number(changed.size > 0);
    const store = transaction.objectStore(FILES);
    for (const name of changed) {
      if (files.has(name)) store.put(files.get(name));
      else store.delete(name);
    }
    transaction.objectStore(NOTES).put(next, "revision");
    transaction.objectStore(NOTES).put(bookmark, "bookmark");
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    revision = next;
    changed.clear();
    return true;
  } catch {
    return false;
  }
}
