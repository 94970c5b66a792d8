// Whole games through the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bellwether, launch } from "./harness.js";
import { Table } from "./table.js";

const browser = await launch();
after(() => browser.close());

test("Carcassonne is set up, played by mouse across a restart, and reviewed", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl"]);
  const { page } = table;
  await page.getByLabel("The name of Red").fill("<i>Ann</i>");
  await page.getByLabel("Who plays Blue").selectOption("greedy");
  await page.getByText("Rules and seed").click();
  await page.getByLabel("Seed").fill("7");
  await page.locator("[name=wolves]").fill("many");
  await table.button("Start").click();
  await page.locator("#setup-fault", { hasText: "wolves must be a whole number" }).waitFor();
  await page.locator("[name=wolves]").fill("");
  await table.play(table.button(/^Start/));
  assert.match(await page.innerText("#seats"), /^<i>Ann<\/i>/);

  for (let decision = 0; (await table.status()) !== "over"; decision++) {
    if (decision === 20) {
      const [tiles, scores] = [await table.tiles(), await table.scores()];
      await table.change(async () => {
        await table.stop();
        await page.locator("#offline", { hasText: "bellwether play game.jsonl" }).waitFor();
        await table.start(["game.jsonl", "--port", new URL(table.address).port]);
      });
      await page.locator("#offline").waitFor({ state: "hidden" });
      await page.reload();
      await table.status();
      await table.button(/^Review$/).click();
      await page.locator("#headline").waitFor();
      await page.getByRole("link", { name: "Back to the game" }).click();
      await table.status();
      assert.deepEqual([await table.tiles(), await table.scores()], [tiles, scores]);
    }
    await table.decide(decision);
  }
  const record = table.record("game.jsonl");
  assert.deepEqual(await table.scores(), record.final.map(String));
  assert.equal(await table.tiles(), record.turns.length + 1);
  assert.match(bellwether(["replay", "game.jsonl"], table.folder), /1 of 1 games agree/);

  await table.button("Review the game").click();
  const worst = page.locator("#worst button").first();
  const turn = await worst.innerText();
  await worst.click();
  assert.match(await page.locator("section:visible").innerText(), new RegExp(`^Turn ${turn} of [^]*<i>Ann</i> chose [^]*It loses [^]*Better[^]*Why: `));
  assert.deepEqual(page.faults, []);
});

test("Wooly Bully is played by touch on a phone, and no response holds the bot's secrets", async (t) => {
  const responses = [];
  const before = (page) => page.on("response", (response) => responses.push(response.text().catch(() => "")));
  const flags = ["game.jsonl", "--game", "wooly", "--seat", "person", "--seat", "greedy", "--seed", "424242"];
  const table = await Table.open(t, browser, flags, { before, hasTouch: true, isMobile: true, viewport: { width: 390, height: 760 } });
  const { page } = table;
  const unseen = new Set();
  for (let decision = 0; (await table.status()) !== "over"; decision++) {
    if (decision === 2) {
      await table.touch(table.button("Hint"));
      await page.locator("#hints button").first().waitFor();
      await table.touch(table.button("Fit"));
      await page.keyboard.press("Escape");
    }
    const { hands, turns, pending } = table.record("game.jsonl");
    const plays = [...turns, pending ?? { plays: [] }].flatMap((turn) => turn.plays);
    const drawn = (seat) => [...hands[seat].tiles, ...plays.flatMap((play) => (play.seat === seat && play.draws) || [])];
    const seen = [...drawn(0), ...plays.map((play) => play.tile)];
    const sent = (await Promise.all(responses.splice(0))).join();
    for (const id of drawn(1).filter((id) => !seen.includes(id))) {
      unseen.add(id);
      assert.doesNotMatch(sent, new RegExp(`\\b${id}\\b`));
    }
    assert.ok(!sent.includes("424242"));
    if (!plays.some((play) => play.seat === 1 && play.play === "reveal")) {
      assert.ok(!sent.includes(`<b>${hands[1].colour}</b>`));
      assert.equal((await table.scores())[1], "?");
    }
    await (decision < 24 ? table.decide(decision) : table.quit());
  }
  assert.ok(unseen.size > 4);
  assert.deepEqual(await table.scores(), table.record("game.jsonl").final.map(String));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(page.faults, []);
});

test("a recorded game, entered in table mode by keyboard, gives the same record", async (t) => {
  const table = await Table.open(t, browser, ["entered.jsonl", "--table", "--sets", "base,hills-and-sheep"]);
  const { page } = table;
  bellwether(["match", "greedy", "--sets", "base,hills-and-sheep", "--deals", "1", "--record", "real.jsonl"], table.folder);
  const real = table.record("real.jsonl");
  const press = (key) => table.change(() => page.keyboard.press(key));
  const answer = (name) => table.change(() => page.getByRole("button", { name }).last().press("Enter"));
  const draw = async (id) => {
    if (await page.isVisible("#search")) await page.keyboard.type(id);
    await table.change(() => page.locator("#cards").getByLabel(id, { exact: true }).press("Enter"));
  };
  const SIDES = { N: "north", E: "east", S: "south", W: "west" };
  // A record names a field by one half side, and the page as a review does.
  const { decisions } = JSON.parse(bellwether(["review", "real.jsonl", "--effort", "1", "--json"], table.folder));
  const fieldIn = (turn) => decisions.find((it) => it.turn === turn && it.decision === "figure").played_words.split(" on the ")[1];

  for (const [number, turn] of real.turns.entries()) {
    for (const id of [...(turn.discarded ?? []), turn.tile]) await draw(id);
    await table.touch(table.cell(...turn.at));
    const rotation = () => page.locator("#targets .pending svg > g").first().getAttribute("transform");
    while ((await rotation()) !== `rotate(${90 * turn.rotation} 50 50)`) await page.keyboard.press("r");
    await press("Enter");
    const tokens = (turn.tokens ?? []).map((sheep) => (sheep === 0 ? "wolf" : `sheep: ${sheep}`));
    for (let question; !/Which tile| wins? with /.test((question = await page.innerText("#question"))); ) {
      if (question.includes("token did")) await draw(tokens.shift());
      else if (question.includes("Grow or herd")) await answer(new RegExp(`^${turn.flock}`, "i"));
      else if (!turn.figure) await press("n");
      else {
        const [, figure, place, side] = turn.figure.match(/(\w+) (\w+):?(\w*)/);
        await page.locator("#items").getByLabel(figure).press("Enter");
        await answer(new RegExp(`^${place === "field" ? fieldIn(number + 1) : `${SIDES[side] ?? side} ?${place}`}$`, "i"));
      }
    }
    assert.deepEqual(table.record("entered.jsonl").turns[number].scores, turn.scores, `turn ${number + 1}`);
  }
  for (const id of real.discarded_last ?? []) await draw(id);
  assert.equal(await table.status(), "over");
  const seen = ({ turns, final }) => [final, turns.map((turn) => ({ ...turn, under: "under" in turn }))];
  assert.deepEqual(seen(table.record("entered.jsonl")), seen(real));
  assert.match(bellwether(["replay", "entered.jsonl"], table.folder), /1 of 1 games agree/);
  assert.deepEqual(page.faults, []);
});
