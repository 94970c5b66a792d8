// A server of `bellwether play` with a page on it, and the ways in which a user works that page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PROGRAM, newPage, scratch } from "./harness.js";

/** The page takes a second click in one place, within 400 milliseconds, for a slip. */
const BETWEEN_CLICKS = 450;

export class Table {
  /** Starts the server and opens its page. `before` may set the page up first. */
  static async open(t, browser, flags, { before, ...options } = {}) {
    const table = new Table();
    t.after(() => table.stop());
    table.folder = scratch(t);
    table.isTouch = Boolean(options.hasTouch);
    table.page = await newPage(t, browser, options);
    before?.(table.page);
    await table.start([...flags, "--port", "0"]);
    await table.page.goto(table.address);
    await table.page.locator("#game:visible, #setup:visible").waitFor();
    return table;
  }

  async start(flags) {
    this.server = spawn(PROGRAM, ["play", "--no-open", ...flags], { cwd: this.folder, stdio: ["ignore", "pipe", "pipe"] });
    let stderr = "";
    this.server.stderr.on("data", (text) => (stderr += text));
    this.ended = once(this.server, "close");
    for await (const line of createInterface(this.server.stdout)) return void (this.address = line);
    throw new Error(`the server did not start: ${await this.ended} ${stderr}`);
  }

  async stop(signal = "SIGKILL") {
    this.server?.kill(signal);
    await this.ended;
  }

  /** The first game of a file. */
  record(name) {
    return JSON.parse(readFileSync(join(this.folder, name), "utf8").split("\n")[0]);
  }

  /** Waits until no bot is to move, and says what is. */
  async status() {
    await this.page.locator('body:not([aria-busy="true"]) #game:not([data-status="bot"])').waitFor();
    return this.page.getAttribute("#game", "data-status");
  }

  /** Does something that changes the game, and waits for the change. */
  async change(doing) {
    const version = await this.page.getAttribute("#game", "data-version");
    await doing();
    await this.page.locator(`body:not([aria-busy="true"]) #game[data-version]:not([data-version="${version}"])`).waitFor();
  }

  /** Clicks or taps the middle of something. The board takes the clicks for what is drawn on it. */
  async touch(locator) {
    await locator.scrollIntoViewIfNeeded();
    const box = await locator.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (this.played && Math.hypot(x - this.played.x, y - this.played.y) < 50) await this.page.waitForTimeout(BETWEEN_CLICKS);
    await (this.isTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    return { x, y };
  }

  /** The same, for something that changes the game. */
  play(locator) {
    return this.change(async () => (this.played = await this.touch(locator)));
  }

  button(name) {
    return this.page.getByRole("button", { name }).last();
  }

  cell(x, y) {
    return this.page.locator(`#targets > [transform="translate(${100 * x} ${-100 * y})"]`);
  }

  /** Makes one decision with the pointer. `luck` picks among the places. */
  async decide(luck) {
    const [cells, spots] = [this.page.locator("#targets .cell"), this.page.locator("#targets .spot circle.edge")];
    const declines = this.page.locator("#buttons .decline");
    const [cellCount, spotCount, mayDecline] = [await cells.count(), await spots.count(), await declines.count()];
    if (spotCount > 0 && (!mayDecline || luck % 3 === 0)) return this.play(spots.nth(luck % spotCount));
    if (mayDecline) return this.play(declines);
    if (cellCount === 0) return this.play(this.page.locator("#buttons button").first());
    await this.touch(cells.nth(luck % cellCount));
    return this.play(this.page.locator("#beside-lay"));
  }

  scores() {
    return this.page.locator("#seats .score b").allTextContents();
  }

  tiles() {
    return this.page.locator("#tiles > g").count();
  }
}
