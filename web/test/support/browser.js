// Chromium, and visitors whose pages are watched for anything that should never happen.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** Leads to the loopback address, but browsers treat it as they do a LAN address: as insecure. */
export const LAN_HOST = "hexhall.test";
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
/** @param {number} width @param {number} height */
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(390, 844);
/** What the console says while the server is away. */
export const OUTAGE = /WebSocket connection|ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET)/;
/** Longer than the two presses of a double click may lie apart. */
const DOUBLE_PRESS_MS = 550;
const WAIT_MS = 1000 * Number(process.env.HEXHALL_TEST_WAIT_SECONDS ?? 60);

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
  context.setDefaultTimeout(WAIT_MS);
  await context.addInitScript(keepNotes);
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

/** Runs in each page. It notes the last press, and every toast, which may be gone before a busy machine looks. */
function keepNotes() {
  const notes = { toasts: [], press: undefined };
  window.notes = notes;
  const notePress = ({ clientX: x, clientY: y }) =>
    Object.assign(notes, { press: { x, y, at: performance.now() } });
  addEventListener("pointerup", notePress, true);
  addEventListener("DOMContentLoaded", () => {
    const toasts = document.querySelector("#toasts");
    if (!toasts) return;
    const texts = (changes) =>
      changes.flatMap(({ addedNodes }) => [...addedNodes].map((el) => el.textContent));
    notes.toasts.push(...texts([{ addedNodes: toasts.children }]));
    new MutationObserver((changes) => notes.toasts.push(...texts(changes))).observe(toasts, {
      childList: true,
    });
  });
}

/** Waits until a press on the element would not be the second half of a double click. @param {Locator} target */
export async function pause(target) {
  await target.waitFor();
  await target.evaluate(async (el, gap) => {
    el.scrollIntoView({ block: "nearest" });
    const { press } = window.notes;
    const { x, y, width, height } = el.getBoundingClientRect();
    if (!press || Math.hypot(x + width / 2 - press.x, y + height / 2 - press.y) > 60) return;
    await new Promise((resolve) => setTimeout(resolve, press.at + gap - performance.now()));
  }, DOUBLE_PRESS_MS);
}

/** @param {Locator} target */
export const click = (target) => pause(target).then(() => target.click());

/** @param {Locator} target */
export const tap = (target) => pause(target).then(() => target.tap());

/** @param {Page | Locator} within @param {string} name */
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** @param {Page | Locator} within @param {string} name */
export const press = (within, name) => click(button(within, name));

/** @param {Page} page @param {string} name */
export const follow = (page, name) => click(page.getByRole("link", { name }).first());

/** Waits for an element, with this text in it if there is one. @param {Page} page @param {string} selector @param {string | RegExp} [hasText] */
export const see = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor({ state: "attached" });

/** Waits until a toast with this text in it has been shown. @param {Page} page @param {string} text */
export async function seeToast(page, text) {
  const shown = () => page.evaluate(() => window.notes.toasts);
  await eventually(async () =>
    assert.ok((await shown()).join("\n").includes(text), `${text} in ${await shown()}`),
  );
}

/** Repeats assertions until they hold. @param {() => Promise<unknown>} check */
export async function eventually(check) {
  for (const end = Date.now() + WAIT_MS; Date.now() < end; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof assert.AssertionError)) throw error;
    }
  }
  return check();
}

/** Waits until nothing matches. @param {Page} page @param {string} selector */
export const gone = (page, selector) => page.locator(selector).first().waitFor({ state: "detached" });

/** @param {Page} page @param {string} name */
export const cell = (page, name) => page.locator(`.board [data-cell="${name}"]`);

/** Waits for the turn, then clicks cells. @param {Page} page @param {string[]} names */
export async function move(page, ...names) {
  await see(page, ".status", "Your turn");
  for (const name of names) await click(cell(page, name));
}

/** Waits for the turn, then taps cells and confirms. @param {Page} page @param {string[]} names */
export async function tapMove(page, ...names) {
  await see(page, ".status", "Your turn");
  for (const name of names) await tap(cell(page, name));
  await tap(page.locator("button.play"));
}
