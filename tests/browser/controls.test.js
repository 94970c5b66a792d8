// The ways of working the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./harness.js";
import { Table } from "./table.js";

const browser = await launch();
after(() => browser.close());

const TWO_PEOPLE = ["game.jsonl", "--seat", "person", "--seat", "person", "--seed", "3"];

test("the keyboard alone lays a tile, places a figure, undoes both and plays a hint", async (t) => {
  const table = await Table.open(t, browser, TWO_PEOPLE);
  const { page } = table;
  const press = (key) => table.change(() => page.keyboard.press(key));
  const start = table.record("game.jsonl");
  await page.keyboard.press("ArrowLeft");
  const [, x, y] = (await page.innerText("#pointed")).match(/\((-?\d+), (-?\d+)\)/);
  await press("Enter");
  await page.keyboard.press("ArrowUp");
  await press("Enter");
  const [turn] = table.record("game.jsonl").turns;
  assert.deepEqual([turn.at, turn.figure.split(" ")[0]], [[Number(x), Number(y)], "meeple"]);
  await press("u");
  await press("Control+z");
  assert.deepEqual(table.record("game.jsonl"), start);
  assert.ok(await table.button("Undo").isDisabled());

  await page.keyboard.press("h");
  const best = await page.locator("#hints button").first().innerText();
  await page.locator("#targets .hinted").waitFor();
  await press("Enter");
  assert.ok(best.includes(`(${table.record("game.jsonl").pending.at.join(", ")})`), best);
  assert.deepEqual(page.faults, []);
});

test("a double click plays once, and a tab that is behind plays nothing", async (t) => {
  const table = await Table.open(t, browser, TWO_PEOPLE);
  const { page } = table;
  const behind = await page.context().newPage();
  await behind.route("**/state/*-*", (route) => route.fulfill({ status: 204 }));
  await behind.goto(table.address);
  await behind.locator("#targets .cell").first().waitFor();

  await table.touch(page.locator("#targets .cell").first());
  // Both clicks carry their own time, so that a busy machine cannot pull them apart.
  const [box, session] = [await page.locator("#buttons .primary").boundingBox(), await page.context().newCDPSession(page)];
  const click = async (timestamp) => {
    const at = { x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1, timestamp };
    for (const type of ["mousePressed", "mouseReleased"]) await session.send("Input.dispatchMouseEvent", { type, ...at });
  };
  const now = Date.now() / 1000;
  await table.change(() => click(now));
  await click(now + 0.2);
  await table.status();
  const saved = table.record("game.jsonl");
  assert.deepEqual([saved.turns, saved.pending.figure], [[], undefined]);

  await behind.keyboard.press("ArrowDown");
  await behind.keyboard.press("Enter");
  await behind.locator("#question", { hasText: "Place a figure" }).waitFor();
  assert.deepEqual(table.record("game.jsonl"), saved);
  await table.change(() => click(now + 1));
  assert.equal(table.record("game.jsonl").turns.length, 1);
});

test("the board zooms by wheel, pinch and key, and a drag moves it and picks nothing", async (t) => {
  const table = await Table.open(t, browser, TWO_PEOPLE, { hasTouch: true });
  const { page } = table;
  const tile = () => page.locator("#tiles rect").first().boundingBox();
  const first = await tile();
  const cell = await page.locator("#targets .cell").first().boundingBox();
  await page.mouse.move(cell.x + 20, cell.y + 20);
  await page.mouse.down();
  await page.mouse.move(cell.x + 60, cell.y + 50, { steps: 2 });
  await page.mouse.up();
  const dragged = await tile();
  assert.deepEqual([dragged.x - first.x, dragged.y - first.y].map(Math.round), [40, 30]);
  assert.equal(await page.locator("#targets .pending").count(), 0);

  const widthChanges = async (doing) => {
    const [before, view] = [await tile(), await page.getAttribute("#board", "viewBox")];
    await doing();
    await page.locator(`#board:not([viewBox="${view}"])`).waitFor();
    return (await tile()).width / before.width;
  };
  assert.ok((await widthChanges(() => page.mouse.wheel(0, 300))) < 0.9);
  assert.ok((await widthChanges(() => page.keyboard.press("+"))) > 1.1);
  const session = await page.context().newCDPSession(page);
  const fingers = (type, apart) => session.send("Input.dispatchTouchEvent", {
    type, touchPoints: apart ? [{ x: 300 - apart, y: 300, id: 0 }, { x: 300 + apart, y: 300, id: 1 }] : [],
  });
  const pinch = async () => {
    for (const [type, apart] of [["touchStart", 50], ["touchMove", 75], ["touchMove", 100], ["touchEnd", 0]]) await fingers(type, apart);
  };
  assert.ok((await widthChanges(pinch)) > 1.4);
  await page.keyboard.press("f");
  assert.deepEqual(await tile(), first);
});

test("a drawn tile is found by its sides, and a cell or figure that will not do gets a reason", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", "--table", "--sets", "base"]);
  const { page } = table;
  const shown = () => page.locator("#cards button:visible").evaluateAll((cards) => cards.map((card) => card.title));
  await table.button("City sides: 0").click();
  await table.button("Road sides: 4").click();
  assert.deepEqual(await shown(), ["crossroads"]);
  await table.button("Road sides: 4").click();
  await page.fill("#search", "frfr");
  assert.deepEqual(await shown(), ["straight", "straight-garden"]);
  await table.change(() => page.press("#search", "Enter"));

  const start = await page.locator("#tiles rect").first().boundingBox();
  await page.mouse.click(start.x + start.width / 2, start.y - start.height / 2);
  await page.locator("#toast", { hasText: /\(0, 1\).*against a neighbour's city/ }).waitFor();
  await table.touch(table.cell(1, 0));
  await table.play(table.button("Lay it here"));
  await table.play(table.button("East road"));
  await table.play(page.getByLabel("straight", { exact: true }));
  await table.touch(table.cell(2, 0));
  await table.play(table.button("Lay it here"));
  await table.touch(page.locator("#targets .refused"));
  await page.locator("#toast", { hasText: "That road already has a meeple." }).waitFor();
});

test("two people hand the screen over in Wooly Bully, with no hand or colour on it meanwhile", async (t) => {
  const table = await Table.open(t, browser, [...TWO_PEOPLE, "--game", "wooly"]);
  const { page } = table;
  const { hands } = table.record("game.jsonl");
  for (const seat of [0, 1]) {
    assert.equal(await table.status(), "handover");
    assert.deepEqual([await page.locator("#items button").count(), await table.scores()], [0, ["?", "?"]]);
    await table.play(table.button("Show my hand"));
    const seats = await page.innerText("#seats");
    assert.ok(seats.includes(hands[seat].colour) && !seats.includes(hands[1 - seat].colour), seats);
    while ((await table.status()) === "move") await table.decide(0);
  }
});
