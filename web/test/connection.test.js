import assert from "node:assert/strict";
import { test } from "node:test";
import { OUTAGE } from "./support/browser.js";
import { follow, gone, move, press, see, seeToast, stones } from "./support/page.js";
import { duel, hex, Player, play, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** A Hex game in which a1 and b2 have been played. */
async function started() {
  const players = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat(players, { rules: { kind: "hex", size: 5 } });
  await play(players, "a1 b2");
  return { players, code };
}

test("a move shows before the server answers, and a silent connection is noticed", async (t) => {
  const { players, code } = await started();
  const page = await open(t, `#game=${code}`, { as: players[0] });
  await see(page, ".status", "Your turn");
  server.freeze();
  t.after(() => server.thaw());
  await move(page, "c3");
  await see(page, '.stones .red[data-at="c3"]');
  await see(page, ".status", "Sending your move");
  await see(page, "#connection", "Connection lost");
  server.thaw();
  await see(page, ".record", "c3");
  await gone(page, "#connection p:not([hidden])");
});

test("a move that the server refuses is taken off again", async (t) => {
  const players = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat(players, { rules: { kind: "chexs", players: 2 } });
  const page = await open(t, `#game=${code}`, { as: players[0] });
  await see(page, ".status", "Your turn");
  await page.keyboard.type("mf1f6\n");
  await seeToast(page, "f6");
  await see(page, ".status", "Your turn");
  await see(page, '.piece[data-at="f1"][data-piece="K"]');
});

test("a crash in mid-game shows, and heals without a reload or a lost move", async (t) => {
  const { players, code } = await started();
  const [ann, bo] = await Promise.all(players.map((as) => open(t, `#game=${code}`, { as, expect: OUTAGE })));
  await bo.getByLabel("Chat message").fill("Before the crash");
  await press(bo, "Send");
  await see(ann, ".log", "Before the crash");
  let loads = 0;
  for (const page of [ann, bo]) page.on("load", () => loads++);

  await server.kill();
  for (const page of [ann, bo]) await see(page, "#connection", "Connection lost");
  await move(ann, "c3");
  await see(ann, '.stones .red[data-at="c3"]');
  await server.start();
  await see(bo, '.stones .red[data-at="c3"]');
  await move(bo, "d4");
  await see(ann, '.stones .blue[data-at="d4"]');
  for (const page of [ann, bo]) await gone(page, "#connection p:not([hidden])");
  assert.deepEqual((await server.api(`games/${code}`)).moves, ["a1", "b2", "c3", "d4"]);
  assert.equal(await ann.getByText("Before the crash").count(), 1);
  assert.equal(loads, 0);
});

test("in an outage the clocks stand still, stepping back is right, and a move outlives its tab", async (t) => {
  const { ann, url, state } = await duel(server, hex(5, { initial: 3600, increment: 0 }), "a1 b2");
  const page = await open(t, url, { as: ann, expect: OUTAGE });
  await see(page, ".status", "Your turn");
  await server.kill();
  await see(page, "#connection", "Connection lost");
  const clock = page.locator(".seat[aria-current] .clock.paused");
  const stoppedAt = await clock.textContent();
  await page.waitForTimeout(1200);
  assert.equal(await clock.textContent(), stoppedAt);

  await page.keyboard.press("ArrowLeft");
  await see(page, ".status", "Move 1 of 2");
  assert.deepEqual(await stones(page), ["a1"]);
  await page.keyboard.press("End");
  await move(page, "c3");
  await see(page, ".status", "Sending your move");
  const context = page.context();
  await page.close();

  await server.start();
  assert.deepEqual((await state()).moves, ["a1", "b2"]);
  const again = await context.newPage();
  await again.goto(server.url + url);
  await see(again, ".record", "c3");
  assert.deepEqual((await state()).moves, ["a1", "b2", "c3"]);
});

test("a page that could not load says so in plain words, and loads when the server is back", async (t) => {
  const page = await open(t, "#leaderboard", { expect: new RegExp(`${OUTAGE.source}|module`) });
  await see(page, "h1", "Leaderboard");
  await server.kill();
  await see(page, "#connection", "Connection lost");
  await follow(page, "History");
  await see(page, ".page", /^That did not loadThe server cannot be reached\./);
  await server.start();
  await see(page, "h1", "History");
});
