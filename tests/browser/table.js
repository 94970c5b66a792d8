// A server of `bellwether play` with a page on it, and the ways in which a user works that page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PROGRAM, newPage, scratch } from "./harness.js";

/** The page takes a second click in one place, within 900 milliseconds, for a slip. */
const BETWEEN_CLICKS = 950;

export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

/** The flags for these seats. */
export const seats = (...names) => names.flatMap((name) => ["--seat", name]);

/** For `skipTo`: places the shepherd, lays tiles as near to it as they go, and grows its flock. */
export function shepherdFirst(choices, { pieces, seats, toMove }) {
  const own = pieces.find(({ svg }) => svg.includes(`"#shepherd" color="${seats[toMove]?.colour}"`));
  const distance = ({ cell }) => Math.hypot(cell[0] - own.cell[0], cell[1] - own.cell[1]);
  if (own && choices[0].kind === "tile") return choices.toSorted((a, b) => distance(a) - distance(b))[0];
  return choices.find((choice) => choice.item === "shepherd" || choice.label.startsWith("Grow"));
}

export class Table {
  /** Starts the server and opens its page. `before` may set the page up first, and `files` the folder. */
  static async open(t, browser, flags, { before, files = {}, ...options } = {}) {
    const table = new Table();
    t.after(() => table.stop());
    table.folder = scratch(t);
    table.isTouch = Boolean(options.hasTouch);
    table.page = await newPage(t, browser, options);
    before?.(table.page);
    for (const [name, text] of Object.entries(files)) writeFileSync(join(table.folder, name), text);
    await table.start([...flags, "--port", "0"]);
    await table.page.goto(table.address);
    await table.page.locator("#game:visible, #setup:visible").waitFor();
    return table;
  }

  start(flags) {
    return this.run(PROGRAM, ["play", "--no-open", ...flags]);
  }

  async run(program, words) {
    this.server = spawn(program, words, { cwd: this.folder, stdio: ["ignore", "pipe", "pipe"] });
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
    const beside = this.page.locator("#beside-lay");
    return this.play((await beside.isVisible()) ? beside : this.page.locator("#buttons .primary"));
  }

  async quit() {
    await this.touch(this.button("Quit"));
    await this.play(this.button("Yes, quit"));
  }

  /**
   * Plays on behind the page's back until `isThere(game)`, and then shows that position.
   * `pick` may name the choice to make, which is otherwise any legal one but quitting.
   */
  async skipTo(isThere, pick = () => undefined) {
    await this.page.goto("about:blank");
    let state = await (await fetch(`${this.address}state/none`)).json();
    for (let luck = 1; !isThere(state.game); luck++) {
      const { status, stop, choices } = state.game;
      if (status === "over") throw new Error("the game ended first");
      const legal = choices.filter((choice) => !choice.refusal && choice.kind !== "leave");
      const choose = () => ({ action: "choose", choice: (pick(legal, state.game) ?? legal[(luck * 7919) % legal.length]).id });
      const action = status === "bot" ? { action: "step" } : stop ? { action: "show", seat: stop.next } : choose();
      const body = JSON.stringify({ version: state.version, ...action });
      state = await (await fetch(`${this.address}act`, { method: "POST", headers: { "Content-Type": "application/json" }, body })).json();
    }
    await this.page.goto(this.address);
    await this.page.locator("#game:visible").waitFor();
    return state.game;
  }

  /** Clicks a point of the window so many milliseconds after the last time, however slow the machine is. */
  async clickAt({ x, y }, after = 5000, clickCount = 1) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    this.clock = (this.clock ?? Date.now()) + after;
    const event = { x, y, button: "left", clickCount, timestamp: this.clock / 1000 };
    for (const type of ["mousePressed", "mouseReleased"]) await this.session.send("Input.dispatchMouseEvent", { type, ...event });
    await this.page.locator('body:not([aria-busy="true"])').waitFor();
  }

  async middle(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  scores() {
    return this.page.locator("#seats .score b").allTextContents();
  }

  tiles() {
    return this.page.locator("#tiles > g").count();
  }
}
