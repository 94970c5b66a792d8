import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bellwether, launch, newPage, scratch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const GROUPS = { tokens: "own", "shared-tokens": "shared", others: "others" };

async function open(t, flags = [], options = PHONE) {
  const file = join(scratch(t), "adviser.html");
  bellwether(["advise", "--html", file, ...flags]);
  const page = await newPage(t, browser, options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  t.after(() => assert.deepEqual([page.faults, requests.length], [[], 1]));
  return page;
}

const read = (page) =>
  page.evaluate(() => Object.fromEntries(["verdict", "reason", "odds", "notes", "win"].map((id) => [id, document.getElementById(id).textContent])));

/** Sets the page to a position, whose keys are flags of `advise`. */
async function enter(page, position) {
  await page.evaluate(([position, groups]) => {
    for (const [flag, id] of Object.entries(groups)) {
      document.querySelector(`#${id} .clear`).click();
      for (const sheep of position[flag] ?? []) document.querySelector(`#${id} .token[value="${sheep}"]`).click();
    }
    for (const input of document.querySelectorAll("input")) {
      input.value = position[input.id] ?? input.defaultValue;
      input.dispatchEvent(new Event("input"));
    }
  }, [position, GROUPS]);
  return read(page);
}

/** The JSON of `advise`, or `null` if it refuses the position. */
function advise(position, flags) {
  try {
    return JSON.parse(bellwether(["advise", "--json", ...flags, ...Object.entries(position).map(([flag, value]) => `--${flag}=${value}`)]));
  } catch (error) {
    assert.equal(error.status, 2, error.message);
    return null;
  }
}

/** Every way to take one entry from each list. */
const grid = (...lists) => lists.reduce((all, list) => all.flatMap((some) => list.map((more) => ({ ...some, ...more }))), [{}]);

function assertShows(text, expected, digits) {
  const shown = (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
  assert.equal(shown.length, expected.length, text);
  expected.forEach((value, at) => assert.ok(Math.abs(shown[at] - value) <= 0.5001 * 10 ** -digits, `${text}: ${expected}`));
}

async function assertAgrees(t, flags, positions) {
  const [page, verdicts] = [await open(t, flags), new Set()];
  for (const position of positions) {
    const [shown, given] = [await enter(page, position), advise(position, flags)];
    verdicts.add(shown.verdict);
    assert.equal(shown.verdict, given ? { grow: "Grow", herd: "Herd" }[given.advice] : "Not possible", JSON.stringify(position));
    if (!given) continue;
    const { gain, win_gain: win } = given;
    const figures = gain.low === gain.high ? [gain.mean] : [gain.mean, gain.low, gain.high];
    const beaten = given.advice === "grow" ? figures : [gain.mean, gain.high, gain.low].slice(0, figures.length).map((it) => -it);
    assertShows(shown.reason, gain.low === null ? [] : beaten, 2);
    assertShows(shown.odds, [given.exact.points, 100 * given.wolf_chance], 1);
    assertShows(shown.win, [win.mean, win.low, win.high].filter((it) => it !== null).map((it) => 100 * it), 1);
    for (const words of ["too close to call", "If only winning counts"]) assert.equal(shown.notes.includes(words), given.answer[0].includes(words));
  }
  assert.deepEqual([...verdicts].sort(), ["Grow", "Herd", "Not possible"]);
}

const FLOCKS = [{ tokens: [1] }, { tokens: [3, 2] }, { tokens: [4, 4, 3, 1] }];

test("the page agrees with advise over a grid of positions, the impossible ones included", (t) =>
  assertAgrees(t, [], grid(
    FLOCKS,
    [1, 5, 60].map((tiles) => ({ "tiles-left": tiles })),
    [{ "open-sides": 1, geese: 2 }, { "open-sides": 9 }],
    [{}, { others: [2, 4] }, { "shared-tokens": [2] }, { "shared-tokens": [2], others: [1] },
      { players: 3, "shared-tokens": [1, 3], others: [2] }, { players: 5, "shared-tokens": [1, 2], sharers: 2 },
      { players: 4, "shared-tokens": [3], sharers: 2 }],
  ).concat(grid([FLOCKS[0]], [{ "tiles-left": 89 }, { "tiles-left": 9, "open-sides": 0 }, { "tiles-left": 9, geese: 10 }]))));

test("the page follows other sets and rules, and an enclosed field where they allow one", (t) =>
  assertAgrees(t, ["--sets", "base,hills-and-sheep", "--rule", "wolves=4", "--rule", "sheep_points=2"], grid(
    FLOCKS,
    [0, 40].map((tiles) => ({ "tiles-left": tiles })),
    [0, 6].map((sides) => ({ "open-sides": sides })),
    [{}, { others: [4] }],
  )));

test("a finger taps tokens in and out, and the answer stays in sight", async (t) => {
  const page = await open(t, ["--tiles-left", "30"]);
  assert.equal((await read(page)).verdict, "Tap your tokens");
  const verdictAfter = async (selector) => {
    await page.locator(selector).first().tap();
    return (await read(page)).verdict;
  };
  const verdicts = [];
  for (const sheep of [2, 4, 4, 4]) verdicts.push(await verdictAfter(`#own .token[value="${sheep}"]`));
  assert.deepEqual(verdicts, ["Grow", "Herd", "Herd", "Not possible"]);
  assert.match((await read(page)).reason, /only 2 of the tokens with 4 sheep/);
  assert.equal(await verdictAfter('#own [aria-label="Take away 4 sheep"]'), "Herd");
  await verdictAfter('#others .token[value="1"]');
  const { y } = await page.locator("#verdict").boundingBox();
  assert.ok(y >= 0 && y < 100);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("the keyboard alone reaches an answer", async (t) => {
  const page = await open(t, ["--tokens", "4,3,3", "--tiles-left", "2"], {});
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return read(page);
  };
  assert.match((await press("Tab", "Enter", "Space")).odds, /^Herding scores 3\./);
  assert.match((await press("Tab", "Enter")).odds, /^Herding scores 4\./);
  assert.match((await press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter")).reason, /^Last turn/);
  assert.match((await press("Tab", "9", "9")).reason, /^Tiles left must be a whole number from 0 to 88/);
});
