// What every browser test needs: the program, a browser and a folder.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const PROGRAM = resolve(process.env.BELLWETHER ?? "target/debug/bellwether");
/** In milliseconds. Only a test that fails waits so long. */
export const PATIENCE = 180_000;

/** The browser that CHROMIUM names, or the `chromium` on PATH. */
export function launch() {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = process.env.PATH.split(delimiter).map((folder) => resolve(folder, name)).find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on PATH; install it, or set CHROMIUM`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: PATIENCE });
}

const CACHE = mkdtempSync(join(tmpdir(), "bellwether-"));
process.on("exit", () => rmSync(CACHE, { recursive: true, force: true }));

/** The stdout of a command that must succeed. */
export function bellwether(args, cwd) {
  return execFileSync(PROGRAM, args, { cwd, env: { ...process.env, BELLWETHER_CACHE: CACHE }, encoding: "utf8", stdio: "pipe" });
}

/** An empty folder that lasts as long as the test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "bellwether-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A page without animations. Its `faults` are the script errors and breaches of its policy so far. */
export async function newPage(t, browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 720 }, reducedMotion: "reduce", ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  const page = Object.assign(await context.newPage(), { faults: [] });
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) page.faults.push(message.text());
  });
  return page;
}
