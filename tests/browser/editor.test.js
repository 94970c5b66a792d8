// The tile editor and dropped files, in `play`.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CORRECTED, correctAPlaceholder, edit, meetAMissingTile } from "./editing.js";
import { bellwether, launch } from "./harness.js";
import { PHONE, Table } from "./table.js";

const browser = await launch();
after(() => browser.close());

test("a tile is corrected in a file of its own, and played with at once", async (t) => {
  const table = await Table.open(t, browser, []);
  await correctAPlaceholder(table);
  await table.page.goBack();
  assert.ok(await table.page.getByLabel(/^my-sheep-and-shepherds.toml.*with 17 still to check/).isChecked());
  await table.touch(table.button("Edit tiles"));
  await table.change(() => table.button("Play with it").click());
  assert.ok(readFileSync(join(table.folder, "my-sheep-and-shepherds.toml"), "utf8").includes(CORRECTED));
  assert.deepEqual(table.record("carcassonne-1.jsonl").sets, ["base", "my-sheep-and-shepherds.toml"]);
  assert.deepEqual(table.page.faults, []);
});

test("a game at a table goes on with a tile that was missing, on a phone", async (t) => {
  const table = await Table.open(t, browser, ["friday.jsonl", "--table"], PHONE);
  await meetAMissingTile(table);
  assert.match(bellwether(["replay", "friday.jsonl", "carcassonne-1.jsonl"], table.folder), /2 of 2/);
  assert.equal(table.record("carcassonne-1.jsonl").turns[1].tile, "ss-cap-stub-geese");
});

test("a face of Wooly Bully is edited on a phone, from a file that is opened in the page", async (t) => {
  const text = bellwether(["list", "sets", "wooly"]);
  const table = await Table.open(t, browser, [], { files: { "box.toml": "another's" }, ...PHONE });
  const { page } = table;
  await page.setInputFiles("#picker", { name: "box.toml", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`) });
  await edit(table, () => table.button(/^wolf-red/).click());
  await edit(table, () => page.getByLabel("Back top side").selectOption("Forest"));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await table.change(() => table.button("Play with it").click());
  assert.deepEqual(readdirSync(table.folder).filter((name) => name.endsWith(".toml")), ["box-2.toml", "box-3.toml", "box.toml"]);
  assert.equal(readFileSync(join(table.folder, "box.toml"), "utf8"), "another's");
  assert.deepEqual(table.record("wooly-1.jsonl").sets, ["box-3.toml"]);
  const back = 'back = [{ sides = "N", terrain = "forest" }, { sides = "ESW", terrain = "red", sheep = 3, by_forest = true }]';
  assert.ok(readFileSync(join(table.folder, "box-3.toml"), "utf8").includes(`terrain = "forest" }]\n${back}\n\n[[tile]]\nid = "wolf-blue"`));
});
