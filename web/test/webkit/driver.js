// WebKitGTK through WebDriver. Playwright drives only its own build of WebKit, which no package holds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WAIT_MS } from "../support/browser.js";
import { findProgram, freePort } from "../support/programs.js";

export class WebKit {
  #url;

  /** Opens a window on a display of its own, until the test ends. @param {import("node:test").TestContext} t */
  static async launch(t) {
    const port = await freePort();
    const command = ["--auto-servernum", findProgram(["WebKitWebDriver"]), `--port=${port}`];
    const env = {
      ...process.env,
      LANG: "en_GB.UTF-8",
      LANGUAGE: "en_GB",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    // In a process group of its own, so that the display and the browser end with it.
    const child = spawn(findProgram(["xvfb-run"]), command, { env, detached: true, stdio: "ignore" });
    t.after(async () => {
      process.kill(-child.pid);
      await once(child, "exit");
    });
    const driver = new WebKit(`http://127.0.0.1:${port}`);
    await until("the driver", () => fetch(`${driver.#url}/status`).catch(() => false));
    const { sessionId } = await driver.#send("session", { capabilities: {} });
    return new WebKit(`${driver.#url}/session/${sessionId}`);
  }

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
  }

  /** @param {string} url */
  goto(url) {
    return this.#send("url", { url });
  }

  reload() {
    return this.#send("refresh", {});
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    return this.#send("window/rect", { width, height });
  }

  /** Runs a function in the page. @param {Function} script @param {unknown[]} args */
  evaluate(script, ...args) {
    return this.#send("execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** Waits for an element on show, with this text in it, and returns it. @param {string} selector */
  see(selector, text = "") {
    const find = (selector, text) =>
      [...document.querySelectorAll(selector)].find(
        (el) => el.textContent.includes(text) && el.checkVisibility({ visibilityProperty: true }),
      );
    return until(`${selector} ${text}`, () => this.evaluate(find, selector, text));
  }

  /** Presses the mouse on one element and lets go on another, or the same. @param {object} from @param {object} to */
  async drag(from, to) {
    await this.evaluate((el) => el.scrollIntoView({ block: "nearest" }), from);
    const moveTo = (origin) => ({ type: "pointerMove", origin, x: 0, y: 0 });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    // The pause keeps the next press from being the second half of a double click.
    const actions = [moveTo(from), down, moveTo(to), up, { type: "pause", duration: 550 }];
    await this.#send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** @param {string} selector @param {string} [text] */
  async click(selector, text) {
    const el = await this.see(selector, text);
    await this.drag(el, el);
  }

  /** @param {string} text Its characters, or WebDriver's codes for other keys. */
  type(text) {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return this.#send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** @param {string} path @param {object} body */
  async #send(path, body) {
    const answer = await fetch(`${this.#url}/${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
}

/** @template T @param {string} what @param {() => Promise<T>} find */
async function until(what, find) {
  for (const end = Date.now() + WAIT_MS; Date.now() < end; await sleep(50)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
