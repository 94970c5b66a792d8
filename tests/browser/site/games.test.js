// Games on the site, with and without its server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { bellwether, launch } from "../harness.js";
import { PHONE, Table, seats } from "../table.js";
import { Site } from "./site.js";

const browser = await launch();
after(() => browser.close());

/** A bot's pause is for people. */
const hurry = (page) => page.addInitScript(() => {
  const wait = window.setTimeout;
  window.setTimeout = (deed, milliseconds) => wait(deed, milliseconds === 450 ? 0 : milliseconds);
});

/** Makes one decision by keyboard. */
async function decide(site, luck) {
  const { page } = site;
  const keys = (await page.locator("#targets .cell").count()) > 0 ? [...Array(1 + (luck % 3)).fill("ArrowRight"), "Enter"] : [];
  if (keys.length === 0) return site.change(() => page.locator("#spots button, #buttons button").first().press("Enter"));
  await page.locator("#question").focus();
  return site.change(async () => {
    for (const key of keys) await page.keyboard.press(key);
  });
}

/** Notes each action that the page sends to its worker. */
const listen = (page) => page.addInitScript(() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ports) {
    if (message.body?.action) sessionStorage.actions = `${sessionStorage.actions ?? ""}${JSON.stringify(message.body)}\n`;
    post.call(this, message, ports);
  };
});

/** The record that the program writes when it is sent the same actions. */
async function nativeRecord(t, site) {
  const native = Object.assign(new Table(), { folder: site.folder });
  t.after(() => native.stop());
  await native.start(["native.jsonl", "--port", "0"]);
  let state = await (await fetch(`${native.address}state/none`)).json();
  for (const line of (await site.page.evaluate(() => sessionStorage.actions)).trim().split("\n")) {
    const body = JSON.stringify({ ...JSON.parse(line), version: state.version });
    const answer = await (await fetch(`${native.address}act`, { method: "POST", headers: { "Content-Type": "application/json" }, body })).json();
    state = answer.version ? answer : state;
  }
  return native.record("native.jsonl");
}

const games = [
  { game: "Carcassonne", rival: "learned", file: "carcassonne-1.jsonl" },
  { game: "Wooly Bully", rival: "learned", file: "wooly-1.jsonl", options: PHONE },
];
for (const { game, rival, file, options } of games) {
  test(`${game} is played to its end, half of it offline, with the moves of the program's bot`, async (t) => {
    const site = await Site.open(t, browser, { before: (page) => Promise.all([hurry(page), listen(page)]), ...options });
    await site.begin({ game, rival });
    for (let decision = 0; (await site.status()) !== "over"; decision++) {
      if (decision === 12) {
        const before = [await site.tiles(), await site.scores()];
        await site.goOffline();
        assert.deepEqual([await site.tiles(), await site.scores()], before);
      }
      await (game === "Wooly Bully" && decision > 30 && (await site.page.isVisible("#leave")) ? site.quit() : decide(site, decision));
    }
    assert.equal(await site.download(site.button("Download")), file);
    assert.match(bellwether(["replay", file], site.folder), /1 of 1 games agree/);
    const { turns, final } = site.record(file);
    assert.deepEqual(await site.scores(), final.map(String));
    assert.ok(turns.length > 20);
    assert.deepEqual(turns, (await nativeRecord(t, site)).turns);
    assert.deepEqual(site.requests.filter((request) => !/^GET [\w/.-]+$/.test(request)), []);
    assert.deepEqual(site.page.faults, []);
  });
}

test("a searching bot and a hint are those of the program too", async (t) => {
  const site = await Site.open(t, browser, { before: (page) => Promise.all([hurry(page), listen(page)]) });
  await site.begin({ rival: "learned-mcts" });
  for (let decision = 0; decision < 14; decision++) {
    await site.status();
    await decide(site, decision);
  }
  await site.status();
  await site.page.click("#hint");
  await site.page.locator("#hints button").first().waitFor();
  const hints = await site.page.locator("#hints button").allInnerTexts();
  await site.toSetup();
  const file = await site.download(site.button("Download carcassonne-1.jsonl"));
  assert.deepEqual(site.record(file).turns, (await nativeRecord(t, site)).turns);

  const files = { [file]: readFileSync(join(site.folder, file)) };
  const { page } = await Table.open(t, browser, [file, ...seats("person", "learned-mcts")], { files });
  await page.click("#hint");
  await page.locator("#hints button").first().waitFor();
  assert.deepEqual(await page.locator("#hints button").allInnerTexts(), hints);
});

test("another program's game is reviewed offline, while the page still answers", async (t) => {
  const site = await Site.open(t, browser);
  const { page } = site;
  await site.goOffline();
  await site.drop(["notes.txt", "not a game"]);
  await page.locator("#setup-fault", { hasText: "notes.txt cannot be read as a record" }).waitFor();
  const save = fileURLToPath(new URL("../../fixtures/imports/sheep.jcz", import.meta.url));
  await site.drop(["sheep.jcz", readFileSync(save)]);
  const headline = await site.frame.locator("#headline").innerText();
  assert.match(headline, /^Anna gave away .* <b>Bo<\/b>/);
  assert.ok(bellwether(["review", save]).replaceAll("\n", " ").includes(headline));
  await site.frame.getByRole("link", { name: "Back to the game" }).click();
  await page.locator("#visit").waitFor({ state: "hidden" });

  bellwether(["match", "random", "greedy", "--sets", "base", "--deals", "1", "--record", "two.jsonl"], site.folder);
  await site.drop(["two.jsonl", readFileSync(join(site.folder, "two.jsonl"))]);
  await site.button("Game 2").click();
  await page.locator("#toast", { hasText: "Reviewing" }).waitFor();
  await page.click("#open-help");
  await page.locator('body[aria-busy="true"] #help').getByRole("button", { name: "Close" }).click();
  await site.frame.getByRole("link", { name: "Retry" }).first().click();
  await page.locator("#task", { hasText: "mistake 1 of" }).waitFor();
  await page.goBack();
  await site.frame.getByRole("link", { name: "Back to the game" }).click();

  await site.toSetup();
  assert.deepEqual(await page.locator(".saved small:last-child").allInnerTexts().then((lines) => lines.map((line) => line.split(",")[0])), ["two.jsonl", "sheep.jcz"]);
  await page.click("#open-adviser");
  await site.frame.getByText(/^(Herd|Grow|Too close)/).first().waitFor();
  await site.button("Back").click();
  await page.locator("#visit").waitFor({ state: "hidden" });
  assert.deepEqual(page.faults, []);
});
