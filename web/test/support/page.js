// Using a page as a player would, and waiting for what it should show.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { FIREFOX, WAIT_MS } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** Longer than the two presses of a double click may lie apart. */
const DOUBLE_PRESS_MS = 550;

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
export const tap = (target) => pause(target).then(() => (FIREFOX ? target.click() : target.tap()));

/** @param {Page} page @param {Point} point */
export const tapAt = (page, { x, y }) => (FIREFOX ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));

/** @param {Locator} target @returns {Promise<Point>} */
export async function centreOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * A double click or tap whose second half comes after `reacted`, when the page has changed under it. However long
 * that takes here, the page is told that it came 150 ms after the first.
 * @param {Locator} target @param {"mouse" | "finger"} pointer @param {() => Promise<unknown>} reacted
 */
export async function doublePress(target, pointer, reacted) {
  const page = target.page();
  await pause(target);
  const point = await centreOf(target);
  const once = () => (pointer === "finger" ? tapAt(page, point) : page.mouse.click(point.x, point.y));
  await once();
  await reacted();
  await page.evaluate(() => {
    const value = window.notes.press.at + 150;
    Object.defineProperty(PointerEvent.prototype, "timeStamp", { value, configurable: true });
  });
  await once();
  await page.evaluate(() => delete PointerEvent.prototype.timeStamp);
}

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

/** The cells that hold a Hex stone. @param {Page} page */
export const stones = (page) =>
  page.locator(".stones .stone").evaluateAll((all) => all.map((el) => el.dataset.at).sort());

/** Goes to another view without a reload, and waits for it. @param {Page} page @param {string} fragment */
export async function show(page, fragment) {
  await see(page, "#view > div");
  await page.evaluate((fragment) => {
    document.querySelector("#view").replaceChildren();
    location.hash = fragment;
  }, fragment);
  await see(page, "#view > div");
}

/** The name and text of the file that `cause` downloads. @param {Page} page @param {() => Promise<unknown>} cause */
export async function downloaded(page, cause) {
  if (FIREFOX) {
    // Its driver tells of no download, so the file is taken as the page hands it over.
    await page.evaluate(catchDownload);
    await cause();
    return page.evaluate(() => window.notes.download);
  }
  const [file] = await Promise.all([page.waitForEvent("download"), cause()]);
  const text = Buffer.concat(await (await file.createReadStream()).toArray()).toString();
  return { name: file.suggestedFilename(), text };
}

/** Runs in the page. */
function catchDownload() {
  window.notes.download = new Promise((resolve) => {
    URL.createObjectURL = (blob) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve({ name: this.download, text: await blob.text() });
      };
      return "";
    };
  });
}

/** Types over what a field holds, which `fill` does not do in Firefox. @param {Locator} field @param {string} text */
export async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** Those of the elements that are not wholly on the screen. @param {Page} page @param {string[]} selectors */
export const offScreen = (page, selectors) =>
  page.evaluate(
    (selectors) =>
      selectors.filter((selector) => {
        const { left, top, right, bottom, width } = document.querySelector(selector).getBoundingClientRect();
        return !width || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      }),
    selectors,
  );
