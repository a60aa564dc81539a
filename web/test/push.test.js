import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { FIREFOX } from "./support/browser.js";
import { button, eventually, press, see } from "./support/page.js";
import { hex, Player } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite({ HEXHALL_PUSH_TO_LOOPBACK: "true" }, "chromium");

/** Runs in the page. No push service can be reached from a test, so a mock on this machine stands in for it. */
function subscribeTo(details) {
  const subscription = {
    endpoint: details.endpoint,
    toJSON: () => details,
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey;
    return subscription;
  };
}

const NEEDS_CHROMIUM = { skip: FIREFOX && "only Chromium's driver can deliver a push" };

test(
  "Web Push is turned on and off, and shows a notice in the player's language",
  NEEDS_CHROMIUM,
  async (t) => {
    const service = createServer((_, response) => response.writeHead(201).end()).listen(0, "127.0.0.1");
    await once(service, "listening");
    t.after(() => service.close());
    const keys = {
      p256dh: createECDH("prime256v1").generateKeys("base64url"),
      auth: randomBytes(16).toString("base64url"),
    };
    const endpoint = `http://127.0.0.1:${service.address().port}/`;
    const [eve, rival] = [await Player.arrive(server, "Eve"), await Player.arrive(server, "$& Fay")];
    const before = (page) => page.addInitScript(subscribeTo, { endpoint, keys });
    const page = await open(t, "#inbox", { as: eve, before, permissions: ["notifications"] });
    await press(page, "Notify me");
    await see(page, ".push", "This device is told");
    assert.equal(await page.evaluate(() => localStorage.subscribed), (await eve.rest("GET", "me")).push_key);
    const posted = once(service, "request");
    const { id } = await rival.rest("POST", "games", { ...hex(5), players: [eve.id, rival.id] });
    assert.equal((await posted)[0].headers["content-encoding"], "aes128gcm");

    await press(page, "Settings");
    await page.getByLabel("Language").selectOption("fr");
    await see(page, ".push", "Cet appareil est averti");
    const stored = () =>
      page.evaluate(async () => (await (await caches.match("notice-words")).json()).language);
    await eventually(async () => assert.equal(await stored(), "fr"));
    const devtools = await page.context().newCDPSession(page);
    const registered = new Promise((resolve) =>
      devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        ({ registrations: [first] }) => first && resolve(first),
      ),
    );
    await devtools.send("ServiceWorker.enable");
    const { registrationId } = await registered;
    const { n: _, ...notice } = (await eve.rest("GET", "inbox")).notices.at(-1);
    await devtools.send("ServiceWorker.deliverPushMessage", {
      origin: new URL(server.url).origin,
      registrationId,
      data: JSON.stringify(notice),
    });
    const shown = () =>
      page.evaluate(async () =>
        (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body, data }) => [
          body,
          data,
        ]),
      );
    await eventually(async () =>
      assert.deepEqual(await shown(), [["$& Fay vous invite à une partie.", `${server.url}#game=${id}`]]),
    );

    await press(page, "Désactiver");
    await button(page, "M’avertir").waitFor();
    // Only a real press may focus a window, so that part is refused here.
    const [worker] = page.context().serviceWorkers();
    await worker.evaluate((url) => self.openPage(url).catch(() => {}), (await shown())[0][1]);
    await see(page, ".seats", "Fay");
  },
);
