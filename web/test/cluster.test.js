// What is done on one node reaches a tab on another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, visit } from "./support/browser.js";
import { gone, move, see, seeToast } from "./support/page.js";
import { duel, hex } from "./support/player.js";
import { Server } from "./support/server.js";
import { startNats, startPostgres } from "./support/services.js";

test("a tab on another node", async (t) => {
  const [database, nats] = [await startPostgres(t), await startNats(t)];
  const [first, second] = [new Server(database), new Server(database)];
  for (const node of [first, second]) {
    t.after(() => node.close());
    await node.start({ HEXHALL_NATS: nats });
  }
  const browser = await launch();
  t.after(() => browser.close());
  const open = (t, node, url, as) => visit(browser, t, node.url + url, { as, expect: /status of 401/ });

  await t.test("learns of its player's ban, and the rival sees them leave", async (t) => {
    const { ann, bo, url } = await duel(first, hex(5));
    await ann.ask({ type: "unwatch" });
    const [banned, rival] = [await open(t, second, url, ann), await open(t, first, url, bo)];
    await move(banned, "c3");
    await see(rival, '.stones [data-at="c3"]');
    await gone(rival, ".tag.away:not([hidden])");
    await first.run("admin", "ban", ann.session.player.id);
    await see(banned, "h1", "You are banned");
    await see(rival, ".seat", /^Ann.*away/);
  });

  await t.test("learns of an erasure, and loses the erased name and chat", async (t) => {
    const { ann, bo, url, state } = await duel(first, hex(5));
    await ann.ask({ type: "chat", text: "Forget this" });
    const [erased, rival] = [await open(t, second, url, ann), await open(t, second, url, bo)];
    for (const page of [erased, rival]) await see(page, ".log", "Ann Forget this");
    await first.run("admin", "erase", ann.session.player.id);
    await seeToast(erased, "You have been logged out.");
    await see(erased, ".who", "Log in");
    await see(rival, ".seat", (await state()).seats[0].name);
    await gone(rival, ".log p");
    assert.doesNotMatch(await rival.locator(".table").textContent(), /Ann|Forget/);
  });
});
