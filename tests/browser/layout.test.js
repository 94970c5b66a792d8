// Every part of the page is in view, and nothing covers a control, at the usual sizes of screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./harness.js";
import { PHONE, Table, seats, shepherdFirst } from "./table.js";

const browser = await launch();
after(() => browser.close());

const SIZES = [[1920, 950], [1366, 650], [1024, 700], [768, 950], [390, 664], [360, 560], [844, 340], [667, 320]];
const ALL_SETS = "base,abbot,sheep-and-shepherds,inns-and-cathedrals,traders-and-builders,princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";

/** Runs in the page. What is out of view or covered, in words. */
function faults() {
  const found = [];
  const isInView = ({ left, top, right, bottom }) => left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  const topmost = ({ left, top, width, height }) => document.elementFromPoint(left + width / 2, top + height / 2);
  const name = (node) => node.id || node.ariaLabel || node.textContent;
  for (const part of document.querySelectorAll("#stage, #question, #seats, #story, header > button, #buttons > *, .show, #leave")) {
    if (part.checkVisibility() && !isInView(part.getBoundingClientRect())) found.push(`${name(part)} is out of view`);
  }
  for (const control of document.querySelectorAll("#game button, #game input")) {
    if (!control.checkVisibility({ visibilityProperty: true })) continue;
    // A list may scroll within its own part of the page.
    if (control.closest("#options, #story")) control.scrollIntoView({ block: "nearest" });
    if (!control.contains(topmost(control.getBoundingClientRect()))) found.push(`${name(control)} is covered`);
  }
  for (const target of document.querySelectorAll("#targets .cell, #targets .spot .edge")) {
    const box = target.getBoundingClientRect();
    const cover = topmost(box)?.closest("button");
    const stage = document.querySelector("#stage");
    if (cover && stage.contains(cover)) found.push(`${name(cover)} covers a legal place`);
  }
  const { width, height } = document.querySelector("#stage").getBoundingClientRect();
  const least = document.querySelector("#game").dataset.status === "draw" ? 0.2 : 0.29;
  if (width < 240 || height < least * innerHeight) found.push(`the board is ${width} by ${height}`);
  if (document.querySelector("#options").clientHeight < Math.min(64, document.querySelector("#options").scrollHeight)) found.push("the choices have no room");
  if (scrollY > 0 || document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls");
  return found;
}

async function assertSound({ page }, what) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    assert.deepEqual(await page.evaluate(faults), [], `${what} at ${width} by ${height}`);
  }
}

const isLate = (game) => game.turns.length > 14;

for (const players of [2, 3, 4, 5, 6]) {
  test(`Carcassonne with all sets and ${players} seats`, async (t) => {
    const names = ["person:Alexandra-Maria", ...Array(players - 1).fill("random")];
    const table = await Table.open(t, browser, [...seats(...names), "--sets", ALL_SETS, "--seed", "2", "--rule", "hand_size=3"]);
    await table.skipTo((game) => isLate(game) && game.question.startsWith("Place a figure"));
    await assertSound(table, "a figure");
    await table.skipTo((game) => game.question.startsWith("Lay"));
    await assertSound(table, "a tile");
    await table.page.keyboard.press("ArrowLeft");
    await assertSound(table, "a tile that is tried");
  });
}

test("Wooly Bully with a full hand, at a hand-over and at its end", async (t) => {
  const table = await Table.open(t, browser, ["--game", "wooly", ...seats("person", "person", "person", "random"), "--seed", "2", "--rule", "hand_size=10"]);
  await table.skipTo((game) => game.items.length > 16 && game.question === "Lay a tile.");
  await assertSound(table, "a tile");
  await table.page.setViewportSize(PHONE.viewport);
  const hand = await table.page.locator("#items").boundingBox();
  await table.page.keyboard.press("ArrowLeft");
  assert.deepEqual(await table.page.locator("#items").boundingBox(), hand);
  assert.ok(hand.y + hand.height <= (await table.page.locator("#buttons").boundingBox()).y);
  await table.skipTo((game) => game.stop?.others.length > 0);
  await assertSound(table, "a hand-over");
  await table.skipTo((game) => game.status === "over");
  await assertSound(table, "the end");
});

test("table mode, and the choice of a flock", async (t) => {
  const table = await Table.open(t, browser, ["--table", "--players", "6"]);
  await assertSound(table, "a draw");
  await table.page.setViewportSize(PHONE.viewport);
  await table.page.reload();
  const card = await table.page.locator("#cards button").first().boundingBox();
  assert.ok(card.y + card.height <= PHONE.viewport.height, "a row of tiles shows under the filters");
  for (const [width, height] of SIZES) {
    await table.page.setViewportSize({ width, height });
    await table.page.fill("#search", "");
    const place = await table.page.locator("#search").boundingBox();
    await table.page.fill("#search", "crossroads");
    assert.equal((await table.page.locator("#search").boundingBox()).y, place.y, `the search moves at ${width} by ${height}`);
  }
  await table.skipTo((game) => game.question === "Grow or herd?", shepherdFirst);
  await assertSound(table, "a flock");
});

test("a game that is set up on a phone opens at its top", async (t) => {
  const table = await Table.open(t, browser, [], PHONE);
  await table.page.getByText("Rules and seed").tap();
  await table.page.locator("[name=castles]").scrollIntoViewIfNeeded();
  await table.change(() => table.button(/^Start/).tap());
  assert.deepEqual(await table.page.evaluate(faults), []);
});
