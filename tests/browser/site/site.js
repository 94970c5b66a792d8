// The site on a plain file server, and a page on it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { newPage, scratch } from "../harness.js";
import { Table } from "../table.js";

export const SITE = resolve(process.env.SITE ?? "target/site");
/** Few hosts give a site a domain of its own. */
const PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

export class Site extends Table {
  /** `before` may set the page up first. */
  static async open(t, browser, { before, ...options } = {}) {
    const site = Object.assign(new Site(), { root: SITE, requests: [], folder: scratch(t), isTouch: Boolean(options.hasTouch) });
    site.server = createServer(async ({ method, url }, response) => {
      site.requests.push(`${method} ${url}`);
      const file = join(site.root, url.slice(PATH.length) || "index.html");
      const bytes = await readFile(file).catch(() => null);
      response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes);
    });
    t.after(() => site.stop());
    await once(site.server.listen(0, "127.0.0.1"), "listening");
    site.address = `http://127.0.0.1:${site.server.address().port}${PATH}`;
    site.page = await newPage(t, browser, options);
    await before?.(site.page);
    await site.page.goto(site.address);
    await site.page.locator("#setup").waitFor();
    return site;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Stops the server once the site has kept itself, and loads the page again. */
  async goOffline() {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller);
    this.stop();
    await this.reload();
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#game:visible, #setup:visible, #editor:visible").waitFor();
  }

  /** From the setup screen, with a person in the first seat. */
  async begin({ game = "Carcassonne", rival = "learned", seed = "7" } = {}) {
    const { page } = this;
    await page.locator("#setup-games").getByLabel(game).check();
    await page.getByLabel(/^Who plays/).last().selectOption(rival);
    await page.locator("details:has(#setup-seed)").evaluate((details) => (details.open = true));
    await page.getByLabel("Seed").fill(seed);
    await this.play(this.button(/^Start/));
  }

  async toSetup() {
    if (await this.page.isVisible("#open-menu")) await this.page.click("#open-menu");
    await this.page.click("#new");
    await this.page.locator("#setup").waitFor();
  }

  /** Presses a button, and saves the first file that it hands out in the test's folder. */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.press("Enter")]);
    await file.saveAs(join(this.folder, file.suggestedFilename()));
    return file.suggestedFilename();
  }

  /** Drops files on the page. Each is a name and its bytes. */
  async drop(...files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, files.map(([name, content]) => [name, [...Buffer.from(content)]]));
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** The review or the adviser. */
  get frame() {
    return this.page.frameLocator("#visit iframe");
  }
}
