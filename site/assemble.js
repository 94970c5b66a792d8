// Puts the site together: `node site/assemble.js ENGINE FOLDER`, where ENGINE has the compiled engine.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const MOST_GZIPPED_BYTES = 2_000_000;
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const [engine, folder] = process.argv.slice(2);

/** @param {string} path */
const source = (path) => readFileSync(join(ROOT, path));

/** @param {string} text @param {string} old @param {string} replacement */
function replaced(text, old, replacement) {
  if (!text.includes(old)) throw new Error(`\`${old}\` is not there to replace`);
  return text.replaceAll(old, () => replacement);
}

/** Each has the path that it has in the checkout, so that imports stay as they are. */
function appFiles() {
  const page = readdirSync(join(ROOT, "src/play/page")).filter((name) => !["index.html", "types.js"].includes(name));
  const paths = [
    ...page.map((name) => `src/play/page/${name}`),
    ...["board.css", "camera.js", "unseen.js"].map((name) => `src/viewer/${name}`),
    ...["files.js", "main.js", "site.css", "store.js", "worker.js"].map((name) => `site/${name}`),
  ];
  const files = new Map(paths.map((path) => [path, source(path)]));
  for (const name of ["engine.js", "engine_bg.wasm"]) files.set(`site/${name}`, readFileSync(join(engine, name)));
  return files.set("adviser.html", source("results/adviser.html"));
}

/** It lets the page load and send nothing but the site's own files. */
async function policy() {
  writeFileSync(join(engine, "files.js"), source("site/files.js"));
  writeFileSync(join(engine, "package.json"), '{ "type": "module" }');
  const { initSync, reviewScript } = await import(pathToFileURL(join(engine, "engine.js")).href);
  initSync({ module: readFileSync(join(engine, "engine_bg.wasm")) });
  const review = createHash("sha256").update(reviewScript()).digest("base64");
  return `default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-${review}'; style-src 'self' 'unsafe-inline'; ` +
    "base-uri 'none'; form-action 'none'; object-src 'none'";
}

/** @param {string} app */
async function page(app) {
  const head = [
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${await policy()}">`,
    '<meta name="theme-color" content="#fffdf8">',
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon.png">',
  ];
  let html = replaced(source("src/play/page/index.html").toString(), head[0], head.join("\n  "));
  html = replaced(html, '<script type="module" src="src/play/page/main.js">',
    `<link rel="stylesheet" href="${app}/site/site.css">\n  <script type="module" src="${app}/site/main.js">`);
  return replaced(html, '="src/', `="${app}/src/`);
}

const own = appFiles();
const outer = new Map(["icon.png", "manifest.json"].map((name) => [name, source(`site/${name}`)]));
const hash = createHash("sha256").update(await page("")).update(source("site/offline.js"));
for (const bytes of [...own.values(), ...outer.values()]) hash.update(bytes);
// A folder for each release, so that no cache can mix the files of two.
const version = `app-${hash.digest("hex").slice(0, 12)}`;
const files = new Map([...outer, ...[...own].map(([path, bytes]) => /** @type {const} */ ([`${version}/${path}`, bytes]))]);
const release = JSON.stringify({ version, files: [...files.keys()] });
files.set("offline.js", Buffer.from(replaced(source("site/offline.js").toString(), '{ version: "", files: [] }', release)));
files.set("index.html", Buffer.from(await page(version)));

const gzipped = [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
if (gzipped > MOST_GZIPPED_BYTES) throw new Error(`the site is ${gzipped} bytes gzipped, past the limit of ${MOST_GZIPPED_BYTES}`);
mkdirSync(folder, { recursive: true });
for (const old of readdirSync(folder).filter((name) => /^app-[0-9a-f]{12}$/.test(name))) rmSync(join(folder, old), { recursive: true });
for (const [path, bytes] of files) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}
console.log(`The site is in ${folder}: ${(gzipped / 1e6).toFixed(2)} MB gzipped.`);
