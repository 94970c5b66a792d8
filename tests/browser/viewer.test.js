import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bellwether, launch, newPage, scratch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const MATCH = ["match", "greedy", "random", "--deals", "1", "--record", "game.jsonl"];

test("the viewer steps by key, and its coordinates stay with their tile through pan and zoom", async (t) => {
  const folder = scratch(t);
  bellwether(MATCH, folder);
  bellwether(["replay", "game.jsonl", "--html", "game.html"], folder);
  const page = await newPage(t, browser);
  await page.goto(`${pathToFileURL(join(folder, "game.html"))}#11`);
  await page.keyboard.press("ArrowRight");
  const told = await page.locator("section:visible").innerText();
  assert.match(told, /^Turn 12 of/);
  const [, x, y] = told.match(/at \((-?\d+), (-?\d+)\)/);

  const offsets = async () => {
    const middle = async (locator) => {
      const box = await locator.boundingBox();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width };
    };
    const tile = await middle(page.locator(".shown > .changed"));
    const column = await middle(page.locator("#rulers .x").getByText(x, { exact: true }));
    const row = await middle(page.locator("#rulers .y").getByText(y, { exact: true }));
    assert.ok(Math.abs(tile.x - column.x) < 2 && Math.abs(tile.y - row.y) < 2);
    return tile;
  };
  const before = await offsets();
  await page.keyboard.press("-");
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(330, 320, { steps: 3 });
  await page.mouse.up();
  const moved = await offsets();
  assert.ok(moved.width < before.width && moved.x !== before.x);
  assert.deepEqual(page.faults, []);
});

test("a review jumps from its graph and its lists, and draws the better move only in that turn", async (t) => {
  const folder = scratch(t);
  bellwether(MATCH, folder);
  bellwether(["review", "game.jsonl", "--effort", "10", "--html", "review.html"], folder);
  const page = await newPage(t, browser, { viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(join(folder, "review.html")).href);
  const title = () => page.locator("section:visible h1").innerText();
  const [, worst] = (await page.innerText("#headline")).match(/in turn (\d+)/);
  assert.equal((await title()).split(" of ")[0], `Turn ${worst}`);
  for (const part of [page.locator("#worst button").last(), page.locator(".reason:visible b").first()]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= page.viewportSize().height, "it is on the first screen");
  }
  const [caption, key] = await Promise.all(["#graph figcaption", "#graph figcaption .blunder"].map((it) => page.locator(it).boundingBox()));
  assert.ok(key.x >= caption.x, "the key to the dots is in the caption");
  await page.keyboard.press("Home");
  assert.equal(await page.locator(".better:visible").count(), 0);

  await page.locator("#graph svg").click();
  const [, turn, turns] = (await title()).match(/Turn (\d+) of (\d+)/);
  assert.ok(Math.abs(2 * turn - turns) <= 2);
  for (const list of ["#flocks", "#worst"]) {
    const entry = page.locator(`${list} button`).first();
    await entry.click();
    assert.equal((await title()).match(/\d+/)[0], (await entry.innerText()).match(/\d+/)[0]);
  }
  await page.locator("#worst button[title*='lay the tile']").first().click();
  const [, x, y] = (await page.locator("section:visible").innerText()).match(/drawn in green: lay the tile at \((-?\d+), (-?\d+)\)/);
  await page.getByLabel("Close-up").check();
  const drawn = page.locator(".shown:has(> .better > rect.ring)");
  const [tile, stage] = [await drawn.boundingBox(), await page.locator("#stage").boundingBox()];
  assert.ok(tile.x >= 0 && tile.y >= 0 && tile.x + tile.width <= stage.width && tile.y + tile.height <= stage.height);
  assert.equal(await drawn.getAttribute("transform"), `translate(${100 * x}, ${0 - 100 * y})`);
  assert.deepEqual(page.faults, []);
});

/** The viewer, or with `command` a review, of a game between people called Anna and Ben. */
async function openNamed(t, flags, command = ["replay"]) {
  const folder = scratch(t);
  bellwether([...MATCH, ...flags], folder);
  const record = { ...JSON.parse(readFileSync(join(folder, "game.jsonl"), "utf8").split("\n")[0]), seats: ["Anna", "Ben"] };
  writeFileSync(join(folder, "named.jsonl"), JSON.stringify(record));
  bellwether([...command, "named.jsonl", "--html", "game.html"], folder);
  const page = await newPage(t, browser);
  await page.goto(pathToFileURL(join(folder, "game.html")).href);
  return { page, record };
}

test("final scoring goes one feature at a time, each marked and summed, up to the final scores", async (t) => {
  const { page, record } = await openNamed(t, ["--sets", "base,inns-and-cathedrals"]);
  await page.evaluate((turn) => (location.hash = turn), record.turns.length);
  const totals = async () => (await page.locator("section:visible .total td").allInnerTexts()).map(Number);
  await page.locator("section:visible h1", { hasText: `Turn ${record.turns.length} of` }).waitFor();
  const scores = await totals();
  let steps = 0;
  for (; ; steps++) {
    await page.keyboard.press("ArrowRight");
    if (!(await page.innerText("section:visible h1")).startsWith("Final scoring")) break;
    const [, who, points] = (await page.innerText("section:visible .scoring")).match(/^(.*?) (?:each )?scores? (\d+) for [^:]+: \d+ /);
    ["Anna", "Ben"].forEach((name, seat) => (scores[seat] += who.includes(name) ? Number(points) : 0));
    assert.deepEqual(await totals(), scores);
    assert.ok((await page.locator(".shown > .mark").count()) > 0);
    assert.equal(await page.locator(".shown > .gain").first().textContent(), `+${points}`);
  }
  assert.ok(steps > 5);
  assert.deepEqual([scores, await totals()], [record.final, record.final]);
});

test("the end of Wooly Bully gives each sum, and marks the pen that scores", async (t) => {
  const { page, record } = await openNamed(t, ["--game", "wooly"]);
  await page.keyboard.press("End");
  const [winner] = await page.locator("section:visible .scoring").allInnerTexts();
  const [, score, pen, bonus] = winner.match(/^\w+ has (\d+) points: (\d+) for the pen of \d+ \w+ sheep at \(.*?\) and (\d+) for quitting/).map(Number);
  assert.deepEqual([score, pen + bonus], [Math.max(...record.final), score]);
  assert.ok((await page.locator('.shown:has(> [href="#scoring"])').allTextContents()).includes(String(pen)));
  assert.ok((await page.locator(".shown > .mark").count()) > 1);
});

test("a review speaks of players, cells, tiles and rules in plain words", async (t) => {
  for (const flags of [["--rule", "hand_size=2", "--rule", "road_points=2"], ["--game", "wooly", "--rule", "may_pass=true"]]) {
    const { page, record } = await openNamed(t, flags, ["review", "--effort", "3"]);
    const text = await page.evaluate(() => {
      for (const panel of document.querySelectorAll("section")) panel.hidden = false;
      return document.querySelector("aside").innerText.replace(/^\w+: (Anna|Ben)$|^Sets: .*$/gm, "");
    });
    const ids = record.turns.flatMap((turn) => turn.plays ?? [turn]).map((play) => play.tile).filter((id) => /[-\d]/.test(id ?? ""));
    assert.ok(ids.length > 5 && text.includes("Anna lays a tile at (") && text.includes("House rule."));
    assert.deepEqual(ids.filter((id) => text.includes(id)), []);
    assert.doesNotMatch(text, /`|\[-?\d+,|no interval|\w_\w|\b(Red|Blue|[AB]) (lays|chose|scores|goes)/);
    assert.ok((await page.locator("section .laid").count()) >= record.turns.length / 2);
  }
});
