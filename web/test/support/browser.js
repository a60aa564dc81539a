// The browser, and visitors whose pages are watched for anything that should never happen.

import assert from "node:assert/strict";
import { chromium, firefox } from "playwright-core";
import { findProgram } from "./programs.js";

/** @typedef {import("playwright-core").Page} Page */

/** Leads to the loopback address, but browsers treat it as they do a LAN address: as insecure. */
export const LAN_HOST = "hexhall.test";
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
/** @param {number} width @param {number} height */
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(390, 844);
/** What the console says while the server is away. */
export const OUTAGE =
  /WebSocket connection|ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET)|connection to (the server|ws:)/;
export const FIREFOX = process.env.HEXHALL_TEST_BROWSER === "firefox";
export const WAIT_MS = 1000 * Number(process.env.HEXHALL_TEST_WAIT_SECONDS ?? 60);

/** @param {"chromium-headless-shell" | "chromium"} program The shell takes half the CPU, but shows no notifications. */
export function launch(program = "chromium-headless-shell") {
  if (FIREFOX) {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram(["firefox-esr", "firefox"]),
      firefoxUserPrefs: { "network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0 },
    });
  }
  const hosts = `MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({
    executablePath: findProgram([program]),
    args: ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=${hosts}`],
  });
}

/**
 * Opens `url` in a fresh profile. The test fails if the page throws or logs an error. Asking another host
 * for anything does, as it breaks the Content-Security-Policy.
 * @param {import("playwright-core").Browser} browser @param {import("node:test").TestContext} t @param {string} url
 * @param {import("playwright-core").BrowserContextOptions & { as?: { session: Api.Session }, expect?: RegExp,
 *   stored?: object, before?: (page: Page) => unknown }} options
 *   `as` is who is logged in, `stored` what else the browser remembers, `expect` matches the errors that the test
 *   provokes, and `before` runs ahead of the load.
 */
export async function visit(browser, t, url, { as, stored, expect, before, ...options } = {}) {
  const { origin, pathname } = new URL(url);
  const items = Object.entries({ ...stored, ...(as && { session: as.session }) }).map(([name, value]) => [
    `hexhall:${pathname}:${name}`,
    JSON.stringify(value),
  ]);
  const context = await browser.newContext({ ...DESKTOP, locale: "en-GB", ...options });
  context.setDefaultTimeout(WAIT_MS);
  if (items.length) await context.addInitScript(storeOnce, { origin, items });
  await context.addInitScript(keepNotes);
  if (FIREFOX && options.hasTouch) await context.addInitScript(mouseAsFinger);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (event) => faults.push(String(event.error().stack)));
  context.on("console", (line) => {
    if (line.type() === "error" && !expect?.test(line.text()))
      faults.push(`${line.text()} ${line.location().url}`);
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

/** Runs in each page, and fills `localStorage` in the first. Playwright's `storageState` opens an extra page for that. */
function storeOnce({ origin, items }) {
  if (location.origin !== origin || localStorage.getItem("filled")) return;
  for (const [name, value] of [...items, ["filled", "yes"]]) localStorage.setItem(name, value);
}

/** Runs in each page. It notes the last press, and every toast, which may be gone before a busy machine looks. */
function keepNotes() {
  const notes = { toasts: [], press: undefined };
  window.notes = notes;
  const notePress = ({ clientX: x, clientY: y, timeStamp: at }) =>
    Object.assign(notes, { press: { x, y, at } });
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

/** Runs in each page of a phone in Firefox, whose driver cannot touch: the mouse stands in for a finger. */
function mouseAsFinger() {
  Object.defineProperty(PointerEvent.prototype, "pointerType", { get: () => "touch" });
}
