// No stray key or click loses a move, quits or passes a hand-over, and no game is lost between runs.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PROGRAM, launch } from "./harness.js";
import { LAPTOP, PHONE, Table, seats, shepherdFirst } from "./table.js";

const browser = await launch();
after(() => browser.close());

const WOOLY = ["game.jsonl", "--game", "wooly", "--seed", "3"];
const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 340 } };

test("typing searches at every draw, however few tiles are left and wherever the focus is", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", "--table", "--sets", "base"]);
  const { page } = table;
  const spareJunctions = (choices) => (choices[0].kind === "card" ? choices.find((card) => card.label !== "junction") : undefined);
  await table.skipTo((game) => game.status === "draw" && game.choices.length < 4, spareJunctions);
  const before = table.record("game.jsonl");
  await table.button("Fit").click();
  await page.keyboard.type("junction");
  assert.equal(await page.inputValue("#search"), "junction");
  assert.deepEqual(table.record("game.jsonl"), before);
  await table.change(() => page.keyboard.press("Enter"));
  await page.keyboard.type("junction");
  await table.status();
  const { turns, pending } = table.record("game.jsonl");
  assert.deepEqual([turns, pending.tile], [before.turns, "junction"]);
});

test("a search that is typed too early answers nothing", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", "--table", "--sets", "base"]);
  await table.skipTo((game) => game.question === "Place a figure?");
  const before = table.record("game.jsonl");
  await table.page.keyboard.press("ArrowUp");
  await table.page.keyboard.type("junction 1\n");
  await table.status();
  assert.deepEqual(table.record("game.jsonl"), before);
  assert.match(await table.page.innerText("#toast"), /Answer this question first/);
});

test("a slow second click does not answer the next question", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", ...seats("person", "person"), "--seed", "1"], LAPTOP);
  await table.skipTo((game) => game.question === "Grow or herd?", shepherdFirst);
  const herd = await table.middle(table.button(/^Herd/));
  await table.change(() => table.clickAt(herd));
  const herded = table.record("game.jsonl");
  await table.clickAt(herd, 700);
  assert.deepEqual(table.record("game.jsonl"), herded);
  assert.match(await table.page.innerText("#toast"), /too soon/);
  await table.change(() => table.clickAt(herd, 700));
  assert.equal(table.record("game.jsonl").turns.length, herded.turns.length + 1);
});

test("a held key or a double click undoes one step, and Redo restores it", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", ...seats("person", "person"), "--seed", "3", "--rule", "meeples=0", "--sets", "base"]);
  const { page } = table;
  await table.skipTo((game) => game.turns.length > 10);
  const whole = table.record("game.jsonl");
  const lost = () => whole.turns.length - table.record("game.jsonl").turns.length;
  for (let repeat = 0; repeat < 8; repeat++) {
    await page.keyboard.down("u");
    await table.status();
  }
  await page.keyboard.up("u");
  assert.equal(lost(), 1);
  const undo = await table.middle(table.button("Undo"));
  await table.clickAt(undo);
  await table.clickAt(undo, 480, 2);
  assert.equal(lost(), 2);
  await table.button("Undo").focus();
  for (let repeat = 0; repeat < 4; repeat++) {
    await page.keyboard.down("Enter");
    await table.status();
  }
  await page.keyboard.up("Enter");
  assert.equal(lost(), 3);
  await table.change(() => table.button("Redo").click());
  for (const key of ["y", "Control+y"]) await table.change(() => page.keyboard.press(key));
  assert.deepEqual(table.record("game.jsonl"), whole);
  assert.ok(await table.button("Redo").isDisabled());
});

test("no repeated key or click passes a hand-over", async (t) => {
  for (const screen of [LAPTOP, PHONE, SIDEWAYS]) {
    const table = await Table.open(t, browser, [...WOOLY, ...seats("person", "person", "person")], screen);
    const { page } = table;
    const repeats = [
      async (end) => {
        await end.focus();
        for (let press = 0; press < 3; press++) await page.keyboard.press("Enter");
      },
      () => page.keyboard.type("nnn", { delay: 200 }),
      async (end) => {
        const spot = await table.middle(end);
        for (const after of [5000, 450, 450, 2000]) await table.clickAt(spot, after);
      },
    ];
    for (const repeat of repeats) {
      await table.skipTo((game) => game.choices.some((choice) => choice.label === "End the turn"));
      await table.change(() => repeat(table.button("End the turn")));
      assert.equal(await table.status(), "handover");
      assert.equal(await page.locator("#items button").count(), 0);
    }
    await table.change(() => page.keyboard.press("s"));
    assert.ok((await page.locator("#items button").count()) > 0);
  }
});

test("whoever wants to play out of turn asks for the screen, and still has to take it", async (t) => {
  const table = await Table.open(t, browser, [...WOOLY, ...seats("person:Ann", "person:Ben", "person:Cy", "person:Di")], PHONE);
  const { page } = table;
  await table.skipTo((game) => game.stop?.others.length > 0);
  assert.equal(await page.innerText("#question"), "Hand the screen to Ben.");
  const ask = await table.middle(table.button("Di"));
  for (const after of [5000, 1000, 1000]) await table.clickAt(ask, after);
  assert.deepEqual([await table.status(), await page.innerText("#question")], ["handover", "Hand the screen to Di."]);
  await table.change(() => page.keyboard.press("s"));
  assert.equal(await page.innerText("#question"), "Di: Play out of turn?");
  await table.change(() => page.keyboard.press("n"));
  assert.equal(await page.innerText("#question"), "Hand the screen to Ben.");
});

test("Quit never takes the place of Wait, and asks first", async (t) => {
  for (const screen of [LAPTOP, PHONE, SIDEWAYS]) {
    const table = await Table.open(t, browser, [...WOOLY, ...seats("person", "random", "random")], screen);
    const { page } = table;
    const hasQuit = () => readFileSync(join(table.folder, "game.jsonl"), "utf8").includes('"seat":0,"play":"quit"');
    await table.skipTo((game) => game.choices.some((choice) => choice.label === "Wait"));
    const wait = await table.middle(table.button("Wait"));
    for (let click = 0; click < 5; click++) {
      await table.clickAt(wait);
      await table.status();
    }
    assert.ok(!(await page.isVisible("#leaving")));
    const quit = await table.middle(table.button("Quit"));
    for (let click = 0; click < 3; click++) await table.clickAt(quit);
    assert.match(await page.innerText("#leaving"), /bonus of \d[^]*no safe closed pen/);
    await page.keyboard.press("Enter");
    await page.keyboard.type("qq");
    assert.ok(!hasQuit());
    await table.change(() => table.button("Yes, quit").press("Enter"));
    assert.ok(hasQuit());
  }
});

test("the banner's command starts the same game again, and the open page goes on", async (t) => {
  const files = { "my bot.toml": "algorithm = 'random'" };
  const table = await Table.open(t, browser, ["Anna's game.jsonl", ...seats("person", "my bot.toml")], { files });
  const { page } = table;
  await table.decide(0);
  await table.status();
  await table.stop();
  const command = await page.innerText("#offline code");
  await table.run("sh", ["-c", `exec ${command.replace("bellwether", `'${PROGRAM}'`)} --no-open`]);
  await page.locator("#offline").waitFor({ state: "hidden" });
  await page.reload();
  await table.status();
  await table.decide(1);
  assert.ok(table.record("Anna's game.jsonl").turns.length > 0);

  await table.stop();
  await table.start(["--port", new URL(table.address).port]);
  await page.locator("#offline", { hasText: "Open the address that Bellwether printed" }).waitFor();
});

test("a plain start offers the unfinished game, and a notice stays until it is seen", async (t) => {
  const table = await Table.open(t, browser, [...seats("person:Anna", "random"), "--seed", "3"]);
  const { page } = table;
  const { pieces } = await table.skipTo((game) => game.turns.length > 6 && game.status === "move");
  await table.stop();
  await table.start(["--port", "0"]);
  await page.goto(table.address);
  await table.change(() => table.button(/Carcassonne, turn \d+ Anna, random carcassonne-1.jsonl/).click());
  assert.equal(await table.tiles(), pieces.filter((piece) => piece.layer === 0).length);

  writeFileSync(join(table.folder, "carcassonne-1.jsonl"), "another's");
  for (let decision = 0; decision < 3; decision++) {
    await table.decide(decision);
    await table.status();
    assert.match(await page.innerText("#notice"), /now saved in carcassonne-1-2.jsonl/);
  }
  await table.button("OK").click();
  await table.decide(0);
  assert.ok(!(await page.isVisible("#notice")));
});
