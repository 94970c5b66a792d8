// The service worker. It keeps every file of one release, so that the site opens without a network.
// A newer release takes its place in the background, and shows at the next visit.

/** `assemble.js` fills this in. @type {{ version: string, files: string[] }} */
const RELEASE = { version: "", files: [] };

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share this origin, and its caches. */
const PREFIX = `bellwether ${scope.registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  // All but the page have the version in their path, so the browser's own copy of those will do.
  await cache.addAll([new Request("./", { cache: "reload" }), ...RELEASE.files]);
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(RELEASE.version)) throw new Error("the host still serves the page of another release");
  await scope.skipWaiting();
}

/** The last release stays too, since a page that is open may still ask for its files. */
async function dropOlderReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName: CACHE })) ?? (await caches.match(address)) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(keepRelease()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
