// What the site keeps: across tabs and releases, and when the browser will keep nothing.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bellwether, launch } from "../harness.js";
import { SITE, Site } from "./site.js";

const browser = await launch();
after(() => browser.close());

async function playOn(site, decisions) {
  for (let decision = 0; decision < decisions; decision++) {
    await site.decide(decision);
    await site.status();
  }
}

test("a new release takes over, offline too, and the game is still there", async (t) => {
  const site = await Site.open(t, browser);
  const { page } = site;
  await site.begin();
  await playOn(site, 2);
  const tiles = await site.tiles();
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  site.root = join(site.folder, "newer");
  cpSync(SITE, site.root, { recursive: true });
  const old = readdirSync(SITE).find((name) => name.startsWith("app-"));
  renameSync(join(site.root, old), join(site.root, "app-newer"));
  for (const file of ["index.html", "offline.js"].map((name) => join(site.root, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "app-newer"));
  }
  await page.evaluate(async () => {
    const replaced = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });
  await site.goOffline();
  assert.match(await page.getAttribute("script", "src"), /^app-newer/);
  assert.equal(await site.tiles(), tiles);
  await playOn(site, 1);
});

test("two tabs that move in one game both keep theirs, and one can be deleted", async (t) => {
  const site = await Site.open(t, browser);
  await site.begin();
  const other = Object.assign(new Site(), { page: await site.page.context().newPage() });
  await other.page.goto(site.address);
  await other.status();
  await playOn(site, 2);
  await playOn(other, 1);
  assert.match(await other.page.innerText("#notice"), /now saved in carcassonne-1-2.jsonl/);
  await site.toSetup();
  assert.equal(await site.page.locator(".saved").count(), 2);
  site.page.once("dialog", (question) => question.accept());
  await site.button("Delete carcassonne-1-2.jsonl").click();
  await site.button("Delete carcassonne-1-2.jsonl").waitFor({ state: "hidden" });
  await site.reload();
  await site.toSetup();
  assert.match(await site.page.innerText("#shelf"), /^(?![^]*1-2)[^]*carcassonne-1.jsonl/);
});

test("a browser that stores nothing is told so, and still plays and hands out the game", async (t) => {
  const withoutStorage = (page) => page.route("**/store.js", async (route) => {
    const body = `indexedDB.open = () => { throw new DOMException("", "SecurityError"); };\n${await (await route.fetch()).text()}`;
    await route.fulfill({ body, contentType: "text/javascript" });
  });
  const site = await Site.open(t, browser, { before: withoutStorage, serviceWorkers: "block" });
  await site.begin();
  await playOn(site, 2);
  assert.match(await site.page.innerText("#unstored:visible"), /cannot store games/);
  await site.toSetup();
  assert.match(bellwether(["replay", await site.download(site.button(/^Download/))], site.folder), /1 of 1/);
});

test("the browser would put it on a home screen", async (t) => {
  const { page } = await Site.open(t, browser);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // Each test has a private profile, which installs nothing.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
});
