import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bellwether, launch, newPage, scratch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const LAPTOP = { viewport: { width: 1366, height: 650 } };

/** Opens a copy of a report that has no other file beside it. */
async function openAlone(t, report, options) {
  const file = join(scratch(t), "report.html");
  copyFileSync(report, file);
  const page = await newPage(t, browser, options);
  await page.goto(pathToFileURL(file).href);
  t.after(() => assert.deepEqual(page.faults, []));
  return page;
}

/** The page of a built-in experiment on a few deals. */
function reportOf(t, experiment) {
  const folder = scratch(t);
  bellwether(["run", experiment, "--deals", "3", "--out", "out"], folder);
  return join(folder, "out", "report.html");
}

const size = (page) => page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
const unfoldAll = (page) => page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));

const TILES = `# 100% mine: "quotes", a \\ and </pre> in Zürich
name = "meadows"

[[tile]]
id = "chapel"
count = 6
edges = "FFFF"
cities = []
roads = []
fields = [{ halves = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"], cities = [] }]
marks = ["monastery"]
provenance = "confirmed"
`;

test("whoever is sent only the page can save its files and get the same results", async (t) => {
  const author = scratch(t);
  writeFileSync(join(author, "mine.toml"), TILES);
  bellwether(["match", "learned:network=untrained", "learned", "--sets", "base,mine.toml", "--deals", "3", "--out", "out"], author);
  const page = await openAlone(t, join(author, "out", "report.html"), PHONE);
  await page.getByRole("navigation", { name: "Contents" }).getByText("To reproduce").tap();
  const reader = scratch(t);
  for (const fold of await page.locator("#reproduce details").all()) {
    await fold.locator("summary").tap();
    const [download] = await Promise.all([page.waitForEvent("download"), fold.locator("a").tap()]);
    const path = await fold.locator("summary").textContent();
    assert.ok(path.endsWith(download.suggestedFilename()), download.suggestedFilename());
    await download.saveAs(join(reader, path));
  }
  assert.equal(readFileSync(join(reader, "sets", "1.toml"), "utf8"), TILES);
  assert.equal(await page.locator("#reproduce details pre").last().textContent(), TILES);
  const [, ...command] = (await page.locator("#reproduce > pre").textContent()).split(" ");
  bellwether([...command, "--out", "again"], reader);
  const tables = readdirSync(join(author, "out")).filter((name) => name.endsWith(".csv"));
  assert.ok(tables.length > 3);
  for (const name of [...tables, "report.html"]) {
    assert.equal(readFileSync(join(reader, "again", name), "utf8"), readFileSync(join(author, "out", name), "utf8"), name);
  }
});

test("the longest kind of report is a few screens, and each part unfolds from its contents", async (t) => {
  const report = reportOf(t, "wooly-quit-bonus");
  for (const options of [PHONE, LAPTOP]) {
    const page = await openAlone(t, report, options);
    const { width, height } = options.viewport;
    assert.ok((await size(page))[1] < 7 * height, `${await size(page)}`);
    const contents = page.getByRole("navigation", { name: "Contents" });
    const box = await contents.boundingBox();
    assert.ok(box.y + box.height < height);
    await contents.getByText("Tables").click();
    const heading = await page.locator("#tables h2").boundingBox();
    assert.ok(heading.y >= -1 && heading.y < height / 2, `${heading.y}`);
    const measures = page.locator("#tables > details", { hasText: "All points and counts" });
    await measures.getByText("All points and counts").click();
    assert.equal(await measures.locator("table:visible").count(), 0);
    await measures.getByText("the turn in which a player quits").click();
    assert.equal(await measures.locator("table:visible tr:has(td)").count(), 24 * 4);
    await unfoldAll(page);
    assert.equal((await size(page))[0], width);
  }
});

test("each part that uses a name explains it, and no other does", async (t) => {
  const page = await openAlone(t, reportOf(t, "wooly-quit-bonus"), PHONE);
  await unfoldAll(page);
  const parts = await page.locator("header, :is(#charts, #tables, #method) > details").evaluateAll((parts) => parts.map((part) => ({
    text: [...part.querySelectorAll("p, li, td, th, summary, text")].map((node) => node.textContent).join(" "),
    terms: [...part.querySelectorAll("dt")].map((term) => `${term.textContent} ${term.nextSibling.textContent}`).join("\n"),
  })));
  const meanings = { strict: /“strict” .*no passing/, woody: /woody another reconstruction/, learned: /learned a bot/ };
  for (const [word, meaning] of Object.entries(meanings)) {
    const uses = parts.map(({ text }) => text.includes(word));
    assert.ok(uses.includes(true) && uses.includes(false), word);
    assert.deepEqual(parts.map(({ terms }) => meaning.test(terms)), uses, word);
  }
});

test("no figure on the page has more than three decimals", async (t) => {
  const page = await openAlone(t, reportOf(t, "herd-or-grow"), LAPTOP);
  const cells = await page.locator("td").allTextContents();
  assert.ok(cells.length > 100);
  assert.deepEqual(cells.filter((cell) => /\.\d{4}/.test(cell)), []);
});

test("no published page cites a table that its folder lacks", async (t) => {
  const folders = readdirSync("results").map((name) => join("results", name));
  const published = folders.filter((folder) => existsSync(join(folder, "report.html")));
  assert.ok(published.length > 20);
  const page = await newPage(t, browser);
  for (const folder of published) {
    await page.goto(pathToFileURL(join(folder, "report.html")).href);
    const cited = (await page.textContent("body")).match(/[\w-]+\.csv/g) ?? [];
    assert.deepEqual(cited.filter((file) => !existsSync(join(folder, file))), [], folder);
  }
});
