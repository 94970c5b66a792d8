// Times what a user of the site waits for, in Chromium.
// Usage: SITE=FOLDER BELLWETHER=PROGRAM node tests/browser/site/bench.js

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bellwether, launch } from "../harness.js";
import { Site } from "./site.js";

const GAMES = 3;
const TURNS_WITH_A_HINT = [2, 10, 20, 30];
const TABLES = {
  "Carcassonne": [],
  "Four players, with hands and a dragon": ["--players", "4", "--rule", "hand_size=3", "--sets", "base,sheep-and-shepherds,princess-and-dragon"],
  "Wooly Bully": ["--game", "wooly"],
};

async function seconds(doing) {
  const start = performance.now();
  await doing();
  return (performance.now() - start) / 1000;
}

// Asked at each frame, where a locator would look only twice a second.
const hasHints = () => document.querySelector("#hints button")?.checkVisibility();
const range = (times) => `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)} s`;
const browser = await launch();
const endings = [];
const site = await Site.open({ after: (ending) => endings.push(ending) }, browser);
const { page } = site;
for (const [title, flags] of Object.entries(TABLES)) {
  const name = `${Object.keys(TABLES).indexOf(title)}.jsonl`;
  bellwether(["match", "greedy", ...flags, "--deals", String(GAMES), "--seed", "33", "--record", name], site.folder);
  const reviews = [];
  const hints = [];
  for (const game of readFileSync(join(site.folder, name), "utf8").trim().split("\n")) {
    reviews.push(await seconds(() => site.drop([name, game]).then(() => site.frame.locator("#headline").waitFor())));
    await page.goBack();
    for (const turn of TURNS_WITH_A_HINT.filter((turn) => turn < JSON.parse(game).turns.length)) {
      await page.evaluate((turn) => (location.hash = `turn-${turn}`), turn);
      await page.locator('body:not([aria-busy="true"]) #game[data-status="move"]').waitFor();
      hints.push(await seconds(() => page.click("#hint").then(() => page.waitForFunction(hasHints))));
      await site.toSetup();
      await site.change(() => page.locator(".saved > :first-child", { hasText: / to \d/ }).first().dispatchEvent("click"));
    }
  }
  console.log(`${title}: a review takes ${range(reviews)}, and a hint ${range(hints)}`);
}
for (const ending of endings) await ending();
await browser.close();
