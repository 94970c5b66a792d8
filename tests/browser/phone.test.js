import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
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
  t.after(() => assert.deepEqual([page.faults, new Set(requests).size], [[], 1]));
  return page;
}

const read = (page) =>
  page.evaluate(() => Object.fromEntries(["verdict", "reason", "counted", "odds", "notes", "win"].map((id) => [id, document.getElementById(id).textContent])));

/** Sets the page to a position, whose keys are flags of `advise`. */
async function enter(page, position) {
  await page.evaluate(([position, groups]) => {
    document.getElementById("new-game").click();
    for (const [flag, id] of Object.entries(groups)) {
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

function verdictOf(given) {
  if (!given) return "Not possible";
  if (/too close to call|^Herd or grow/.test(given.answer[0])) return "Toss-up";
  return { grow: "Grow", herd: "Herd" }[given.advice];
}

async function assertAgrees(t, flags, positions) {
  const [page, verdicts] = [await open(t, flags), new Set()];
  for (const position of positions) {
    const [shown, given] = [await enter(page, position), advise(position, flags)];
    verdicts.add(shown.verdict);
    assert.equal(shown.verdict, verdictOf(given), JSON.stringify(position));
    if (!given) continue;
    if (given.gain.mean === null) {
      assert.ok(given.answer[0].endsWith(shown.reason), shown.reason);
      assertShows(shown.odds, [given.exact.points], 0);
      continue;
    }
    const { gain, win_gain: win } = given;
    const figures = gain.low === gain.high ? [gain.mean] : [gain.mean, gain.low, gain.high];
    const beaten = given.advice === "grow" ? figures : [gain.mean, gain.high, gain.low].slice(0, figures.length).map((it) => -it);
    assertShows(shown.reason, gain.low === null ? [] : beaten, 2);
    assertShows(shown.odds, [given.exact.points, 100 * given.wolf_chance], 1);
    assertShows(shown.win, [win.mean, win.low, win.high].filter((it) => it !== null).map((it) => 100 * it), 1);
    if (shown.verdict === "Toss-up" && gain.low !== null) assert.ok(shown.reason.startsWith(`Leans to ${given.advice}`));
    assert.equal(shown.notes.includes("If only winning counts"), given.answer[0].includes("If only winning counts"));
  }
  for (const verdict of ["Grow", "Herd", "Not possible"]) assert.ok(verdicts.has(verdict), verdict);
}

const FLOCKS = [{ tokens: [1] }, { tokens: [3, 2] }, { tokens: [4, 4, 3, 1] }];

test("the page agrees with advise over a grid of positions, the impossible ones included", (t) =>
  assertAgrees(t, [], grid(
    FLOCKS,
    [1, 5, 60].map((tiles) => ({ "tiles-left": tiles })),
    [{ "open-sides": 1, geese: 2 }, { "open-sides": 9, lead: -12 }],
    [{}, { others: [2, 4] }, { "shared-tokens": [2] }, { "shared-tokens": [2], others: [1] },
      { players: 3, "shared-tokens": [1, 3], others: [2] }, { players: 5, "shared-tokens": [1, 2], sharers: 2 },
      { players: 4, "shared-tokens": [3], sharers: 2 }, { players: 4, others: [1, 2], "other-flocks": 2, lead: 30 },
      { players: 3, "shared-tokens": [1], others: [1, 2], "other-flocks": 2 }],
  ).concat(grid([FLOCKS[0]], [{ "tiles-left": 89 }, { "tiles-left": 9, "open-sides": 0 }, { "tiles-left": 9, geese: 10 }]))));

test("the page follows other sets and rules, and an enclosed field where they allow one", (t) =>
  assertAgrees(t, ["--sets", "base,hills-and-sheep", "--rule", "wolves=4", "--rule", "sheep_points=2"], grid(
    FLOCKS,
    [0, 40].map((tiles) => ({ "tiles-left": tiles })),
    [0, 6].map((sides) => ({ "open-sides": sides })),
    [{}, { others: [4], lead: 15 }],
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

async function tap(page, ...selectors) {
  for (const selector of selectors) await page.locator(selector).first().tap();
  return read(page);
}

const token = (group, sheep) => `#${group} .token[value="${sheep}"]`;
const step = (id, by) => `.count:has(#${id}) button[value="${by}"]`;

test("a reload keeps the position, and a page for other rules does not take it", async (t) => {
  const page = await open(t);
  const before = await tap(page, token("own", 3), token("shared", 2), token("others", 4), step("players", 1), step("geese", 1), step("tiles-left", -1));
  assert.equal(before.counted, "Counts 3 sheep of yours, 2 of rivals, 1 geese tile, 1 token elsewhere.");
  await page.reload();
  assert.deepEqual(await read(page), before);
  bellwether(["advise", "--html", fileURLToPath(page.url()), "--force", "--rule", "wolves=4"]);
  await page.reload();
  assert.equal((await read(page)).verdict, "Tap your tokens");
});

test("one button ends a shared flock, and the next is judged alone", async (t) => {
  const page = await open(t, ["--players", "3", "--others", "1"]);
  const alone = await tap(page, token("own", 2));
  const shared = await tap(page, token("shared", 4), token("shared", 4), step("geese", 1), step("geese", 1), step("open-sides", -1));
  assert.deepEqual([alone.verdict, shared.verdict], ["Grow", "Herd"]);
  assert.deepEqual(await tap(page, "#end-flock", token("own", 2)), alone);
});

for (const viewport of [{ width: 390, height: 844 }, { width: 360, height: 640 }, { width: 1366, height: 650 }]) {
  test(`at ${viewport.width} by ${viewport.height} no key moves, and the whole answer shows`, async (t) => {
    const page = await open(t, [], { ...PHONE, viewport });
    const layout = () => page.evaluate(() => ({
      keys: [...document.querySelectorAll("button:not(.held button)")].map((key) => [key.offsetLeft, key.offsetTop]),
      size: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
      hidden: document.getElementById("answer").scrollHeight - document.getElementById("answer").clientHeight,
    }));
    const first = await layout();
    assert.equal(first.hidden, 0);
    const taps = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3].map((sheep) => token("own", sheep));
    taps.push(step("players", 1), token("shared", 3), token("others", 4), ...Array(5).fill(step("geese", 1)));
    taps.push(token("own", 4), token("own", 4), "#end-flock");
    for (const selector of taps) {
      await tap(page, selector);
      assert.deepEqual(await layout(), first, selector);
    }
  });
}

test("a toss-up has its own word and look", async (t) => {
  const page = await open(t);
  const looks = [];
  for (const tokens of [[1], [3, 2], [4, 4, 3]]) {
    const { verdict } = await enter(page, { tokens, "tiles-left": 30 });
    looks.push([verdict, await page.locator("#answer").evaluate((answer) => getComputedStyle(answer).backgroundColor)]);
  }
  assert.deepEqual(looks.map(([verdict]) => verdict), ["Grow", "Toss-up", "Herd"]);
  assert.equal(new Set(looks.map(([, colour]) => colour)).size, 3);
});

test("the key takes open sides down to 0, where the flock must be herded", async (t) => {
  const page = await open(t, ["--tokens", "1"]);
  const { verdict, reason } = await tap(page, ...Array(5).fill(step("open-sides", -1)));
  assert.equal(await page.inputValue("#open-sides"), "0");
  assert.deepEqual([verdict, reason], ["Herd", "An enclosed field leaves no choice."]);
});
