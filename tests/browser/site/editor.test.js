// The tile editor on the site, offline.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CORRECTED, correctAPlaceholder, meetAMissingTile } from "../editing.js";
import { bellwether, launch } from "../harness.js";
import { PHONE } from "../table.js";
import { Site } from "./site.js";

const browser = await launch();
after(() => browser.close());

test("a corrected set outlasts a reload, is handed out, and stays while a game needs it", async (t) => {
  const site = await Site.open(t, browser, PHONE);
  const { page } = site;
  await site.goOffline();
  await correctAPlaceholder(site);
  await site.reload();
  assert.match(await page.innerText("#editor-status"), /^17 of 19/);
  const file = await site.download(page.locator("#editor-download"));
  assert.ok(readFileSync(join(site.folder, file), "utf8").includes(CORRECTED));
  await site.change(() => site.button("Play with it").click());
  await site.toSetup();
  const record = await site.download(site.button("Download carcassonne-1.jsonl"));
  assert.match(bellwether(["replay", record], site.folder), /1 of 1/);
  assert.deepEqual(site.record(record).sets, ["base", file]);
  await page.getByText("Your tile files").click();
  await site.button(`Delete ${file}`).click();
  await page.locator("#setup-fault", { hasText: "it is needed by carcassonne-1.jsonl" }).waitFor();
  assert.deepEqual(page.faults, []);
});

test("table mode goes on with a tile that was missing", async (t) => {
  const site = await Site.open(t, browser);
  await site.page.getByLabel("Table mode").check();
  await site.play(site.button(/^Start/));
  await meetAMissingTile(site);
  await site.reload();
  assert.equal(await site.tiles(), 3);
});

test("a friend's game opens, though our own tile file has the name of theirs", async (t) => {
  const site = await Site.open(t, browser);
  const tiles = (edges) => `name = "mine"\n[[tile]]\nid = "odd"\ncount = 3\nedges = "${edges}"\nmarks = ["monastery"]`;
  writeFileSync(join(site.folder, "my-tiles.toml"), tiles("FFFF"));
  bellwether(["match", "random", "--sets", "base,my-tiles.toml", "--deals", "1", "--record", "theirs.jsonl"], site.folder);
  const game = site.record("theirs.jsonl");
  const opening = JSON.stringify({ ...game, turns: game.turns.slice(0, 3), final: null, unfinished: true });
  await site.drop(["my-tiles.toml", `${tiles("RFFF")}\nroads = [["N"]]`]);
  await site.page.locator("#editor").waitFor();
  await site.drop(["theirs.jsonl", opening], ["my-tiles.toml", tiles("FFFF")]);
  await site.frame.locator("#headline").waitFor();
  assert.equal(await site.tiles(), 4);
});
