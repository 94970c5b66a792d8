// The site: the page of `play`, with a worker in place of its server.

import { element, find, say } from "../src/play/page/dom.js";
import { venue } from "../src/play/page/venue.js";

const NOT_STORED = "This browser cannot store games: it may be in private mode, or out of room. You can play on, " +
  "but your games are lost when you leave. To keep one, pick New game and then Download.";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {Promise<never>} */
const broken = new Promise((_, reject) => (worker.onerror = reject));
const visited = element("dialog", { id: "visit" });
let hasAskedToKeep = false;

venue.trouble = "Bellwether has stopped, or this browser is too old for it. Reload the page: your saved games are kept.";

venue.send = async (path, sent) => {
  const body = sent instanceof Blob ? new Uint8Array(await sent.arrayBuffer()) : sent;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ path, body }, [port2]);
  const { data } = await Promise.race([broken, new Promise((resolve) => (port1.onmessage = resolve))]);
  port1.close();
  if (data.failure) throw new Error(data.failure);
  say("unstored", data.isStored ? null : NOT_STORED);
  if (sent && !hasAskedToKeep) {
    hasAskedToKeep = true;
    // Otherwise the browser may clear the games when it wants the room.
    navigator.storage?.persist();
  }
  return data;
};

// A frame keeps the worker alive, and with it the review that a retry needs.
venue.visit = async (path) => {
  const frame = element("iframe", { title: path === "review" ? "The review" : "The adviser" });
  const back = element("button", { onclick: () => history.back() }, "← Back");
  if (path === "review") {
    frame.sandbox.add("allow-scripts", "allow-top-navigation-by-user-activation");
    frame.srcdoc = (await venue.send(path)).body;
  } else {
    frame.src = new URL(`../${path}`, import.meta.url).href;
  }
  visited.replaceChildren(path === "review" ? "" : element("header", {}, back), frame);
  history.pushState(null, "", `#${path}`);
  visited.showModal();
  frame.focus();
};
venue.isVisiting = () => visited.open;
visited.oncancel = () => history.back();
addEventListener("hashchange", () => {
  visited.close();
  visited.replaceChildren();
});

// The review's links lead to `./`, which must be this very page.
history.replaceState(null, "", `./${location.hash}`);
document.body.append(visited);
find("offline").after(element("p", { id: "unstored", className: "fault", role: "alert", hidden: true }));
navigator.serviceWorker?.register("offline.js");
await import("../src/play/page/main.js");
