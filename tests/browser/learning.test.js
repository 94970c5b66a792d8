// Learning from a game: retries, the tiles to come, a player's leaks, and correcting an entry.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bellwether, launch, newPage, scratch } from "./harness.js";
import { PHONE, Table } from "./table.js";

const browser = await launch();
after(() => browser.close());

/** The first ten turns of a game between two poor players. */
function opening(t) {
  const folder = scratch(t);
  bellwether(["match", "random", "--sets", "base", "--deals", "1", "--record", "games.jsonl"], folder);
  const game = JSON.parse(readFileSync(join(folder, "games.jsonl"), "utf8").split("\n")[0]);
  return JSON.stringify({ ...game, turns: game.turns.slice(0, 10), final: null, unfinished: true, seats: ["<i>Ann</i>", "Bo"] });
}

test("a mistake is tried again from the review, graded, and played on against a bot", async (t) => {
  const table = await Table.open(t, browser, ["game.json"], { files: { "game.json": opening(t) } });
  const { page } = table;
  await table.button(/^Review$/).click();
  await page.getByRole("link", { name: "Retry" }).first().click();
  await page.locator("#task", { hasText: "<i>Ann</i>'s mistake 1 of" }).waitFor();
  while ((await table.status()) === "move") {
    await table.button("Hint").click();
    await page.locator("#hints button").first().waitFor();
    await table.change(async () => {
      await page.locator("#question").focus();
      await page.keyboard.press("Enter");
    });
  }
  assert.match(await page.innerText("#task"), /(Well played|Good)[^]*In the game: [^]*which lost/);
  assert.deepEqual(readdirSync(table.folder), ["game.json"]);
  const isBeaten = async () => (await page.innerText("#task")).includes("Still a");
  for (let luck = 0; luck < 30 && !(await isBeaten()); luck += 3) {
    await table.play(table.button("Try again"));
    while ((await table.status()) === "move") await table.decide(luck);
  }
  assert.ok(await isBeaten());
  await page.getByText("Show the better move").click();
  await page.locator("#labels .better").first().waitFor();
  await table.play(table.button("Play on from here"));
  assert.equal(await table.status(), "move");
  assert.deepEqual(table.record("carcassonne-1.jsonl").seats, ["<i>Ann</i>", "learned"]);

  await table.button(/^Review$/).click();
  await page.locator("#headline").waitFor();
  await page.locator("#first").click();
  await page.locator("#next").click();
  await page.getByRole("link", { name: "Play on from this turn" }).click();
  await page.locator("#file", { hasText: "carcassonne-2.jsonl" }).waitFor({ state: "attached" });
  assert.equal(await table.tiles(), 1);
  assert.deepEqual(page.faults, []);
});

test("an earlier turn is corrected on a phone, and the later ones stay", async (t) => {
  const table = await Table.open(t, browser, ["game.json", "--table"], { files: { "game.json": opening(t) }, ...PHONE });
  const { page } = table;
  const before = table.record("carcassonne-1.jsonl");
  const slip = before.turns.findLastIndex((turn, place) => turn.figure && place < 8);
  const { tile, at, rotation } = before.turns[slip];
  await table.touch(table.button("Menu"));
  await table.touch(table.button("All turns"));
  await table.play(table.button(`Correct turn ${slip + 1}`));
  assert.match(await page.innerText("#task"), new RegExp(`^Enter turn ${slip + 1} again[^]*The ${9 - slip} turns after it`));
  await page.locator("#search").fill(tile);
  await table.play(page.locator("#cards button:visible").first());
  await table.touch(table.cell(...at));
  const rotations = async () => Number((await page.locator("#targets .pending svg > g").first().getAttribute("transform")).match(/\d+/)[0]) / 90;
  while ((await rotations()) !== rotation) await page.locator("#buttons [name=turn]").click();
  await table.play(page.locator("#buttons .primary"));
  await table.play(page.locator("#buttons .decline"));
  await page.locator("#toast", { hasText: "The correction is over" }).waitFor();
  const moves = (record) => record.turns.map((turn) => [turn.tile, turn.at, turn.figure]);
  assert.deepEqual(moves(table.record("carcassonne-1.jsonl")), moves(before).with(slip, [tile, at, undefined]));
  assert.deepEqual(page.faults, []);
});

/** Opens the tiles to come before the first turn, and picks the cell beside the first city. */
async function lookAhead(page) {
  await page.locator("#to-come").click();
  await page.locator("#unseen", { hasText: "71 unseen tiles" }).waitFor();
  const kinds = await page.locator("#unseen span").count();
  await page.locator('.gap[transform="translate(0 -100)"]', { hasText: "43" }).click();
  assert.match(await page.innerText("#unseen p"), /^43 of the 71 unseen tiles fit \(0, 1\)\. Chance that the next is one: 61%/);
  assert.ok((await page.locator("#unseen span").count()) < kinds);
  await page.locator("#close-unseen").click();
  assert.equal(await page.locator(".gap").count(), 0);
  assert.deepEqual(page.faults, []);
}

test("the game and the viewer show what fits an empty cell, and a leak leads to its positions", async (t) => {
  const table = await Table.open(t, browser, ["--table", "--sets", "base"], { files: { "game.json": opening(t) } });
  await lookAhead(table.page);

  const page = await newPage(t, browser);
  bellwether(["replay", "game.json", "--html", "game.html"], table.folder);
  await page.goto(pathToFileURL(join(table.folder, "game.html")).href);
  await lookAhead(page);

  bellwether(["review", "game.json", "--player", "<i>Ann</i>", "--effort", "5", "--html", "leaks.html"], table.folder);
  await page.goto(pathToFileURL(join(table.folder, "leaks.html")).href);
  assert.match(await page.innerText("h1"), /<i>Ann<\/i> gave away/);
  await page.getByRole("link", { name: "See the positions" }).first().click();
  assert.ok((await page.locator("section:target .position use").count()) > 1);
  assert.deepEqual(page.faults, []);
});
