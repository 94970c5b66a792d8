// The engine, off the page's thread. It answers what the server of `play` would, one request at a time.

import load, { Engine } from "./engine.js";
import { readFile } from "./files.js";
import { begin, finish } from "./store.js";

/** @type {Engine | undefined} */
let engine;
let isStored = true;
/** @type {Promise<unknown>} */
let last = load();

/** @param {Engine} engine @param {string} path @param {object | undefined} body */
function answer(engine, path, body) {
  const name = path.slice(path.indexOf("/") + 1);
  if (body instanceof Uint8Array) return JSON.parse(engine.takeFile(decodeURIComponent(name), body));
  if (!path.startsWith("stored/")) return JSON.parse(body ? engine.act(JSON.stringify(body)) : engine.get(path));
  return readFile(name) ? { status: 200, body: readFile(name) } : { status: 422, body: `This browser does not have ${name}.` };
}

/** @param {string} path @param {object | undefined} body */
async function serve(path, body) {
  // The page asks this every second, and it touches no file.
  if (engine && path.startsWith("state/")) return answer(engine, path, body);
  const turn = await begin();
  if (!engine) {
    engine = new Engine();
    engine.reopen(turn?.bookmark ?? "");
  }
  const reply = answer(engine, path, body);
  isStored = turn !== null && (await finish(turn.transaction, engine.bookmark()));
  return reply;
}

// After a failure the engine is in no known state, so every later request fails too.
onmessage = ({ data: { path, body }, ports: [port] }) => {
  last = last.then(() => serve(path, body)).then((reply) => port.postMessage({ ...reply, isStored }));
  last.catch((error) => port.postMessage({ failure: String(error) }));
};
