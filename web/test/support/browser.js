// Chromium, and visitors whose pages are watched for anything that should never happen.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** Leads to the loopback address, but browsers treat it as they do a LAN address: as insecure. */
export const LAN_HOST = "hall.test";
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("These tests need `chromium` on the PATH.");
  const hosts = `MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=${hosts}`],
  });
}

/**
 * Opens `url` in a fresh profile. The test fails if the page throws, logs an error (which a breach of the
 * Content-Security-Policy does), or asks another host for anything.
 * @param {import("playwright-core").Browser} browser @param {import("node:test").TestContext} t @param {string} url
 * @param {import("playwright-core").BrowserContextOptions & { as?: { session: Api.Session }, expect?: RegExp,
 *   before?: (page: Page) => unknown }} options
 *   `as` is who is logged in, `expect` matches the errors that the test provokes, and `before` runs ahead of the load.
 */
export async function visit(browser, t, url, { as, expect, before, ...options } = {}) {
  const { origin, pathname } = new URL(url);
  const localStorage = as ? [{ name: `hexhall:${pathname}:session`, value: JSON.stringify(as.session) }] : [];
  const storageState = as && { cookies: [], origins: [{ origin, localStorage }] };
  const context = await browser.newContext({ ...DESKTOP, locale: "en-GB", storageState, ...options });
  context.setDefaultTimeout(60000);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (event) => faults.push(String(event.error().stack)));
  context.on("console", (line) => {
    if (line.type() === "error" && !expect?.test(line.text()))
      faults.push(`${line.text()} ${line.location().url}`);
  });
  context.on("request", (request) => {
    const asked = new URL(request.url());
    if (asked.protocol !== "data:" && asked.origin !== origin) faults.push(`asked for ${asked}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await before?.(page);
  await page.goto(url);
  return page;
}

/** @param {Page | import("playwright-core").Locator} within @param {string} name */
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Waits for an element, with this text in it if there is one. @param {Page} page @param {string} selector @param {string | RegExp} [hasText] */
export const see = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor({ state: "attached" });

/** The text of the first toast after `cause`. A toast may be gone again before a busy machine looks. @param {Page} page @param {() => unknown} cause */
export async function toastAfter(page, cause) {
  const watch = await page.evaluateHandle(() => ({
    text: new Promise((resolve) => {
      const toasts = document.querySelector("#toasts");
      new MutationObserver(() => resolve(toasts.textContent)).observe(toasts, { childList: true });
    }),
  }));
  await cause();
  return watch.evaluate(({ text }) => text);
}

/** Waits until nothing matches. @param {Page} page @param {string} selector */
export const gone = (page, selector) => page.locator(selector).first().waitFor({ state: "detached" });

/** @param {Page} page @param {string} name */
export const cell = (page, name) => page.locator(`.board [data-cell="${name}"]`);

/** Waits for the turn, then clicks cells. @param {Page} page @param {string[]} names */
export async function move(page, ...names) {
  await see(page, ".status", "Your turn");
  for (const name of names) await cell(page, name).click();
}
