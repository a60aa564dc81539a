import { after, before } from "node:test";
import { launch, visit } from "./browser.js";
import { Server } from "./server.js";

/**
 * A server and a browser for the tests of one file.
 * @param {Record<string, string>} [settings] @param {Parameters<typeof launch>[0]} [program]
 */
export function suite(settings, program) {
  const server = new Server();
  /** @type {import("playwright-core").Browser} */
  let browser;
  before(async () => {
    await server.start(settings);
    browser = await launch(program);
  });
  after(async () => {
    await server.close();
    await browser?.close();
  });
  /** @param {import("node:test").TestContext} t @param {string} url Relative to the server. @param {Parameters<typeof visit>[3]} [options] */
  const open = (t, url, options) => visit(browser, t, new URL(url, server.url).href, options);
  return { server, open };
}
