// A newcomer can tell what may be played, what has happened and why each score has moved.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./harness.js";
import { LAPTOP, PHONE, Table, seats, shepherdFirst } from "./table.js";

const browser = await launch();
after(() => browser.close());

const notesOf = (turns) => turns.flatMap((turn) => turn.notes.map((note) => note.sentence));

/** Whether all of an element shows, with no part scrolled out or cut off. */
const isWhole = (locator) => locator.evaluate((node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  const corners = [[left + 4, top + 2], [right - 4, bottom - 2]];
  return node.scrollWidth <= node.clientWidth && corners.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
});

test("on a phone, a wolf stays in the news and on the board through the bots' turns, until the next move", async (t) => {
  const flags = [...seats("person:Anna", "random", "random", "random"), "--seed", "1", "--rule", "wolves=12", "--rule", "meeples=0"];
  const table = await Table.open(t, browser, flags, PHONE);
  const { page } = table;
  const isScattered = ({ status, toMove, turns }) => status === "bot" && toMove === 1 && /wolf/.test(notesOf(turns.slice(-2, -1)));
  await table.skipTo(isScattered, shepherdFirst);
  assert.equal(await table.status(), "move");
  const wolf = page.locator("#log .scoring:visible", { hasText: /The wolf \w+ Anna/ });
  assert.ok((await isWhole(wolf.first())) && (await isWhole(wolf.last())));
  assert.equal(await page.locator("#log li:visible").count(), 4);
  assert.ok((await page.locator('#labels [href="#wolf"]').count()) > 0);
  const turn = await page.locator("#log li:visible small").last().innerText();
  await table.decide(0);
  await table.status();
  assert.ok(!(await page.locator("#log li:visible small").allInnerTexts()).includes(turn));
});

test("the buttons say what herding pays and growing risks, and each has a key", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", ...seats("person:Anna", "person:Ben"), "--seed", "1"], LAPTOP);
  const { page } = table;
  const { toMove } = await table.skipTo((game) => game.question === "Grow or herd?" && /geese/.test(game.choices.map((choice) => choice.detail)), shepherdFirst);
  assert.match(await table.button(/^Grow/).innerText(), /\d+% risk that a wolf takes the \d+ sheep: 2 of \d+ tokens/);
  const [, key, promised] = (await table.button(/^Herd/).innerText()).match(/^(\d)Herd for (\d+) points\n\d+ sheep, and \d+ for geese/);
  const before = Number((await table.scores())[toMove]);
  await table.change(() => page.keyboard.press(key));
  if ((await page.innerText("#question")).includes("figure")) {
    assert.match(await page.innerText("#remark"), new RegExp(`herded after this, for ${promised} points`));
    await table.change(() => page.keyboard.press("n"));
  }
  assert.equal(Number((await table.scores())[toMove]), before + Number(promised));
  assert.ok((await page.locator("#labels .gain").allTextContents()).includes(`+${promised}`));
});

test("how to play covers the sets in play, and a prompt says what may be played", async (t) => {
  for (const [game, topics] of [["carcassonne", /The shepherd[^]*Grow or herd[^]*Wolves[^]*Geese/], ["wooly", /Drawing[^]*Wolves[^]*Hunters[^]*The shepherd/]]) {
    const table = await Table.open(t, browser, ["--game", game, ...seats("person", "random"), "--seed", "1"], PHONE);
    await table.button("How to play").tap();
    assert.match(await table.page.innerText("#help"), topics);
    await table.button("Close").tap();
    if (game !== "wooly") continue;
    await table.skipTo(({ choices }) => choices.some((choice) => choice.label.startsWith("Play a wolf")));
    assert.match(await table.page.innerText("#remark"), /^You may \w+ play .*a wolf/);
  }
});

test("in Wooly Bully a score moves with its cause, and the pen that scores is marked", async (t) => {
  const table = await Table.open(t, browser, ["--game", "wooly", ...seats("person:Anna", "greedy"), "--seed", "1"], LAPTOP);
  const { page } = table;
  await table.skipTo((game) => game.status === "over");
  const final = await page.locator("#log li").first().locator(".scoring").allInnerTexts();
  const [, pen] = final[0].match(/^B has \d+ points: (\d+) for the pen of \d+ \w+ sheep at \(.*\) and \d for quitting/);
  assert.match(await page.innerText("#log"), new RegExp(`B goes from \\d+ to \\d+: .*the pen of ${pen} \\w+ sheep at`));
  assert.ok((await page.locator('#figures g:has(> [href="#scoring"])').allTextContents()).includes(pen));
  await page.locator("#log .scoring").first().click();
  assert.ok((await page.locator("#marks .mark").count()) > 1);
});

test("the log, the hints and the setup use pictures, plain words and players' names", async (t) => {
  for (const flags of [["--rule", "hand_size=2"], ["--game", "wooly", "--rule", "may_pass=true"]]) {
    const table = await Table.open(t, browser, ["game.jsonl", ...flags, ...seats("person:Anna", "random"), "--seed", "1"], LAPTOP);
    const { page } = table;
    await table.skipTo((game) => game.turns.length > 24 && game.question.startsWith("Lay"));
    await page.keyboard.press("h");
    await page.locator("#hints .laid").first().waitFor();
    let text = await page.innerText("#game");
    await table.button("How to play").click();
    text += await page.innerText("#help");
    await table.button("Close").click();
    await table.button("New game").click();
    await page.getByText(/^Rules .*and seed/).click();
    text += (await page.locator("#setup-rules b:visible").allInnerTexts()).join(" ");
    const ids = table.record("game.jsonl").turns.flatMap((turn) => turn.plays ?? [turn]).map((play) => play.tile);
    assert.deepEqual(ids.filter((id) => /[-\d]/.test(id ?? "") && text.includes(id)), []);
    assert.doesNotMatch(text, /`|\[-?\d+,|no interval|\w_\w|\b(Red|A) lays/);
    assert.match(text, /Anna (draws 1 tile,? (and )?)?lays a tile at \(-?\d+, -?\d+\)/);
    assert.ok((await page.locator("#log .laid").count()) > 20);
  }
});

test("Turn keeps the focus, and keys that are pressed while a request is out are played after it", async (t) => {
  const table = await Table.open(t, browser, ["game.jsonl", "--table", "--sets", "base"], LAPTOP);
  const { page } = table;
  await page.route("**/act", async (route) => route.continue(await new Promise((later) => setTimeout(later, 300))));
  await page.keyboard.type("bend");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await table.button(/^Turn \(1 of/).press("Enter");
  await page.keyboard.press("Enter");
  assert.equal(table.record("game.jsonl").pending.at, undefined);
  assert.match(await page.evaluate(() => document.activeElement.innerText), /Turn \(/);
  await page.keyboard.press("ArrowLeft");
  for (const key of ["Enter", "1", "c", "a", "p", "Enter"]) await page.keyboard.press(key);
  await page.locator("#question", { hasText: "Blue: Lay" }).waitFor();
  const { turns, pending } = table.record("game.jsonl");
  assert.deepEqual([turns[0].tile, turns[0].figure.split(" ")[0], pending.tile], ["bend", "meeple", "cap"]);
});

test("a legal action looks like one, and captures are told apart", async (t) => {
  const table = await Table.open(t, browser, ["--sets", "base,abbot,tower", ...seats("person:Anna", "person:Ben"), "--seed", "1"], LAPTOP);
  const { page } = table;
  const look = (locator) => locator.evaluate((node) => ["color", "opacity", "fontWeight"].map((key) => getComputedStyle(node)[key]));
  await table.skipTo(({ choices }) => choices.some((choice) => choice.label === "Take the abbot back"), (choices) => choices.find((choice) => choice.item === "abbot"));
  assert.deepEqual(await look(table.button("Take the abbot back")), await look(table.button("Place no figure")));
  const isCrowded = ({ question, choices }) => question.startsWith("Capture") && choices.length > 2;
  await table.skipTo(isCrowded, (choices, { turns }) => (choices[0].kind === "tile" ? undefined : choices.find((choice) => (choice.item === "tower floor") === turns.length > 24)));
  const captures = await page.locator("#spots button").allInnerTexts();
  assert.ok(captures.length > 1 && new Set(captures.map((label) => label.slice(1))).size === captures.length);
  // Ben is to move, and takes no prisoner of his own.
  const rivals = /Capture the \w+ on the [\w -]+ at \(.*\)\nIt is Anna's/;
  const own = /Use the tower to send home the \w+ on the [\w -]+ at \(.*\)\nIt is Ben's/;
  for (const label of captures) assert.match(label, label.endsWith("Ben's") ? own : rivals);
});

test("table mode finds a tile by what people call it, and says whose doubt a missing one is", async (t) => {
  for (const [sets, doubt] of [["base", /missing, an earlier entry may be wrong/], ["base,sheep-and-shepherds", /the fault may be ours.*reconstruction/]]) {
    const { page } = await Table.open(t, browser, ["--table", "--sets", sets], LAPTOP);
    const found = async (typed) => {
      await page.fill("#search", typed);
      return page.locator("#cards button:visible").evaluateAll((cards) => cards.map((card) => card.title));
    };
    for (const [typed, tile, other] of [["curve", "bend", "straight"], ["Church", "monastery", "cap"], ["c r f r", "cap-straight", "cap"], ["church with road", "monastery-road", "monastery"],
      ["t junction", "junction", "bend"], ["3 roads", "junction", "crossroads"], ["two cities no road", "caps-opposite", "corner-bend"], ["dead end", "monastery-road", "bend"]]) {
      const tiles = await found(typed);
      assert.ok(tiles.includes(tile) && !tiles.includes(other), `${typed}: ${tiles}`);
    }
    await found("straight road");
    assert.equal(await page.getAttribute("#cards .pointed", "title"), "straight");
    assert.deepEqual(await found("spaceship"), []);
    assert.match(await page.innerText("#cards p"), doubt);
  }
});
